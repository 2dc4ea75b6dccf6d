"""Compilers and devices, described."""
