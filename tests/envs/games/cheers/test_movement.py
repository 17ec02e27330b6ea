import pytest

from tests.envs.games.cheers.positions import about_to_spin, board, cheers, destinations, seat, spinner_is_with
from tests.support import odds, on_offer, play


def test_players_start_on_their_own_squares_with_nothing():
    state = cheers(players=8).new_state()
    assert [seat(state, number) for number in range(8)] == ["e6", "j6", "d8", "j8", "d10", "i10", "f11", "j11"]


def test_characters_sit_in_the_usual_order_unless_named():
    assert cheers(players=8).seat_names == ["Carla", "Cliff", "Norm", "Frasier", "Lilith", "Sam", "Rebecca", "Woody"]
    state = cheers(characters="woody, SAM, Carla").new_state()
    assert [seat(state, number) for number in range(state.game.players)] == ["j11", "i10", "e6"]


@pytest.mark.parametrize("players", range(2, 9))
def test_any_seat_is_as_likely_to_go_first(players):
    state = cheers(players=players).new_state()
    assert odds(state) == pytest.approx({f"first {name}": 1 / players for name in state.game.seat_names})
    assert spinner_is_with(play(state, f"first {state.game.seat_names[-1]}")) == players - 1


def test_play_goes_up_the_seats_and_round_the_table():
    state = play(cheers(players=3).new_state(), "first Cliff", "spin 1", "go k6", "wrong")
    assert spinner_is_with(state) == 2
    assert spinner_is_with(play(state, "spin 1", "go d9", "wrong")) == 0


def test_the_spinner_has_six_equal_wedges_each_with_its_own_colour():
    state = about_to_spin("e6", "j6")
    assert odds(state) == pytest.approx({f"spin {number}": 1 / 6 for number in range(1, 7)})
    assert len({play(state.copy(), name).to_dict()["colour"] for name in on_offer(state)}) == 6


def test_a_repeated_wedge_is_likelier():
    assert odds(about_to_spin("e6", "j6", spinner="1, 2, 2, 6")) == {"spin 1": 0.25, "spin 2": 0.5, "spin 6": 0.25}


def test_wedges_that_share_a_number_are_named_by_colour():
    state = about_to_spin("e6", "j6", spinner=[1, {"number": 1, "colour": "blue"}, 2])
    assert on_offer(state) == ["spin 1 red", "spin 1 blue", "spin 2"]
    assert play(state, "spin 1 blue").to_dict()["colour"] == "blue"


def test_reference_destinations_of_carla_on_e6():
    state = about_to_spin("e6", "j6")
    assert [len(destinations(state, spin)) for spin in range(1, 7)] == [3, 7, 14, 27, 42, 51]
    assert destinations(state, 2) == {"c5", "c6", "d6", "g6", "c7", "d7", "d8"}


def test_reference_destinations_of_cliff_on_b1():
    state = about_to_spin("e6", "b1", turn=1)
    assert [len(destinations(state, spin)) for spin in range(1, 7)] == [3, 4, 7, 9, 9, 14]


def test_a_pawn_steps_in_eight_directions():
    assert destinations(about_to_spin("k10", "j6"), 1) == {"j9", "k9", "l9", "j10", "l10", "j11", "k11", "l11"}


def test_a_move_is_exactly_the_number_spun_and_never_doubles_back():
    state = about_to_spin("d1", "b1", board=board("12bgpr.."))
    assert [destinations(state, spin) for spin in (1, 2, 3, 4)] == [{"c1", "e1"}, {"b1", "f1"}, {"a1", "g1"}, {"h1"}]


def test_a_move_cannot_come_back_to_the_space_it_left():
    state = about_to_spin("k10", "j6")
    assert not any("k10" in destinations(state, spin) for spin in range(1, 7))


def test_pawns_do_not_block():
    assert destinations(about_to_spin("a6", "b6"), 1) == {"b6"}
    assert destinations(about_to_spin("a6", "b6"), 2) == {"c5", "c6", "c7"}


