"""Python asks what the command asks, and gets the same bytes."""

import _thread
import html
import io
import json
import pickle
import threading
from pathlib import Path

import pandas
import pytest

import liza

DUEL = "gen5/reference"

QUESTIONS = {
    f"sim {DUEL} -n 1000 --seed 7 --set unit.ninetales.atk=120": lambda: liza.sim(
        liza.Scenario(DUEL, {"unit.ninetales.atk": 120}), fights=1e3, seed=7
    ),
    f"sim {DUEL} --error 0.05": lambda: liza.sim(DUEL, error=0.05, threads=1),
    "exact ring/duel": lambda: liza.exact("ring/duel"),
    "compare ring/duel --with unit.red.atk=15;unit.red.hp=20 --side blue -n 200": lambda: liza.compare(
        "ring/duel", {"unit.red.atk": 15, "unit.red.hp": 20}, side="blue", fights=200
    ),
    "compare ring/duel --set unit.red.hp=20 --with unit.red.atk=15 -n 200": lambda: liza.compare(
        liza.Scenario("ring/duel", {"unit.red.hp": 20}),
        liza.Scenario("ring/duel", pandas.Series({"unit.red.hp": 20, "unit.red.atk": 15})),
        fights=200,
    ),
    "compare ring/duel patch/duel -n 200": lambda: liza.compare("ring/duel", "patch/duel", fights=200),
    "weights ring/duel --unit red --stat atk --step 50% -n 200": lambda: liza.weights(
        "ring/duel", "red", stats=["atk"], steps="50%", fights=200
    ),
    "weights ring/duel --unit red --stat atk --step atk=50% --against all -n 200": lambda: liza.weights(
        "ring/duel", "red", stats="atk", steps={"atk": "50%"}, against="all", fights=200
    ),
    "sweep ring/duel --vary unit.red.atk=5..15:5 --vary unit.red.hp=20..30:10 -n 100": lambda: liza.sweep(
        "ring/duel", {"unit.red.atk": range(5, 16, 5), "unit.red.hp": [30, 20]}, fights=100
    ),
    f"solve {DUEL} --vary unit.venusaur.hp=150..300 --target 0.5 -n 500": lambda: liza.solve(
        DUEL, {"unit.venusaur.hp": [150, 300]}, target=0.5, fights=500
    ),
    f"optimize {DUEL} --unit ninetales --swaps 1 -n 200": lambda: liza.optimize(DUEL, "ninetales", swaps=1, fights=200),
    "matrix ring --without novice --set preset.boxer.atk=15 -n 100": lambda: liza.matrix(
        liza.Rules("ring"), without=["novice"], changes={"preset.boxer.atk": 15}, fights=100
    ),
    "matrix ring --team 2 --repeats --matchups 32 -n 10": lambda: liza.matrix(
        "ring", team=2, repeats=True, matchups=32, fights=10
    ),
    "diff ring patch --scenario duel -n 100": lambda: liza.diff(
        "ring", "patch", scenarios=liza.Rules("ring").scenarios(), fights=100
    ),
    "diff ring patch --with preset.boxer.atk=15 --fail-over 0.9 -n 100": lambda: liza.diff(
        "ring", "patch", patch={"preset.boxer.atk": 15}, fail_over=0.9, fights=100
    ),
}


@pytest.mark.parametrize("line", QUESTIONS)
def test_an_answer_is_the_commands(line, desk, command):
    result = QUESTIONS[line]()
    assert result.to_json() == command(f"{line} --json --csv table.csv")
    table = pandas.read_csv("table.csv", dtype=str, keep_default_na=False)
    assert list(result.to_frame().columns) == list(table.columns)
    assert len(result.to_frame()) == len(table) > 0


def test_the_reference_duel_has_its_known_odds():
    side = liza.sim(DUEL, fights=20_000)["sides"][0]
    assert side["low"] < 0.5962 < side["high"]


def test_an_answer_is_a_frame_a_text_and_a_page(command):
    line = f"sweep {DUEL} --vary unit.ninetales.spe=85..115:10 -n 300"
    result = liza.sweep(DUEL, {"unit.ninetales.spe": (85, 115, 10)}, fights=300)
    written = pandas.read_csv(io.StringIO(command(f"{line} --csv -")))
    pandas.testing.assert_frame_equal(result.to_frame(), written.astype({"breakpoint": bool}), check_dtype=False)
    assert (result.to_frame()["fights"].dtype, result.to_frame()["breakpoint"].dtype) == ("int64", "bool")
    assert str(result) == command(line)
    assert result.to_html() == command(f"{line} --html -") + "\n"
    assert "<polyline" in html.unescape(result._repr_html_())
    assert pickle.loads(pickle.dumps(result)) == result


