"""What is known to fail, and why."""
