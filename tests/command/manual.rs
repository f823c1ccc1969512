//! The examples in the manual work as written.

use crate::desk::Desk;

/// The TOML examples that follow these words in `docs/rules.md`.
fn examples_after(words: &str) -> impl Iterator<Item = &'static str> {
    let (_, rest) = include_str!("../../docs/rules.md").split_once(words).unwrap();
    rest.split("```toml").skip(1).map(|block| block.split("```").next().unwrap())
}

#[test]
fn the_whole_game_asks_for_a_scenario_and_then_plays() {
    let (desk, mut examples) = (Desk::new(), examples_after("This is a whole game"));
    desk.write("ring/rules.toml", examples.next().unwrap());
    desk.run("sim ring").refuses(&["no scenarios yet", "duel.toml", "`[[side]]`"]);
    let duel = examples.next().unwrap();
    desk.write("ring/scenarios/duel.toml", duel).run("sim ring/duel -n 10").exits(0).says(&["Casts damage"]);
    desk.write("ring/astray.toml", duel).run("sim ring/astray.toml").refuses(&["relative to this file"]);
}

#[test]
fn the_party_on_the_atlyss_page_enters_its_dungeon() {
    let party =
        include_str!("../../docs/games/atlyss.md").split("```toml").nth(1).unwrap().split("```").next().unwrap();
    Desk::new()
        .write("party.toml", party)
        .run("sim party.toml -n 5")
        .exits(0)
        .says(&["Elder Treant", "Share of attacks"]);
}

#[test]
fn the_patch_loads() {
    let desk = Desk::new();
    desk.write("mine/rules.toml", examples_after("## Patches and modes").next().unwrap()).run("check mine").exits(0);
}