def test_compare_plays_each_scenario_as_it_is_and_keeps_the_order(desk):
    frail = liza.Scenario("ring/duel", {"unit.red.hp": 10})
    others = [frail.changed({"unit.red.atk": 30}), "ring/duel", liza.Scenario(Path("own.toml"), {"unit.blue.hp": 5})]
    result = liza.compare(frail, {"unit.red.atk": 30}, *others[1:], {}, fights=300)
    wins = [liza.sim(scenario, fights=300)["sides"][0]["wins"] for scenario in [*others, frail]]
    assert [variant["rate"]["wins"] for variant in result["variants"]] == wins and len(set(wins)) == 4
    assert result["variants"][2]["name"] == "./own.toml; unit.blue.hp=5"
    assert list(result.to_frame()["verdict"][1:]) == ["better", "better", "better", "same"]


def test_the_changes_of_compare_reach_every_scenario(desk, command):
    result = liza.compare("ring/duel", "ring/duel", "patch/duel", changes={"unit.red.hp": 10}, fights=300)
    theirs = json.loads(command("compare ring/duel patch/duel --set unit.red.hp=10 -n 300 --json"))
    assert [variant["rate"] for variant in result["variants"]] == [theirs["baseline"], theirs["variants"][0]["rate"]]


def test_fights_that_all_fault_have_no_win_rate(desk):
    rules = Path("ring/rules.toml")
    rules.write_text(rules.read_text().replace("source.atk", "(1 / (source.atk - source.atk))"))
    with pytest.warns(UserWarning, match="faulted"):
        rates = liza.sim("ring/duel", fights=10).to_frame().query("measure == 'win_rate'")
    assert list(rates["value"].isna()) == [True, True]


def test_an_opponent_may_be_a_changed_scenario(desk):
    harmless = liza.Scenario("ring/duel", {"unit.blue.atk": 0, "unit.blue.hp": 1})
    result = liza.compare("ring/duel", {"unit.red.atk": 11}, against=harmless, fights=100)
    assert result["baseline"]["win_rate"] == 1


@pytest.mark.parametrize(
    "values", [[0.1, 0.1 + 0.1, 0.1 + 0.1 + 0.1], [0, 2 / 3, 4 / 3, 2], [0, 1 / 3, 2 / 3, 1], [1.125, 2.25], [1e6, 2e6]]
)
def test_a_sweep_over_a_list_has_its_values(values, desk):
    result = liza.sweep("ring/duel", {"unit.red.atk": pandas.Series(values).to_numpy()}, fights=1)
    assert result["axes"][0]["values"] == pytest.approx(values)
    assert result["axes"][0]["values"][-1] == round(values[-1], 12)


def test_spanish_can_be_the_language_of_everything():
    try:
        liza.use_language("es")
        assert "Rondas" in str(liza.sim(DUEL, fights=10)) and "Rounds" in str(liza.sim(DUEL, fights=10, lang="en"))
        with pytest.raises(liza.Error, match="quisiste decir"):
            liza.Scenario(DUEL, {"unit.ninetales.atak": 1})
        with pytest.raises(liza.Error, match="número entero"):
            liza.replay(DUEL, -1)
    finally:
        liza.use_language("en")


def test_a_name_stays_text_in_a_frame_and_in_a_notebook(desk):
    name = '="><script>'
    Path("odd.toml").write_text(f"name = '{name}'\n" + Path("own.toml").read_text())
    result = liza.sim("odd.toml", fights=10)
    assert name in set(result.to_frame()["name"])
    assert "<script" not in result.to_html() + result._repr_html_()


def test_changes_leave_the_original_alone_and_take_any_decimal(desk):
    duel = liza.Scenario("ring/duel", {"unit.blue.atk": 0, "unit.blue.hp": 1e6})
    weak = duel.changed({"unit.red.atk": 1.234})
    blows = {
        scenario: {round(it["asked"], 6) for it in liza.replay(scenario)["events"] if it["type"] == "pool"}
        for scenario in (duel, weak)
    }
    assert -10 in blows[duel] and -1.234 in blows[weak] and -10 not in blows[weak]
    assert liza.sim(weak, fights=1)["fights"] == 1


def test_rules_list_their_scenarios_and_evaluate():
    assert "gen5" in liza.Rules.built_in()
    assert DUEL in liza.Rules("gen5").scenarios()
    assert liza.Rules("gen5").eval("type_chart[fire, grass]") == 2
    assert liza.Rules("gen5").eval("1 > 2") is False


def test_rules_and_scenarios_show_what_they_hold(desk):
    assert [preset["id"] for preset in liza.Rules("ring").list("presets")] == ["boxer", "brawler", "novice"]
    [ember] = liza.Rules("gen5").show("ember", lang="es")
    assert ember["name"] == "Ascuas" and {fact["id"]: fact["value"] for fact in ember["values"]}["power"] == "40"
    changes = {"unit.ninetales.abilities": pandas.Series(["Mega Punch", "ember"]), "unit.ninetales.atk": 120}
    sheet = liza.Scenario(DUEL, changes).sheets(lang="es")["ninetales"]
    assert (sheet.base["atk"], sheet.stats["type1"], sheet.policy) == (120, "fire", "random")
    assert sheet.abilities == ["mega_punch", "ember"]
    assert len({liza.Scenario(DUEL), liza.Scenario(DUEL), liza.Scenario(DUEL, changes)}) == 2


