import json
import math
from dataclasses import replace

import pytest

from pacman_tui.errors import InputError
from pacman_tui.game.engine import Engine
from pacman_tui.game.settings import Settings
from pacman_tui.matches.playback import playback, recover_intents
from pacman_tui.matches.recording import Level, Recording
from pacman_tui.storage.recording_file import read_recording
from pacman_tui.strategy.intent import Intent
from tests.players.staging import LOOPS, facts_of, match_on
from tests.storage.recordings import write_recording


def played(maze=LOOPS, hunter="chase", seed=4, **changes):
    settings = {"ghosts": 3, "speed": 4 / 3, "goal": "clear", "lives": 3, "rounds": 80} | changes
    match = match_on(maze, hunter, "random", seed, **settings)
    intents = []
    while match.state.outcome is None:
        if match.state.dying and match.respawn().halted:
            break
        match.play_round()
        intents.append(match.hunter.intent)
    return match, Level.of(match, "a title", seed), tuple(intents)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.json"


def test_lives_and_levels_come_back(path):
    games = [
        played(),
        played("classic", level=2, score=9990),
        played(rules="flying", speed=math.inf),
    ]
    assert games[0][0].state.lives < 3
    recording = Recording(tuple(level for _, level, _ in games), "pacman-tui play")
    write_recording(path, recording)
    again = read_recording(path)
    assert again == recording
    for (match, _, _), level in zip(games, again.levels, strict=True):
        replay = playback(level)
        for _ in level.rounds:
            replay.play_round()
        assert replay.state == level.end == match.state
        assert replay.hunter.intent == Intent()


def test_a_round_under_way_is_left_out():
    match = match_on("ring", "chase", "bfs", ghosts=1, speed=1)
    after_one = match.play_round()
    match.announce()
    assert Level.of(match).end == after_one


@pytest.mark.parametrize("hunter", ["bags", "arcade", "random"])
def test_the_overlay_is_recovered_from_todays_hunter(hunter):
    _, level, intents = played(hunter=hunter)
    assert recover_intents(level, facts_of(LOOPS)) == intents
    replay = playback(level, intents)
    replay.play_round()
    assert replay.hunter.intent == intents[0]


@pytest.mark.parametrize("change", [{"seed": 5}, {"hunter": "chase"}, {"hunter": "gone"}])
def test_another_hunter_gives_no_overlay(change):
    assert recover_intents(replace(played(hunter="random")[1], **change)) is None


def test_a_recording_never_runs_a_users_bot(tmp_path):
    (tmp_path / "bot.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w').close()")
    assert recover_intents(replace(played()[1], hunter=f"{tmp_path}/bot.py:f")) is None
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_again_by_an_editor(path, encoding):
    recording = Recording((played()[1],))
    write_recording(path, recording)
    floats = json.dumps(json.loads(path.read_text(), parse_int=float), indent=2)
    path.write_text(floats, encoding=encoding, newline="\r\n")
    assert read_recording(path) == recording


def test_labels_carry_no_escape_codes(path):
    write_recording(path, Recording((replace(played()[1], title="\x1b[2Jhi"),), "a\nb"))
    recording = read_recording(path)
    assert (recording.levels[0].title, recording.command) == (r"\x1b[2Jhi", r"a\nb")


def places(value):
    """Each container and key in a JSON value, going into only the first item of a list."""
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else [0][: len(value)]:
            yield value, key
            yield from places(value[key])


def test_any_wrong_value_is_refused_or_harmless(path):
    write_recording(path, Recording((played("ring", rounds=4)[1],)))
    document, refused = json.loads(path.read_text()), 0
    for holder, key in places(document):
        right = holder[key]
        for holder[key] in (None, -1, 10**99, math.nan, True, "x", [[]]):
            path.unlink()  # far quicker than truncating, on some file systems
            path.write_text(json.dumps(document))
            try:
                assert read_recording(path).levels[0].end.round <= 4
            except InputError as error:
                assert str(error).startswith(f"cannot replay {path}: ")
                refused += 1
        holder[key] = right
    assert refused > 200


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda it: it["rounds"][2].update(steps=[[0, 0]]), "in round 2, Pac-Man cannot step"),
        (lambda it: it["rounds"][1]["ghosts"].pop(), "in round 1, 2 tiles announced for 3"),
        (lambda it: it["rounds"].append(it["rounds"][-1]), "after the end of the game"),
        (lambda it: it["board"]["rows"].__setitem__(3, "#" * 9), "board is not connected"),
        (lambda it: it["settings"].pop("speed"), r"levels\[0\]: a speed is a number"),
    ],
)
def test_the_message_names_the_fault(path, spoil, message):
    write_recording(path, Recording((played()[1],)))
    document = json.loads(path.read_text())
    spoil(document["levels"][0])
    path.write_text(json.dumps(document))
    with pytest.raises(InputError, match=message):
        read_recording(path)


def test_files_that_are_no_recording(path):
    with pytest.raises(InputError, match="cannot read"):
        read_recording(path)
    path.write_text(LOOPS)
    with pytest.raises(InputError, match="not JSON at line 2, column 1"):
        read_recording(path)
    path.write_text('{"format": "pacman-tui recording", "version": 4}')
    with pytest.raises(InputError, match="needs a newer pacman-tui"):
        read_recording(path)


@pytest.mark.parametrize("edges", [{"cuts": {((1, 1), (2, 1))}}, {"links": {((1, 1), (3, 1))}}])
def test_cuts_and_links_come_back(path, edges):
    board, settings = replace(facts_of("ring").board, **edges), Settings(1)
    recording = Recording((Level(board, settings, Engine(board, settings).start(), ()),))
    write_recording(path, recording)
    assert read_recording(path) == recording and (board.cuts or board.links)
