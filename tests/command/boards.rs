//! Fights on a board, as the command shows them.

use crate::desk::{Desk, events, liza};
use serde_json::json;

/// The boxers start four cells apart, and step up to one another.
const CORRIDOR: &str = r#"
board = { shape = "square", size = [1, 5], zones = [{ y = [0, 0] }, { y = [4, 4] }] }
ability.jab = { range = 1, move = 3 }
"#;

#[test]
fn a_replay_tells_each_move_and_draws_the_board() {
    let (desk, line) = (Desk::game(CORRIDOR), "replay game/mirror --set unit.blue.delay=2");
    let replay = desk.json(line);
    let walks: Vec<_> = events(&replay, "walked").iter().map(|it| json!([it["unit"], it["to"], it["steps"]])).collect();
    assert_eq!(walks, [json!(["red", [0, 3], 3])]);
    desk.run(&format!("{line} --board --save fight.json")).exits(0).says(&[
        "red walks to [0, 3]",
        "0 A1 A1 red 1 · 2 · 3 · 4 B1 B1 blue",
        "0 · 1 · 2 · 3 A1 A1 red 4 B1 B1 blue",
    ]);
    desk.run("replay fight.json --board --lang es").exits(0).says(&["red camina a [0, 3]", "3 A1 A1 red"]);
}

#[test]
fn a_fight_without_a_board_cannot_be_drawn() {
    liza("replay gen5/reference --board").refuses(&["no board to draw"]);
}

#[test]
fn a_unit_cannot_start_where_there_is_no_place_for_it() {
    let desk = Desk::game("board = { shape = 'hex', size = [7, 8] }");
    let moved = |to: &str| desk.run(&format!("sim game/mirror --set unit.red.at={to}"));
    moved("[7,0]").refuses(&["`red` is off the board at [7, 0]", "7 columns and 8 rows"]);
    moved("[3,4]").refuses(&["`red` is in the enemy's zone at [3, 4]", "starts from [0, 0] to [6, 3]"]);
    moved("[3,4] --lang es").refuses(&["`red` está en la zona enemiga"]);
    let pair = "unit = [{ id = 'a', at = [1, 1] }, { id = 'b', at = [1, 1] }]";
    desk.write("crowd.toml", format!("rules = './game'\n[[side]]\n{pair}\n[[side]]\nunit = [{{ id = 'c' }}]"));
    desk.run("sim crowd.toml").refuses(&["`a` and `b` are both on [1, 1]", "crowd.toml:3"]);
}
