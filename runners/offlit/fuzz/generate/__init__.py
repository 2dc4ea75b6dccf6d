"""Makes kernels, and writes them as programs."""
