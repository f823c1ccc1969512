//! What is accepted and refused about boards, areas, ground statuses and summons.

use liza_rules::{Error, Library, Memory, Scenario};

const GAME: &str = r#"
game.round = "round"
clock.round.of = "field"
clock.turn = {}
pool.hp = { default = 10, vital = true }
preset.wolf.name = { en = "Wolf", es = "Lobo" }
"#;

const HEXES: &str = r#"board = { shape = "hex", size = [7, 8] }"#;

/// Each side is a list of inline tables.
fn load(rules: &str, sides: &[&str]) -> Result<Scenario, Error> {
    let mut files = Memory::default();
    let sides: String = sides.iter().map(|units| format!("[[side]]\nunit = [{units}]\n")).collect();
    files.add("game/rules.toml", format!("{GAME}{rules}").into_bytes());
    files.add("fight.toml", format!("rules = \"./game\"\n{sides}").into_bytes());
    let scenario = Library::new(Memory::default(), files).scenario("fight.toml")?;
    scenario.validate().map(|()| scenario)
}

fn cells(scenario: &Scenario) -> Vec<(u8, u8)> {
    scenario.starting_cells().unwrap().iter().map(|cell| (cell.x, cell.y)).collect()
}

#[track_caller]
fn refused(rules: &str, sides: &[&str], words: &str, marked_line: &str) {
    let error = load(rules, sides).expect_err("it was accepted");
    assert!(error.message().en.contains(words), "{error}");
    assert_ne!(error.message().es, error.message().en);
    assert!(error.place().is_some_and(|place| place.line_text.contains(marked_line)), "{error}");
}

#[test]
fn units_without_a_cell_line_up_round_those_with_one() {
    let scenario = load(HEXES, &["{}, { at = [3, 3] }, {}", "{}, {}"]).unwrap();
    assert_eq!(cells(&scenario), [(2, 3), (3, 3), (4, 3), (3, 4), (4, 4)]);
}

#[test]
fn swapped_sides_stand_on_the_mirrored_cells() {
    let mut scenario = load(HEXES, &["{ id = 'a', at = [0, 1] }", "{ at = [2, 4] }"]).unwrap();
    scenario.set("unit.a.at=[1, 0]").unwrap();
    scenario.swap_sides();
    assert_eq!(cells(&scenario), [(4, 3), (5, 7)]);
}

#[test]
fn a_bad_start_is_refused_at_its_line() {
    let both = "{ id = 'a', at = [1, 1] },\n{ id = 'b', at = [1, 1] }";
    refused(HEXES, &[both, "{}"], "`a` and `b` are both on [1, 1]", "'b'");
    refused(HEXES, &["{ at = [7, 1] }", "{}"], "off the board at [7, 1]", "[7, 1]");
    refused(HEXES, &["{ at = [1, -1] }", "{}"], "off the board", "-1");
    refused(HEXES, &["{}", "{ at = [1, 3] }"], "in the enemy's zone", "[1, 3]");
    refused(HEXES, &["{ at = [1.5, 1] }", "{}"], "two whole numbers", "1.5");
    refused(HEXES, &["{}", "{}", "{}"], "zones for 2 sides", "board");
    let narrow = r#"board = { shape = "square", size = [1, 3] }"#;
    refused(narrow, &["{ at = [0, 1] }", "{}"], "outside its side's zone", "[0, 1]");
    refused(narrow, &["{},\n{ id = 'late' }", "{}"], "no room for `late`", "late");
}

#[test]
fn a_bad_board_area_or_ground_status_is_refused_at_its_line() {
    refused("board = { shape = 'hex', size = [33, 2] }", &[], "from 1 to 32", "33");
    refused("board = { shape = 'hex', size = [3, 2], zones = [{ y = [0, 2] }] }", &[], "from 0 to 1", "zones");
    for (line, words) in [
        ("area.a = { radius = 1, line = 2 }", "exactly one of"),
        ("area.a.radius = 17", "from 0 to 16"),
        ("area.a = { radius = 5, on = 'cell' }", "limit of 64 cells, and this covers 91"),
        ("area.a.block = [3, 3]", "needs a board of squares"),
        ("area.a.cells = [[9, 9]]", "at most 16"),
        ("area.a.cells = []", "covers no cell"),
        ("ability.a.area = 'blast'", "unknown area `blast`"),
        ("ability.a.move = 2", "does nothing without `range"),
        ("ability.a = { range = 1, prefer = ['most_target'] }", "unknown choice"),
        ("ability.a = { range = 1, target = 'u in enemies weighted u.hp' }", "cannot be `weighted`"),
        ("ability.a.summons = 'wolff'", "unknown preset"),
        ("ability.a.cast = 'walk(aim, source, 1)'", "expected a unit, found a cell"),
        ("ability.a.cast = 'let far = aim.z'", "unknown part of a cell"),
        ("ability.a.if = 'leap(source, source) > 0'", "cannot be changed here"),
        ("status.a = { ground = true, add.hp = 1 }", "no modifiers"),
        ("status.a = { ground = true, clock = 'turn' }", "a clock of the field"),
        ("status.a = { ground = true, on.cast = { of = 'allies', do = '' } }", "take no `of`"),
        ("equipment.a.ground = true", "cannot lie on the ground"),
        ("stat.home.type = 'cell'", "only a variable can hold a cell"),
    ] {
        refused(&format!("{HEXES}\n{line}"), &[], words, line);
    }
}

#[test]
fn places_are_kept_for_each_unit_that_can_summon() {
    let rules = r#"
ability.howl = { summons = { preset = "wolf", count = 2 }, cast = "summon(source)" }
ability.pray = { cast = "apply(source, answered)" }
status.answered = { summons = "wolf", applied = "summon(bearer)" }
"#;
    let sides = ["{ id = 'a', abilities = ['howl'] }, { id = 'b' }", "{ id = 'c', abilities = ['pray'] }"];
    let mut scenario = load(rules, &sides).unwrap();
    scenario.reserve_summons().unwrap();
    let places: Vec<_> = scenario.units().skip(3).map(|(side, unit)| (side, unit.id.as_str())).collect();
    assert_eq!(places, [(0, "a_wolf"), (0, "a_wolf_2"), (1, "c_wolf")]);
    assert_eq!(scenario.summons[1].1.display_name(&scenario.rules).es, "Lobo 2 de a");
}

#[test]
fn summons_that_summon_for_ever_meet_the_limit() {
    let rules = "preset.wolf.abilities = ['howl']\nability.howl.summons = 'wolf'";
    refused(rules, &["{ preset = 'wolf' }", "{}"], "limit of 64 units", "howl.summons");
}
