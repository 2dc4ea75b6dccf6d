"""`offlit accept`: a run becomes a site's baseline."""
