"""From options to targets, a pool of workers and a results file."""
