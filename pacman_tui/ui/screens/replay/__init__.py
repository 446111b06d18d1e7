"""Looking back at a recorded game: the replay, and where it went wrong."""
