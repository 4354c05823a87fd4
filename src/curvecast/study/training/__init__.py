"""Fits what methods load: K-means starts, the network and its calibration."""
