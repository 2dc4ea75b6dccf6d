"""What can happen to a job, and how outputs differ."""
