"""What a run needs both here and on a bundle's far machine, which may have only Python 3.6."""

# What reading JSON of the wrong shape raises.
MALFORMED = (ValueError, LookupError, TypeError, AttributeError, RecursionError, OverflowError)
