"""One package a screen. None imports another: the app opens them by name."""
