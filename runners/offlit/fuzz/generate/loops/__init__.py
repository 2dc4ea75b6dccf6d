"""Kernels that run a nest of directives over loops. Serial execution is their oracle."""
