"""Games between players: one in progress, its recording, and many at once."""
