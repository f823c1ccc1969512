"""Single fights: replays, and a Python policy."""

import copy
import pickle

import pytest

import liza

DUEL = "gen5/reference"


def test_a_replay_is_the_commands_and_opens_again(desk, command):
    replay = liza.replay(DUEL, 3, seed=5, explain=True)
    assert replay.to_json() == command(f"replay {DUEL} --fight 3 --seed 5 --explain --json --save theirs.json")
    replay.save(desk / "ours.json")
    assert liza.Replay("ours.json") == liza.Replay("theirs.json") == pickle.loads(pickle.dumps(replay))
    assert str(replay) == command("replay theirs.json --explain")


def test_a_replays_frame_adds_up_by_ability():
    events = liza.replay("sword-x-staff/duel", explain=True).to_frame()
    assert events["value"].dtype == "float64" and events["label"].notna().any()
    events = liza.replay(DUEL).to_frame()
    lost = (events["before"] - events["after"]).groupby([events["source"], events["origin"]]).sum()
    for unit in liza.sim(DUEL, fights=1)["units"]:
        dealt = {it["id"]: it["tallies"]["damage"] for it in unit["abilities"] if it["tallies"]["damage"]}
        assert dealt and lost[unit["id"]][lambda it: it > 0].to_dict() == dealt


def test_a_policy_chooses_every_move_of_its_unit():
    fight = liza.Fight(DUEL, ["ninetales"], seed=7)
    assert fight.units["ninetales"].pools["hp"] == liza.Pool(value=180, max=180)
    assert fight.winner is None
    turns = 0
    while turn := fight.turn:
        assert turn.unit == "ninetales"
        fight.choose("scratch")
        turns += 1
    events = fight.replay()["events"]
    casts = [event["origin"] for event in events if event["type"] == "cast" and event["source"] == "ninetales"]
    assert casts and all("scratch" in str(origin) for origin in casts)
    assert fight.round == turns
    assert [unit.side for unit in fight.units.values() if unit.is_active] == [fight.winner]
    with pytest.raises(liza.Error, match="over"):
        fight.choose(None)


def test_with_no_players_it_is_fight_0_of_the_seed():
    fight, recorded = liza.Fight(DUEL, [], seed=9), liza.replay(DUEL, seed=9)
    assert (fight.turn, fight.winner, fight.round) == (None, recorded["winner"], recorded["rounds"])


def finish(fight, pick):
    while turn := fight.turn:
        fight.choose(turn.actions[pick])
    return fight.replay()


def test_a_restart_is_a_new_fight():
    fight = liza.Fight(DUEL, ["ninetales"], seed=1)
    first = finish(fight, 0)
    assert fight.ending == "knockout"
    fight.restart(2)
    assert (fight.ending, fight.winner, fight.round) == (None, None, 1)
    assert first != finish(fight, 0) == finish(liza.Fight(DUEL, ["ninetales"], seed=2), 0)


@pytest.mark.parametrize("duplicate", [liza.Fight.copy, copy.copy, copy.deepcopy])
def test_a_copy_goes_its_own_way_on_the_same_dice(duplicate):
    fight = liza.Fight(DUEL, ["ninetales"])
    fight.choose(None)
    other, same = finish(duplicate(fight), 1), finish(duplicate(fight), 0)
    assert fight.round == 2
    assert finish(fight, 0) == same != other


def test_a_player_who_passes_deals_no_damage(desk):
    fight = liza.Fight(liza.Scenario("ring/duel", {"unit.blue.atk": 0}), "red")
    for _ in range(3):
        fight.choose(None)
    assert fight.units["red"].pools["hp"].value == 30
    assert fight.units["blue"].pools["hp"].value >= 27


def test_an_action_that_is_not_offered_changes_nothing():
    fight = liza.Fight(DUEL, ["ninetales"])
    before = fight.turn
    for action in (liza.Action(ability="ember", name="Ember", target="ninetales", previews={}), "fly", 0):
        with pytest.raises(liza.Error, match=r"not one action of `ninetales`.* ember → venusaur"):
            fight.choose(action)
    assert fight.turn == before


def test_a_fault_ends_the_fight_and_says_why(desk):
    fight = liza.Fight(liza.Scenario("ring/duel", {"unit.red.slips": 1}), [])
    assert fight.fault and fight.winner is None
