"""Seeded boards. The same request gives the same board on every machine, for good."""
