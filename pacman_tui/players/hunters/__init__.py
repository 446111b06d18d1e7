"""The shipped hunters."""
