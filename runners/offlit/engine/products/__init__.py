"""All that a program produces, held against what its reference does."""
