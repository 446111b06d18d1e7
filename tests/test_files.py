"""No write loses a file."""

import os
import sys

import pytest

from pacman_tui.errors import InputError
from pacman_tui.files import OutputFile, write_atomically

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX files")


def note(path, inputs=()):
    return OutputFile(path, "a note", lambda start: start.startswith(b"note"), inputs)


@pytest.fixture
def path(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out" / "file"


@pytest.mark.parametrize("old", [None, "", "note 1"])
def test_a_new_empty_or_related_file_is_written_only_at_the_end(path, old):
    if old is not None:
        path.write_text(old)
    output = note(path, [None, "classic"])
    assert [file.read_text() for file in path.parent.iterdir()] == [old] * (old is not None)
    output.write("note é\n")
    assert [file.read_bytes() for file in path.parent.iterdir()] == ["note é\n".encode()]


def test_an_unrelated_file_is_kept_even_if_it_appears_during_the_work(path):
    output = note(path)
    path.write_text("thesis")
    for attempt in (lambda: note(path), lambda: output.write("note")):
        with pytest.raises(InputError, match="is not a note"):
            attempt()
    assert path.read_text() == "thesis"


def test_an_input_is_kept_under_any_name(path):
    path.write_text("note")
    os.link(path, path.with_name("other"))
    with pytest.raises(InputError, match="one of the inputs"):
        note(path, [path.with_name("other")])


def test_a_read_only_file_is_kept(path):
    path.write_text("note")
    path.chmod(0o444)
    with pytest.raises(InputError, match="read-only"):
        note(path)
    with pytest.raises(OSError, match="read-only"):
        write_atomically(path, b"new")
    assert path.read_text() == "note"


@pytest.mark.parametrize(
    "name", ["{}/missing/file", "{}", "{}/new/", "{}/a\0", "", "{}/" + "x" * 999]
)
def test_an_unwritable_path_is_refused_at_once(path, name):
    with pytest.raises(InputError):
        note(name.format(path.parent))


@posix
@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_permissions_and_links_are_kept(path, mode):
    path.write_text("note")
    path.chmod(mode)
    link = path.with_name("link")
    link.symlink_to(path)
    note(link).write("note 2")
    assert (path.read_text(), path.stat().st_mode & 0o777) == ("note 2", mode)
    assert link.is_symlink()


def test_a_full_disk_leaves_the_old_file(path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    path.write_text("note")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="no space left"):
        note(path).write("note 2")
    assert [file.read_text() for file in path.parent.iterdir()] == ["note"]
