//! `liza optimize`, and the scenario files that it writes.

mod asking;
#[allow(dead_code)]
#[path = "../../tft/data.rs"]
mod data;
mod finding;
mod games;
mod telling;
mod writing;

use crate::desk::{Desk, items};
use serde_json::Value;

/// Red strikes first, and one blow that lands ends the fight. Blue never misses, so Red wins with the chance `luck`.
const ONE_BLOW: &str = r#"
[stat]
luck = 0.2

[ability.jab]
hit = "if chance(lands, source.luck) { target.hp = 0 }"
"#;

const ONE_BLOW_SIDES: &str = r#"
rules = "game"
[[side]]
unit = [{ id = "red", preset = "boxer" }]
[[side]]
unit = [{ id = "blue", preset = "boxer", stats = { delay = 1.5, luck = 1 } }]
"#;

/// Holds `duel.toml`, a fight of one blow under this patch.
fn one_blow(patch: &str) -> Desk {
    let desk = Desk::game(&format!("{ONE_BLOW}{patch}"));
    desk.write("duel.toml", ONE_BLOW_SIDES);
    desk
}

/// Three slots, no two alike, and charms of which `c<n>` adds n points of luck.
fn charms(count: usize) -> String {
    let charm = |number| format!("[equipment.c{number}]\nslot = 'charms'\nadd.luck = {number}e-2\n");
    let slots = "[slots.charms]\nholds = 'equipment'\ncount = 3\n\
                 legal = { if = 'count(other in equipment where other == item) == 1', reason = 'one of each' }\n";
    (1..=count).map(charm).chain([slots.into()]).collect()
}

fn ids(slots: &Value) -> Vec<&str> {
    items(slots).iter().map(|slot| slot["id"].as_str().unwrap()).collect()
}

fn sorted(slots: &Value) -> Vec<&str> {
    let mut ids = ids(slots);
    ids.sort_unstable();
    ids
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}
