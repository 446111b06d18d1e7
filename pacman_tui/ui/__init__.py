"""The Textual app: screens, widgets and drawing."""