def test_an_error_in_a_spreadsheet_has_its_cell(desk):
    Path("patch/units.csv").write_text("id,atk\nnovice,lots\n")
    with pytest.raises(liza.Error) as caught:
        liza.Rules("patch")
    assert caught.value.cell == "B2"


def test_a_path_is_never_a_built_in_name(desk):
    Path("ring").rename("gen5")
    assert [name.rsplit("/")[-1] for name in liza.Rules(Path("gen5")).scenarios()] == ["duel"]


def test_an_error_carries_its_diagnostic(desk):
    rules = Path("ring/rules.toml")
    rules.write_text(rules.read_text().replace("source.atk", "source.atkk"))
    line = next(number for number, text in enumerate(rules.read_text().splitlines(), 1) if "atkk" in text)
    with pytest.raises(liza.Error) as caught:
        liza.Rules("ring")
    error = pickle.loads(pickle.dumps(caught.value))
    assert (Path(error.path), error.line) == (rules, line)
    assert "atkk" in error.message and "`atk`" in error.help and "^^^^" in str(error)


@pytest.mark.parametrize(
    ("ask", "words"),
    [
        (lambda: liza.Scenario(DUEL, {"unit.ninetales.atak": 1}), "atak"),
        (lambda: liza.Scenario(DUEL, {"unit.ninetales.atk": float("nan")}), "nan"),
        (lambda: liza.sim("gen5/referense", lang="es"), "quisiste decir"),
        (lambda: liza.sim("-h"), "no file `-h`"),
        (lambda: liza.Scenario(DUEL, {"unit.ninetales.atk": "+10%"}), "never a share"),
        (lambda: liza.sim(None), "None is not a name"),
        (lambda: liza.sim(liza.Rules("gen5")), "its scenarios are: gen5/mirror"),
        (lambda: liza.matrix(liza.Scenario(DUEL)), "is a scenario, not a ruleset"),
        (lambda: liza.matrix("gen5", budget=3), "^missing `team`$"),
        (lambda: liza.sim(DUEL, seed=None), "`seed` cannot be None"),
        (lambda: liza.sim(DUEL, client="tcp://127.0.0.1:1"), "open `distributed.Client`"),
        (lambda: liza.Scenario(DUEL, ["unit.ninetales.atk=1"]), "does not map"),
        (lambda: liza.sweep(DUEL, {"unit.ninetales.atk": [80, 120, 10]}), "evenly spaced"),
        (lambda: liza.sweep(DUEL, {"unit.ninetales.atk": 80}), "evenly spaced"),
        (lambda: liza.Fight("sword-x-staff/duel", "paladin"), "never let `paladin` choose"),
        (lambda: liza.sim(DUEL, fights=0), "from 1 to the limit"),
        (lambda: liza.sim(DUEL, fights=-1), "`fights` cannot be `-1`"),
        (lambda: liza.sim(DUEL, lang="fr"), "'fr'"),
        (lambda: liza.exact("domsters/mirror"), "`error=0.001`"),
        (lambda: liza.compare(DUEL), "no variant"),
        (lambda: liza.compare(DUEL, [{}, {}]), "each variant is an argument"),
        (lambda: liza.compare(DUEL, DUEL, side=1), "`side` cannot be 1"),
        (lambda: liza.sim(DUEL, changes={"unit.ninetales.atk": pandas.NA}), "is missing"),
        (lambda: liza.replay("fight.json"), "liza.Replay"),
        (lambda: liza.replay(DUEL).save("fight.txt"), "must end in .json"),
        (lambda: liza.sweep(DUEL, {}), "missing `vary`"),
        (lambda: liza.optimize(DUEL, "ninetales", own=[]), "empty"),
        (lambda: liza.replay(DUEL, -1), "`fight` cannot be -1"),
        (lambda: liza.Fight(DUEL, [], seed=0.5), "`seed` cannot be 0.5"),
        (lambda: liza.Rules("gen5").list("presetts"), "presets"),
        (lambda: liza.Replay("nowhere.json"), "no file"),
    ],
)
def test_bad_input_is_an_error_that_names_it(ask, words):
    with pytest.raises(liza.Error, match=words):
        ask()


def test_faults_and_the_commands_cautions_are_warnings(desk):
    with pytest.warns(UserWarning, match="faulted fights.*division by zero"):
        assert liza.sim(liza.Scenario("ring/duel", {"unit.red.slips": 0.1}), fights=200)["faults"] > 0
    with pytest.warns(UserWarning, match="ran out"):
        liza.sim("ring/duel", fights=100, error=0.001)


def test_other_threads_go_on_during_a_run_and_ctrl_c_ends_it():
    threading.Timer(0.2, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        liza.sim(DUEL, fights=10**12)
    assert liza.sim(DUEL, fights=10)["stopped"] == "complete"
