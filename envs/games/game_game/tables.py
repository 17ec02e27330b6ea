"""From options to the rules record."""

from gamenight.envs.compiled.memory import Record, allocate
from gamenight.envs.contest.hosting import place_contest
from gamenight.envs.contest.interface import Format, Play
from gamenight.envs.core.fields import offset_of
from gamenight.envs.core.skills import fill_skill_rules
from gamenight.envs.games.game_game.layout import ACTIONS, RULES, STATE
from gamenight.envs.games.game_game.observation import OBSERVATION
from gamenight.envs.games.game_game.options import GameGameOptions
from gamenight.envs.games.game_game.pieces import EFFECTS, FAST, NORMAL, NUMBERINGS, SYMBOLS, TARGETS, UNDECIDED
from gamenight.envs.games.game_game.roster import CONTESTS, RULEBOOK_ORDER, section_of


def build_rules(options: GameGameOptions) -> Record:
    rules, symbols = allocate(RULES), options.track.symbols
    rules.players, rules.length = options.players, len(symbols)
    rules.share_of_track, rules.share_of_field = 1 / (len(symbols) + 1), 1 / (options.players - 1)
    rules.track[1 : len(symbols) + 1] = [SYMBOLS.index(symbol) for symbol in symbols]
    if halftime := [space for space, symbol in enumerate(symbols, 1) if symbol == "H"]:
        rules.first_halftime, rules.last_halftime = halftime[0], halftime[-1]
    rules.numbering = NUMBERINGS.index(options.numbering)
    rules.starting_pace = {"never": NORMAL, "always": FAST, "vote": UNDECIDED}[options.speed_up]
    rules.earthquake_task, rules.name_rule = options.earthquake_task, options.name_rule
    rules.truth_count, rules.earthquake_count = len(options.truth_deck.cards), len(options.earthquake_deck.cards)
    rules.daring[1 : rules.truth_count + 1] = [card.daring for card in options.truth_deck.cards]
    for number, card in enumerate(options.earthquake_deck.cards, 1):
        targets = TARGETS.index(card.who), TARGETS.index(card.other or card.who)
        rules.earthquakes[number] = (EFFECTS.index(card.effect), *targets, card.spaces)
    _list_games(rules, options)
    return rules


def _list_games(rules: Record, options: GameGameOptions) -> None:
    skills, first_skills = options.skill_plan()
    fill_skill_rules(rules.skills, skills, options)
    rules.skills_alike = isinstance(options.skills, dict) and not options.hidden_skills
    sections = [CONTESTS[name] for name in RULEBOOK_ORDER]
    for game, entry, first_skill in zip(rules.games, options.big_ten, first_skills, strict=True):
        contest = entry.contest
        game.format, game.played = contest.format, entry.is_played(options.contests)
        game.first_skill, game.rolled_skills = first_skill, contest.rolled_skills
        game.by_skill = not (game.played and contest.only_when_rolled)
        game.section = sections.index(contest) if contest in sections else len(sections)
        if not game.played or contest.always_weighed:
            sides = options.players // 2 if contest.format == Format.TEAMS else options.players
            rules.skills.miss_weight[first_skill : first_skill + contest.rolled_skills] = 1 / (sides - 1)
    rules.only_solo_games = all(game.format == Format.SOLO for game in rules.games)


def seat_contests(rules: Record, plays: dict[int, Play]) -> None:
    """Tell the rules where each played game's state, actions and features are."""
    keepers: dict[str, int] = {}
    for game, play in plays.items():
        section = section_of(play)
        first_action = next((span.start for span in ACTIONS.spans if span.name.startswith(f"{section}.")), 0)
        state_offset = offset_of(STATE, "contests") + offset_of(STATE["contests"], play.name)
        first_feature = offset_of(OBSERVATION.dtype, section) // 4
        place_contest(rules.games[game].hosted, play, state_offset, first_action, first_feature)
        if play.layout.kept:
            keepers.setdefault(play.name, game)
    rules.keeper_count = len(keepers)
    rules.keepers[: len(keepers)] = list(keepers.values())
