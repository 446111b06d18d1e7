"""The `watch` screen."""
