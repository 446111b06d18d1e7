"""The rules: deterministic, with no clock and no I/O."""
