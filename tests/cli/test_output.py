"""Output that cannot be written, or not as it is."""

import io
import os
import subprocess
import sys

import pytest

from pacman_tui.cli import main

posix = pytest.mark.skipif(sys.platform == "win32", reason="these streams are POSIX ones")
# One is written by click as it parses, one by click, and one by Rich.
every_writer = pytest.mark.parametrize("arguments", ["--help", "generate --maze ring", "mazes"])


def run(arguments, **options):
    command = [sys.executable, "-m", "pacman_tui", *arguments.split()]
    done = subprocess.run(command, stderr=subprocess.PIPE, timeout=60, **options)
    return done.returncode, done.stderr.decode()


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="there is no device that is full")
@every_writer
def test_a_full_disk_is_one_line(arguments):
    with open("/dev/full", "w") as full:
        ending = run(arguments, stdout=full)
    assert ending == (2, "pacman-tui: cannot write the output: no space left on device\n")


@posix
def test_a_closed_stdout_is_one_line():
    ending = run("generate --maze ring", preexec_fn=lambda: os.close(1))
    assert ending == (2, "pacman-tui: cannot write the output: stdout is closed\n")


@posix
@every_writer
def test_a_closed_pipe_ends_in_silence(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "w") as pipe:
        assert run(arguments, stdout=pipe) == (141, "")


def test_a_name_that_the_encoding_cannot_hold_is_spelled_out(tmp_path):
    (tmp_path / "迷路.txt").write_text("#####\n#P.G#\n#####\n")
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    with open(tmp_path / "out", "w") as out:
        arguments = "solve --maze 迷路.txt --ghosts 1 --speed 1"
        assert run(arguments, stdout=out, env=environment, cwd=tmp_path) == (0, "")
    assert rb"\u8ff7\u8def" in (tmp_path / "out").read_bytes()


@posix
@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_output_that_is_cut_short_is_an_error(tmp_path, unbuffered):
    import resource

    environment = os.environ | {"PYTHONUNBUFFERED": unbuffered, "PYTHONDONTWRITEBYTECODE": "1"}
    with open(tmp_path / "out", "w") as out:
        ending = run(
            "generate --maze classic",
            stdout=out,
            env=environment,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (512, 512)),
        )
    assert ending == (2, "pacman-tui: cannot write the output: file too large\n")


@pytest.mark.parametrize("line", ["analyze --maze ring --td", "generate --maze ring --format gr"])
def test_lines_end_in_lf_where_the_system_writes_crlf(monkeypatch, line):
    written = io.BytesIO()
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(written, "utf-8", newline="\r\n"))
    main(line.split())
    assert b"\n" in written.getvalue() and b"\r" not in written.getvalue()
