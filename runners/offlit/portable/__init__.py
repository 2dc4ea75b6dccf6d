"""What a run needs both here and on a bundle's far machine, which may have only Python 3.6."""
