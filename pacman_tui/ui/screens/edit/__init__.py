"""The screen of `edit`."""
