"""`offlit compare`: what changed between two runs, or two toolchains."""
