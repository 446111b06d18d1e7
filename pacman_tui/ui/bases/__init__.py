"""What screens are built on: the base classes and the dialogs."""
