"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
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

    def run(line):
        words = shlex.split(line, comments=True)
        target = words[-1] if ">" in words else None
        cli.main(words[1:-2] if target else words[1:])
        output = capsys.readouterr().out
        if target:
            Path(target).write_text(output, "utf-8")
        return output

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(screen, "_check_terminal", lambda: None)
    monkeypatch.setattr(screen, "WorkerPool", NoHeadStart)
    monkeypatch.setattr(terminal, "run", show)
    return run


@every_page
def test_examples_run(page, shell):
    text = page.read_text("utf-8")
    for block in re.finditer(r"^```(python|text|sh)\n(.*?)^```", text, re.DOTALL | re.MULTILINE):
        language, code = block.groups()
        if language == "python":
            exec(code, {})
        if language != "sh":
            if saved := re.search(r"Save this as `(.+?)`:\s*$", text[: block.start()]):
                Path(saved[1]).write_text(code, "utf-8")
            continue
        for line in code.splitlines():
            if line.startswith("pacman-tui"):
                assert shell(line).strip(), line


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
