"""Ways to put the two halves of the theorem to the test, for the suite and for longer sweeps."""

from copy import copy
from dataclasses import replace
from itertools import combinations
from random import Random

from pacman_tui.game.engine import Engine
from pacman_tui.game.settings import Settings
from pacman_tui.game.view import View
from pacman_tui.matches.match import Match
from pacman_tui.players.roster import make_hunter, make_pacman
from pacman_tui.strategy.haven.checker import check_haven
from pacman_tui.strategy.haven.haven import ZoneHaven
from pacman_tui.strategy.intent import Intent
from tests.theorem.oracle import Tiles

HUNTERS = ("tree", "bags", "arcade", "chase", "random", "squeezer")


def hunt(facts, rules, ghosts, runner, seed=0, name="bags"):
    """The hunter must catch ``runner`` on time, in a territory that never grows. Gives rounds."""
    settings = Settings(ghosts, rules)
    hunter = make_hunter(name, facts, settings, seed)
    match = Match(Engine(facts.board, settings), hunter)
    territory, left = facts.board.tiles, hunter.bound + 1
    while not match.state.halted:
        match.announce()  # the engine refuses an illegal step
        assert hunter.intent.territory <= territory
        assert hunter.intent.rounds_left < left
        territory, left = hunter.intent.territory, hunter.intent.rounds_left
        assert left >= 1
        assert match.view.reachable <= territory
        match.run(runner(match.view))
        match.arrive()
    assert match.state.outcome == "caught"
    assert match.state.round <= hunter.bound
    return match.state.round


def random_runner(seed):
    """Runs anywhere that no ghost is about to reach."""
    random = Random(seed)
    return lambda view: random.choice(sorted(view.reachable - set(view.announced)) or [view.pacman])


def longest_hunt(facts, rules, ghosts, name="bags"):
    """The most rounds that a hunter takes, over every start and every line of play."""
    engine = Engine(facts.board, Settings(ghosts, rules))
    first = make_hunter(name, facts, engine.settings)
    starts = facts.board.tiles - set(engine.homes)
    lines = [(first, replace(engine.start(tile), dots=frozenset())) for tile in starts]
    rounds = 0
    while lines:
        rounds += 1
        assert rounds <= first.bound
        later = {}
        for hunter, state in lines:
            hunter = copy(hunter)
            if name == "bags":
                hunter._net = copy(hunter._net)
            state = engine.announce(state, hunter(View(engine, state)))
            place = hunter._net.index if name == "bags" else hunter.net
            for tile in engine.reachable(state).keys() - set(state.announced):
                after = engine.arrive(replace(state, pacman=tile))
                later[after.ghosts, tile, place] = hunter, after
        lines = later.values()
    return rounds


def check_zones(facts, rules, ghosts):
    if isinstance(haven := facts.haven(rules, ghosts), ZoneHaven):
        game = haven.game
        check_haven(game.zones, game.corridors, game.ghosts, game.sliding, game.safe_zones)


def check_every_ghost_move(facts, rules, ghosts):
    """From every safe tile, for every placement and every move, he can run to a safe tile."""
    haven, tiles = facts.haven(rules, ghosts), Tiles(facts.board)
    moves = tiles.walks(ghosts) if rules == "walking" else tiles.flights(ghosts)
    safe = {team: tiles.mask(haven.safe_starts([tiles.tiles[g] for g in team])) for team in moves}
    for team, afters in moves.items():
        assert safe[team]
        if rules == "walking":
            runs = [(team, after) for after in afters]
        else:
            # Those that stay are some of those that stood, and some of those that will stand.
            runs = [(stay, team) for n in range(len(team) + 1) for stay in combinations(team, n)]
            assert all(safe[team] & ~safe[stay] == 0 for stay, _ in runs)
        for blockers, after in runs:
            assert all(
                part & safe[after] for part in tiles.parts(blockers) if part & safe[blockers]
            )


def squeezer(seed):
    """A hunter that tries a few moves, keeps the one that leaves least room, and often dithers."""
    random = Random(seed)

    def announce(view):
        board = view.board

        def any_move():
            if view.rules == "flying":
                spots = sorted(view.reachable)
                return [random.choice((tile, tile, random.choice(spots))) for tile in view.ghosts]
            return [random.choice((tile, *board.neighbours[tile])) for tile in view.ghosts]

        def room(move):
            return len(board.distances([view.pacman], set(move))) + sum(near[t] for t in move) / 4

        near = board.distances([view.pacman])
        return min((any_move() for _ in range(random.choice((1, 4)))), key=room)

    announce.intent, announce.walks_tree = Intent(), False
    return announce


def escape(facts, rules, ghosts, hunter, rounds, seed=0):
    """`perfect` must last all the rounds against a shipped hunter, or the "squeezer"."""
    settings = Settings(ghosts, rules, rounds=rounds)
    bot = make_pacman("perfect", facts, settings, seed)
    team = squeezer(seed) if hunter == "squeezer" else make_hunter(hunter, facts, settings, seed)
    assert bot.escapes
    assert Match(Engine(facts.board, settings), team, bot).play_out().outcome == "survived"


def bags_walked(match):
    """Plays a match out. Each bag must be stood on before the next, which must be its neighbour.

    Gives the bags, each with whether one slide stood for two of its junctions.
    """
    walked, stood, slid = [], False, set()
    while not match.state.halted:
        match.announce()
        intent, ghosts = match.intent, match.state.ghosts
        if not walked or intent.node != walked[-1][0]:
            if walked:
                assert stood
                assert intent.node in intent.tree.neighbours(walked[-1][0])
            slid = set()
            if match.hunter.net.corridor and not match.hunter.net.is_pincer:
                slid = {match.hunter.net.corridor[0]}
                assert slid <= set(ghosts)
            walked.append((intent.node, bool(slid)))
            stood = False
        match.finish_round()
        stood = stood or set(intent.bag) - slid <= set(match.state.ghosts)
    return walked
