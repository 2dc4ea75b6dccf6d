"""Judges kernels, and takes a failure to its smallest program and its known bug."""
