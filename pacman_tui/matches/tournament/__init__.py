"""Many games with no screen: playing them on every core, and what they add up to."""