def test_a_diagonal_step_needs_only_one_way_round():
    assert "b2" in destinations(about_to_spin("a1", "c1", board=board("1.2bg", "=.rp.")), 1)


@pytest.mark.parametrize("blocker", ["#", "="])
def test_a_diagonal_step_is_barred_when_both_ways_round_are_blocked(blocker):
    state = about_to_spin("b2", "c2", board=board(f".{blocker}.1", f"{blocker}.2.", "bgpr"))
    assert destinations(state, 1) == {"c1", "c2", "a3", "b3", "c3"}


def test_a_thin_wall_bars_the_step_through_it_both_ways():
    plan = board("1.bg", "2.pr", walls=["a1 b1"])
    assert destinations(about_to_spin("a1", "a2", board=plan), 1) == {"a2", "b2"}
    assert "a1" not in destinations(about_to_spin("b1", "a2", board=plan), 1)


@pytest.mark.parametrize("walls", [["a1 b1", "a2 b2"], ["B1, b2", "a2-b2"], ["a1 a2", "b1 b2"]])
def test_thin_walls_bar_a_diagonal_when_they_block_both_ways_round(walls):
    assert "b2" not in destinations(about_to_spin("a1", "a2", board=board("1.bg", "2.pr", "....", walls=walls)), 1)


@pytest.mark.parametrize("character", ["Carla", "Cliff", "Norm", "Frasier", "Lilith", "Sam", "Rebecca", "Woody"])
def test_each_character_enters_only_their_own_bathroom(character):
    state = about_to_spin("c4", "j6", characters=[character, "Sam" if character == "Cliff" else "Cliff"])
    assert destinations(state, 1) & {"b3", "d3"} == {"d3" if character in ("Carla", "Lilith", "Rebecca") else "b3"}


def test_the_other_bathroom_cannot_be_crossed():
    plan = board("12m.", "b##.", "gpr.")
    assert "d1" not in destinations(about_to_spin("b1", "b1", board=plan), 2)
    assert "d1" in destinations(about_to_spin("b1", "b1", board=plan, turn=1), 2)


def test_with_no_path_the_pawn_stays_and_answers_trivia():
    state = play(about_to_spin("d1", "d1 red", board=board("12bgpr")), "spin 6")
    assert (state.phase, seat(state, 0)) == ("trivia", "d1"), "no nickel question and no challenge either"
    assert spinner_is_with(play(state.copy(), "right")) == 0
    assert spinner_is_with(play(state, "wrong")) == 1


def test_a_destination_is_an_offset_in_a_13_by_13_window():
    state = play(about_to_spin("e6", "j6"), "spin 2")
    assert state.move_number("go c5") == 13 * (-1 + 6) + (-2 + 6)


@pytest.mark.parametrize(("near", "space", "sent_to"), [("f4", "e4", "o11"), ("n6", "n5", "a10"), ("h10", "h11", "n1")])
def test_a_directional_space_sends_the_pawn_on_to_answer_trivia(near, space, sent_to):
    state = play(about_to_spin(near, "j6"), "spin 1", f"go {space}")
    assert (seat(state, 0), state.phase) == (sent_to, "trivia")


def test_a_directional_space_does_nothing_when_passed_over():
    assert seat(play(about_to_spin("f4", "j6"), "spin 2", "go d4"), 0) == "d4"


def test_there_is_no_challenge_at_the_far_end_of_a_directional_space():
    assert play(about_to_spin("f4", "o11 red"), "spin 1", "go e4").phase == "trivia"


@pytest.mark.parametrize("offer", [{"dare": True}, {"nickel": "red", "question": "C"}])
def test_the_far_end_of_a_directional_space_offers_nothing(offer):
    state = about_to_spin("a1", "a2", board=board("1xbgE", "2.pr.", E={"label": "Exit"} | offer))
    assert play(state, "spin 1", "go b1").phase == "trivia"
