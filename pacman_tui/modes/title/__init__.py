"""The title: a menu of games, beside the board and its threshold."""
