"""From options to the rules record."""

from collections import Counter
from collections.abc import Callable, Iterable

import numpy as np

from gamenight.envs.compiled.memory import Record, allocate
from gamenight.envs.core.errors import GamenightError
from gamenight.envs.core.skills import fill_skill_rules
from gamenight.envs.games.cheers.board import Floor
from gamenight.envs.games.cheers.layout import RULES
from gamenight.envs.games.cheers.movement import trace_paths
from gamenight.envs.games.cheers.options import CheersOptions
from gamenight.envs.games.cheers.pieces import (
    CLIFFISM_SKILL,
    EXPERT_TRIVIA_SKILL,
    LADIES,
    LETTERS,
    MAX_SPIN,
    NICKELS,
    NORMISM_SKILL,
    NOWHERE,
    ROOMS,
    SKILLS,
    TRIVIA_COLOURS,
    TRIVIA_SKILL,
    WINDOW_SIDE,
)
from gamenight.envs.games.cheers.route import plan_routes

FAR = 1000


def build_rules(options: CheersOptions) -> Record:
    rules, floor = allocate(RULES), options.board.floor
    rules.players, rules.solids = options.players, options.solids
    rules.trivia_skill = EXPERT_TRIVIA_SKILL if options.no_choices else TRIVIA_SKILL
    fill_skill_rules(rules.skills, SKILLS, options)
    wedges = Counter((wedge.number, TRIVIA_COLOURS.index(wedge.colour)) for wedge in options.spinner)
    rules.wedge_count = len(wedges)
    for place, (wedge, count) in enumerate(wedges.items()):
        rules.wedges[place] = (*wedge, count / len(options.spinner))
    _lay_out_spaces(rules, floor)
    rooms = [0 if options.solids else int(character in LADIES) for character in options.characters]
    for room in set(rooms):
        _lay_out_paths(rules, floor, room, barred=None if options.solids else ROOMS[1 - room])
    landings = {room: _landings(rules, floor, room) for room in set(rooms)}
    for seat, character in enumerate(options.characters):
        start = _start_square(floor, character, options.solids)
        rules.seats[seat] = (start, rooms[seat])
        _check_nickels_in_reach(floor, landings[rooms[seat]], start, character, options.solids)
    return rules


def usual_skills(rules: Record) -> tuple[float, np.ndarray]:
    """The default skills, as `plan_routes` takes them."""
    questions = [SKILLS[NORMISM_SKILL].default, SKILLS[CLIFFISM_SKILL].default]
    return float(np.mean(SKILLS[rules.trivia_skill].default)), np.array(questions)


def _lay_out_spaces(rules: Record, floor: Floor) -> None:
    def place(value: str | None, names: tuple[str, ...]) -> int:
        return -1 if value is None else names.index(value)

    rules.space_count, rules.width, rules.height = len(floor.spaces), len(floor.rows[0]), len(floor.rows)
    grid = np.full((rules.height + 2 * MAX_SPIN, rules.width + 2 * MAX_SPIN), NOWHERE)
    for (column, row), number in floor.at.items():
        grid[row + MAX_SPIN, column + MAX_SPIN] = number
    spaces, window = rules.spaces, rules.window
    for number, space in enumerate(floor.spaces):
        kind = space.kind
        marks = place(kind.room, ROOMS), place(kind.nickel, NICKELS), place(kind.question, LETTERS), kind.dare
        spaces[number] = (
            space.column,
            space.row,
            *marks,
            floor.leads_to.get(number, NOWHERE),
            floor.leads_to.get(number, number),
        )
        window[number] = grid[space.row : space.row + WINDOW_SIDE, space.column : space.column + WINDOW_SIDE].ravel()


def _lay_out_paths(rules: Record, floor: Floor, room: int, barred: str | None) -> None:
    paths = rules.paths[room]
    neighbours = [floor.neighbours(number, barred) for number in range(len(floor.spaces))]
    counts, table = paths.neighbour_count, paths.neighbours
    for number, nearby in enumerate(neighbours):
        counts[number], table[number, : len(nearby)] = len(nearby), nearby
    trace_paths(rules, room)
    plan_routes(rules, room, *usual_skills(rules), paths.turns_left, paths.turns_on_landing)
    paths.steps_to_nickel[:] = FAR
    for letter, allowed in enumerate([*LETTERS, "".join(LETTERS)]):
        for colour, nickel in enumerate(NICKELS):
            sources = [
                number
                for number, space in enumerate(floor.spaces)
                if space.kind.nickel == nickel and space.kind.question in allowed and (space.kind.room or "") != barred  # type: ignore[operator]
            ]
            steps = _spread(sources, neighbours.__getitem__)
            paths.steps_to_nickel[letter, list(steps), colour] = list(steps.values())


def _spread(sources: Iterable[int], next_to: Callable[[int], Iterable[int]]) -> dict[int, int]:
    """Breadth-first: each space reached, with its number of steps."""
    steps = dict.fromkeys(sources, 0)
    queue = list(steps)
    for here in queue:
        for there in next_to(here):
            if there not in steps:
                steps[there] = steps[here] + 1
                queue.append(there)
    return steps


def _start_square(floor: Floor, character: str, any_room: bool) -> int:
    if character not in floor.starts:
        raise GamenightError(f"board: there is no start square for {character}", "board")
    if not any_room and floor.spaces[floor.starts[character]].kind.room == ROOMS[character not in LADIES]:
        raise GamenightError(f"board: {character} starts in the wrong bathroom", "board")
    return floor.starts[character]


def _landings(rules: Record, floor: Floor, room: int) -> np.ndarray:
    """Whether any number of moves from one space can end on another."""
    count = len(floor.spaces)
    sent_on = [floor.leads_to.get(space, space) for space in range(count)]
    reach = (rules.paths[room].landing_odds[sent_on, :count] > 0).astype(np.float32)
    for _ in range(count.bit_length()):
        reach = np.minimum(reach + reach @ reach, 1)
    return reach > 0


def _check_nickels_in_reach(floor: Floor, landings: np.ndarray, start: int, character: str, solids: bool) -> None:
    """From the start square, and from wherever play can lead, such as a closed room behind a directional space."""
    kinds = [space.kind for space in floor.spaces]
    landed = np.flatnonzero(landings[start]).tolist()
    letters = {question for space in landed if (question := kinds[space].question)} if solids else set()
    origins = [start, *(floor.leads_to.get(space, space) for space in landed)]
    for letter in sorted(letters) or [""]:
        for nickel in NICKELS:
            sources = [kind.nickel == nickel and letter in ("", kind.question) for kind in kinds]
            in_reach = landings[origins][:, sources].any(axis=1)
            if not in_reach.all():
                origin = floor.names[origins[in_reach.argmin()]]
                which = f"{nickel} nickel" + (f" with the letter {letter}, which solids needs" if letter else "")
                raise GamenightError(f"board: from {origin}, {character} cannot reach a {which}", "board")
