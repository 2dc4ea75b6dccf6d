"""`offlit fuzz`: plans, runs, merges and reports a campaign."""
