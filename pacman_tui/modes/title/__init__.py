"""The title screen: a menu of games, beside the chosen board and how many ghosts it takes."""
