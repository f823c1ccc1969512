//! `compare`, `weights`, `sweep` and `solve`, mostly on a duel whose odds can be worked out on paper.

mod compare;
mod coverage;
mod crew;
mod sides;
mod solve;
mod sweep;
mod together;
mod weights;

use crate::desk::Desk;
use liza_lab::Watch;
use liza_lab::study::Setup;
use liza_lang::Language;
use liza_rules::{Library, Memory, Scenario};
use serde_json::Value;

/// The faster unit shoots first, the two take turns, and the first hit wins. Equal speeds are settled by lot.
const RULES: &str = r#"
[game]
round = "round"

[clock]
round = { of = "field" }

[clock.volley]
of = "field"
every = 1
do = '''
step(field, round)
for u in units highest u.speed highest u.lot { then { if u.alive { decide(u); perform(u) } } }
'''

[pool.hp]
default = 1
whole = true
vital = true

[stat]
aim = { default = 0.3, max = 1, percent = true }
speed = 10
scope = { default = 0, max = 20, whole = true }
grit = 0
charm = 40
jam = { default = 0, max = 1, hidden = true }

[ability.shoot]
values = { sway = 0 }
hit = '''
let odds = source.aim + source.scope / 50 + source.grit / 100000 - sway * sway
let rounds_left = if chance(jam, source.jam) { 0 } else { 1 }
if chance(shot, odds) { target.hp -= 1 / rounds_left }
'''

[preset]
rookie = { abilities = ["shoot"], stats = { aim = 0.1 } }
veteran = { abilities = ["shoot"], stats = { aim = 0.6 } }

[require.fair_play]
if = "source.speed <= 20"
of = "unit"
reason = "nobody is that fast"
"#;

const DUEL: &str = r#"
rules = ".."

[[side]]
name = "Red"
unit = [{ id = "red", abilities = ["shoot"], stats = { speed = 12 } }]

[[side]]
name = "Blue"
unit = [{ id = "blue", abilities = ["shoot"], stats = { aim = 0.4 } }]
"#;

/// The chance that whoever shoots first wins: it hits, or both miss and all is as it was.
fn first_wins(aim: f64, other: f64) -> f64 {
    aim / (1.0 - (1.0 - aim) * (1.0 - other))
}

/// The aim with which whoever shoots first wins so often.
fn aim_for(rate: f64, other: f64) -> f64 {
    rate * other / (1.0 - rate * (1.0 - other))
}

/// Holds the scenario `range/duel`.
fn range() -> Desk {
    let desk = Desk::new();
    desk.write("range/rules.toml", RULES).write("range/scenarios/duel.toml", DUEL);
    desk
}

/// The same, for a test that asks too often to start a process each time.
fn duel() -> Scenario {
    library().scenario("range/duel").unwrap()
}

fn library() -> Library {
    let mut files = Memory::default();
    files.add("range/rules.toml", RULES.as_bytes());
    files.add("range/scenarios/duel.toml", DUEL.as_bytes());
    Library::new(files, Memory::default())
}

fn setup<'a>() -> Setup<'a> {
    let load = &|name: &str| panic!("`{name}` was not expected");
    Setup { threads: Some(1), watch: Watch::default(), language: Language::English, load }
}

#[track_caller]
fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is not a number"))
}

/// The interval of `found`, made twice as wide so that a sound one never misses, holds the truth.
#[track_caller]
fn holds(found: &Value, truth: f64) {
    let (low, high) = (number(&found["low"]), number(&found["high"]));
    assert!((truth - (low + high) / 2.0).abs() <= high - low, "{truth} is far from {found}");
}
