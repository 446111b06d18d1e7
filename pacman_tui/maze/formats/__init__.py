"""File formats for boards, one module each."""
