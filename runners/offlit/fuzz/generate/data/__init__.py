"""Kernels that run a sequence of data directives. A model of mapping is their oracle."""
