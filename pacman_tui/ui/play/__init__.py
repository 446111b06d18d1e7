"""Playing Pac-Man: in real time, or in dash. Only the screens here import Textual."""
