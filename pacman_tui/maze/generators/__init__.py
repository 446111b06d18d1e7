"""Random boards. The same seed and options give the same board on every machine and release."""
