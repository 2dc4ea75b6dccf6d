"""Files, processes and the terminal. Nothing here knows OpenMP."""
