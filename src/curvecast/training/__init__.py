"""Fits what methods load: K-means starts and the network."""
