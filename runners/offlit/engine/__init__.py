"""One job: build, run, judge."""
