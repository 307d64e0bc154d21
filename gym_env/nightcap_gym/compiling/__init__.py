"""Turning plain functions into Numba kernels."""
