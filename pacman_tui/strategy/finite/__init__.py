"""The walking game solved at a finite speed: tables, proofs and puzzles."""
