"""A run, stored and summed up."""
