"""The manual's examples run and print what it shows, and its links lead somewhere.

Each page runs in an empty folder of its own, from top to bottom:

- ``console``: each ``$ pacman-tui ...`` or ``$ cat FILE`` line is followed by its output, with
  stdout and stderr together. ``...`` stands for any text. ``> FILE`` and ``*`` work.
- ``pycon``: a doctest, with ``...`` as above. A page's blocks share their variables.
- ``sh``: the ``pacman-tui`` lines must succeed. This suits commands that open a screen.
- ``python``: must run.
- A block of any kind after "Save this as `NAME`:" is written to that file.
"""

import doctest
import glob
import re
import shlex
import sys
from contextlib import redirect_stderr, suppress
from importlib.util import find_spec
from pathlib import Path

import pytest

from pacman_tui import cli
from pacman_tui.cli import screen
from pacman_tui.ui import terminal
from tests.ui.harness import InlinePool, driving

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


class NoHeadStart(InlinePool):
    def start_early(self, function, arguments):
        pass


@pytest.fixture
def shell(tmp_path, monkeypatch, capsys):
    """Runs a line in an empty directory. A screen is opened, and its text is the output."""

    def show(request, *_):
        with driving(request) as game:
            text = game.text()
        print(text)
        return 0

    def run(line, may_fail=False):
        program, *words = shlex.split(line, comments=True)
        if program == "cat":
            return Path(*words).read_text("utf-8")
        assert program == "pacman-tui", line
        target = words[-1] if ">" in words else None
        words = [name for word in words for name in sorted(glob.glob(word)) or [word]]
        with (
            suppress(*[SystemExit] * may_fail),
            redirect_stderr(sys.stderr if target else sys.stdout),
        ):
            cli.main(words[:-2] if target else words)
        printed = capsys.readouterr()
        if target:
            Path(target).write_text(printed.out, "utf-8", newline="")
        return printed.err if target else printed.out

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(screen, "_check_terminal", lambda: None)
    monkeypatch.setattr(screen, "WorkerPool", NoHeadStart)
    monkeypatch.setattr(terminal, "run", show)
    return run


def trimmed(text):
    return "\n".join(line.rstrip() for line in text.strip().splitlines())


def check_console(code, shell):
    for example in re.split(r"^\$ ", code.replace("\\\n", ""), flags=re.MULTILINE)[1:]:
        line, _, shown = example.partition("\n")
        printed = trimmed(shell(line, may_fail=True))
        pattern = ".*".join(map(re.escape, re.split(r"\n?\.\.\.\n?", trimmed(shown))))
        assert re.fullmatch(pattern, printed, re.DOTALL), f"$ {line}\n{printed}"
        assert "pacman-tui: " in shown or not re.search("^pacman-tui: ", printed, re.M), printed


def check_pycon(code, variables):
    test = doctest.DocTestParser().get_doctest(code, variables, "the example", None, 0)
    failures = []
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
    runner.run(test, out=failures.append, clear_globs=False)
    assert not failures, "".join(failures)
    variables.update(test.globs)


@every_page
def test_examples_run_and_print_what_is_shown(page, shell):
    text, variables = page.read_text("utf-8"), {}
    for block in re.finditer(r"^```(\w+)\n(.*?)^```", text, re.DOTALL | re.MULTILINE):
        language, code = block.groups()
        if saved := re.search(r"Save\sthis\sas\s`(.+?)`:\s*$", text[: block.start()]):
            Path(saved[1]).parent.mkdir(parents=True, exist_ok=True)
            Path(saved[1]).write_text(code, "utf-8")
        if language == "python":
            exec(code, {})
        elif language == "pycon":
            check_pycon(code, variables)
        elif language == "console":
            check_console(code, shell)
        elif language == "sh":
            for line in re.findall(r"^pacman-tui.*", code, re.MULTILINE):
                assert shell(line).strip() or ">" in line, line


def test_wrong_output_is_noticed(shell):
    check_console("$ pacman-tui --version\npacman-tui, version ...\n", shell)
    check_pycon(">>> 6 * 7\n42\n", {})
    with pytest.raises(AssertionError):
        check_console("$ pacman-tui --version\n... edition ...\n", shell)
    with pytest.raises(AssertionError):
        check_console("$ pacman-tui nonsense\n...\n", shell)
    with pytest.raises(AssertionError):
        check_pycon(">>> 6 * 7\n41\n", {})


@every_page
def test_links_and_scripts_exist(page):
    text = page.read_text("utf-8")
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
    for module in re.findall(r"python -m ((?:tests|docs)\.[\w.]*\w)", text):
        assert find_spec(module), module


@pytest.mark.parametrize("command", ["", *cli._COMMANDS])
def test_every_help_has_an_example(command, shell):
    assert re.search(rf"Examples?:.*pacman-tui {command}", shell(f"pacman-tui {command} -h"), re.S)


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert all(f"(docs/{page.name})" in readme for page in PAGES[1:])
