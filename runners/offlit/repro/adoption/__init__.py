"""`offlit adopt`: turns a reproducer into a test of the suite, with its expectations."""
