"""A test as it is written."""
