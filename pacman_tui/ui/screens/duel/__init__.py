"""The `duel` screen."""
