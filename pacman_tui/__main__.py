"""``python -m pacman_tui``."""

import os
import sys

if __name__ == "__main__":
    # With -m, Python looks in the current directory first, where a random.py would be run.
    if not sys.flags.safe_path and sys.path[0] != os.path.dirname(os.path.dirname(__file__)):
        del sys.path[0]

    from pacman_tui.cli import main

    main()
