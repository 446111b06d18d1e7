"""``python -m pacman_tui``."""

from pacman_tui.cli import main

if __name__ == "__main__":
    main()
