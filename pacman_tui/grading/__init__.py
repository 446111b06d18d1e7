"""Reading a student's tree decomposition, and judging it."""
