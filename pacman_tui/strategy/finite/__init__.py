"""The walking game solved at a finite speed: tables, certificates and the staircase."""
