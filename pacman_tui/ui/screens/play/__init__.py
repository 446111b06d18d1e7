"""The `play` screen."""
