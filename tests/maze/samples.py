"""One small file of each format."""

from pacman_tui.maze.collection import shipped

TEXT = shipped()["gate-open"].read_text()

LAY = """\
%%%%%%%%%
%o.. ..G%
%.%%%%%.%
%P.. ...%
%%%%%%%%%
"""

HEX = """\
9553
A93A
C6C6

0,0
2,1
SSENE
"""

CONFIG = """\
# A maze
WIDTH=12
HEIGHT=8
ENTRY=0,0
EXIT=11,7
OUTPUT_FILE=maze.txt
PERFECT=False
SEED=4
"""


def _dat():
    """The classic board less two rows, with its ghosts in the house."""
    rows = shipped()["classic"].read_text().replace("G", " ").splitlines()
    del rows[18], rows[4]
    rows[13] = rows[13][:12] + "5678" + rows[13][16:]
    digits = str.maketrans(" #.o-P", "012349")
    return "".join(" ".join(row.translate(digits)) + "\n" for row in rows) + "1\n"


DAT = _dat()
ALL = {"text": TEXT, "lay": LAY, "dat": DAT, "hex": HEX, "config": CONFIG}
