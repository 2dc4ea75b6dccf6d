"""Keeps the user, their machine and their secrets out of what offlit writes."""
