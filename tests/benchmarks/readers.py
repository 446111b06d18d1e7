"""CPU time to read or refuse files of the worst shapes: python -m tests.benchmarks.readers

Each shape is made about 1 MB long, or as long as its format allows, and is given to the reader
named. The target is 5 s for each MB. A shape under 100 kB is listed by its whole time, as the
imports would outweigh it. --tiny makes each 2 kB.
"""

import sys
from itertools import count
from time import process_time

from pacman_tui.errors import InputError
from pacman_tui.maze.formats import parse_board
from pacman_tui.maze.formats.graph import parse_graph

TINY = "--tiny" in sys.argv
SIZE, SIDE = (2_000, 11) if TINY else (1_000_000, 601)
DOT_SIZE = SIZE // 4 - 100


def filled(unit, start="", end="", size=SIZE):
    """``unit`` again and again, with each ``@`` a new number."""
    parts, length = [], 0
    for number in count():
        parts.append(unit.replace("@", str(number % 99_999 + 1)))
        if (length := length + len(parts[-1])) >= size:
            return start + "".join(parts) + end


def room(wall, floor, separator=""):
    inner = separator.join([wall, *floor * (SIDE - 2), wall]) + "\n"
    outer = separator.join(wall * SIDE) + "\n"
    return outer + inner * (SIDE - 2) + outer


def hex_room(cells=SIDE // 2):
    rows = ["913", *["802"] * (cells - 2), "C46"]
    return "".join(row[0] + row[1] * (cells - 2) + row[2] + "\n" for row in rows)


def side(letter):
    return "{" + " ".join(f"{letter}{number}" for number in range(min(999, SIDE * 2))) + "}"


def graph6(byte, size):
    start = "".join(chr(63 + (size >> shift & 63)) for shift in (12, 6, 0))
    return f"~{start}{byte * -(-size * (size - 1) // 12)}"


JUNK = [*" \n\t\"'#.,;([{<|%-0a", "a ", "0 ", "0,", "# ", "(.)", "[[", "[1,", '","', " {'", "#\n"]
BOARDS = {
    "one room": room("#", "."),
    "one room, in CSV": room("1", "0", ","),
    "one room, in JSON": str([list(row) for row in room("1", "0").split()]).replace("'", ""),
    "one room, in hex": hex_room(),
    "no outer wall": ("." * SIDE + "\n") * (SIDE - 1) + "#" + "." * (SIDE - 1),
    "a chessboard": "".join((".#" * SIDE)[y % 2 :][:SIDE] + "\n" for y in range(SIDE)),
    "ragged rows": "".join("# " + "." * (SIDE - 2 - y % 2) + "\n" for y in range(SIDE)),
    "wide walls": ("+-" * (SIDE // 2) + "+\n" + "| " * (SIDE // 2) + "|\n") * (SIDE // 2),
    "many marks": "".join(
        chr(0x4E00 + at % 20_000) + "\n" * (at % 600 == 0) for at in range(SIZE // 3)
    ),
    "a config": f"WIDTH={SIDE // 2}\nHEIGHT={SIDE // 2}\n"
    "ENTRY=0,0\nEXIT=1,0\nOUTPUT_FILE=a\nPERFECT=0",
    **{f"a line of {unit!r}": filled(unit, "x", "x") for unit in JUNK},
    **{f"lines of {unit!r}": filled(filled(unit, "x", "x\n", SIZE // 60)) for unit in JUNK},
}
GRAPHS = {
    "pairs": filled("@ 0\n"),
    "short pairs": filled("a b\n"),
    "a table": filled("a,b\n", "source,target\n"),
    "titles": filled("a\n", end=filled("a@ b\n", size=SIZE // 2), size=SIZE // 2),
    "networkx": filled("@ 0 {}\n"),
    "DIMACS": filled("1 2\n", "p edge 99999 1\n"),
    "PACE": filled("1 2\n", "p tw 99999 250000\n"),
    "graph6": graph6("?", 150 if TINY else 3400),
    "graph6, complete": graph6("~", 150 if TINY else 1400),
    "sparse6": ":~WY^" + "~" * (SIZE // 2),
    "GraphML, nested": filled('<node id="@"><graph>', "<graphml><graph>", size=SIZE // 2)
    + filled("</graph></node>", size=SIZE // 2),
    "GraphML": filled('<node id="@"/>', "<graphml><graph>", "</graph></graphml>"),
    "GML": filled("node [ id @ ] ", "graph [ ", "]"),
    "GML, short keys": filled("a 1 ", "graph [ ", "]"),
    "GML, an open string": filled("a\n", 'graph [ label "\n', "]"),
    "DOT": filled("a@ -- b [w=1];\n", "graph {", "}", DOT_SIZE),
    "DOT, short edges": filled("a--b ", "graph {", "}", DOT_SIZE),
    "DOT, short names": filled("a ", "graph {", "}", DOT_SIZE),
    "DOT, empty blocks": filled("{}", "graph {", "}", DOT_SIZE),
    "DOT, nested": "graph" + filled("{a", size=DOT_SIZE // 3 * 2) + "}" * (DOT_SIZE // 3),
    "DOT, all pairs": f"graph {{ {side('a')} -- {side('b')} }}",
    **{f"a line of {unit!r}": filled(unit, "x", "x") for unit in JUNK},
    **{f"lines of {unit!r}": filled(filled(unit, "x", "x\n", SIZE // 60)) for unit in JUNK},
}


def measure(read, content):
    """The CPU seconds, the megabytes, and what came of it."""
    start = process_time()
    try:
        read(content)
    except InputError:
        outcome = "refused"
    else:
        outcome = "read"
    return process_time() - start, len(content.encode()) / 1e6, outcome


def main():
    readers = {
        "board": (BOARDS, lambda it: parse_board(it, tunnels=None)),
        "graph": (GRAPHS, parse_graph),
    }
    parse_graph("graph { a -- b }")  # imports the libraries
    for kind, (shapes, read) in readers.items():
        large, small = [], []
        for name, content in shapes.items():
            seconds, size, outcome = measure(read, content)
            about = f"{name} ({size * 1000:,.0f} kB, {outcome} in {seconds:.2f} s)"
            if size >= 0.1:
                large.append((seconds / size, about))
            else:
                small.append((seconds, about))
        over = sum(rate > 5 for rate, _ in large)
        print(f"{len(large)} shapes of {kind} have 100 kB or more, and {over} miss the target:")
        for rate, about in sorted(large, reverse=True):
            print(f"  {rate:5.2f} s/MB  {about}")
        print("The slowest of the smaller ones:")
        for _, about in sorted(small, reverse=True)[:3]:
            print(f"  {about}")


if __name__ == "__main__":
    main()
