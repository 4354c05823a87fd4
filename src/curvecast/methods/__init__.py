"""Extrapolation methods, all under the contract in `contract.py`."""
