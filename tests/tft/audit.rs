//! Checks an import's marks by simulation.
//!
//! A thing *works* if a fight differs measurably without it, and again when the file's figures for it are doubled.

use crate::data::{bolt, champion, file, item};
use crate::desk::{Desk, items};
use liza::{Scenario, Simulation};
use serde_json::{Value, json};

/// The least change in a total that counts.
const MEASURABLE: f64 = 0.01;
const FIGHTS: u64 = 8;

/// The hero and a friend against three who deal both kinds of damage, so that every kind of effect has work to do.
const ARENA: &str = "rules = '.'
[[side]]
unit = [
  { id = 'hero', at = [3, 3] },
  { id = 'friend', at = [2, 3], stats = { hp = 2500, armor = 30 } },
]
[[side]]
unit = [
  { id = 'left', at = [2, 4], stats = { hp = 3000, ad = 40, armor = 50, magic_resist = 50 } },
  { id = 'right', at = [3, 4], stats = { hp = 3000, ad = 20, armor = 50, magic_resist = 50 }, equip = ['sparks'] },
  { id = 'back', at = [3, 5], stats = { hp = 2000, ad = 150, attack_speed = 0.3, range = 4 } },
]";
const SPARKS: &str = "equipment.sparks.on.attack = 'deal(event.target, 40, magic)'";

/// How many of a kind work, and those that are marked as simulated but do not.
#[derive(Debug, Default, PartialEq)]
struct Verdict {
    all: usize,
    working: usize,
    /// Changes a fight, but its variables make no difference.
    fixed: Vec<String>,
    idle: Vec<String>,
}

fn doubled(value: &mut Value) {
    match value {
        Value::Number(number) => *value = (number.as_f64().unwrap() * 2.0).into(),
        Value::Array(all) => all.iter_mut().for_each(doubled),
        Value::Object(all) => all.values_mut().for_each(doubled),
        _ => {}
    }
}

/// Doubles every number beneath each `key`.
fn double_under(key: &str, value: &mut Value) {
    match value {
        Value::Array(all) => all.iter_mut().for_each(|it| double_under(key, it)),
        Value::Object(all) => {
            all.iter_mut().for_each(|(name, it)| if name == key { doubled(it) } else { double_under(key, it) })
        }
        _ => {}
    }
}

/// What each unit dealt, took and lasted.
fn totals(arena: &Scenario, settings: &[(&str, &str)]) -> Vec<f64> {
    let mut arena = arena.clone();
    settings.iter().for_each(|(path, value)| arena.set(&format!("unit.{path}"), value).unwrap());
    let report = Simulation::new(FIGHTS).threads(1).run(&arena).unwrap();
    assert_eq!(report.faults(), 0, "{settings:?}");
    let report: Value = serde_json::from_str(&report.to_json()).unwrap();
    let of = |unit: &Value| ["damage", "taken", "time_alive"].map(|tally| unit["tallies"][tally].as_f64().unwrap());
    items(&report["units"]).iter().flat_map(of).collect()
}

fn differ(a: &[f64], b: &[f64]) -> bool {
    a.iter().zip(b).any(|(a, b)| (a - b).abs() > MEASURABLE * a.max(*b))
}

fn judge(marks: &Value, mut effects: impl FnMut(&str) -> [bool; 2]) -> Verdict {
    let mut verdict = Verdict { all: items(&marks["unmodelled"]).len(), ..Verdict::default() };
    for id in ["modelled", "approximated"].iter().flat_map(|mark| items(&marks[mark])).filter_map(Value::as_str) {
        verdict.all += 1;
        match effects(id) {
            [true, true] => verdict.working += 1,
            [true, false] => verdict.fixed.push(id.into()),
            [false, _] => verdict.idle.push(id.into()),
        }
    }
    verdict
}

/// The verdicts on abilities and on crafted items. Every champion also fights at each star level.
fn audit(data: &Value, game_set: &str) -> [Verdict; 2] {
    let desk = Desk::new();
    let import = |folder: &str, key: &str| {
        let mut data = data.clone();
        double_under(key, &mut data);
        let summary = desk
            .write("data.json", data.to_string())
            .json(&format!("import tft data.json --game-set {game_set} --out {folder}"));
        desk.write(&format!("on_{folder}/rules.toml"), format!("extends = '../{folder}'\n{SPARKS}"));
        let arena = format!("on_{folder}/arena.toml");
        (Scenario::load(desk.write(&arena, ARENA).path(&arena).to_str().unwrap()).unwrap(), summary)
    };
    let (plain, summary) = import("plain", "");
    let (strong_spells, strong_items) = (import("spells", "ability").0, import("items", "effects").0);

    let presets = desk.json("list plain presets");
    let presets: Vec<&str> = items(&presets).iter().map(|it| it["id"].as_str().unwrap()).collect();
    for (preset, star) in presets.iter().flat_map(|preset| ["1", "2", "3"].map(|star| (*preset, star))) {
        totals(&plain, &[("hero.preset", preset), ("hero.star", star)]);
    }
    let abilities = judge(&summary["abilities"], |id| {
        let hero = [("hero.preset", id.strip_suffix("_spell").unwrap()), ("hero.star", "2")];
        let usual = totals(&plain, &hero);
        let without = totals(&plain, &[hero[0], hero[1], ("hero.abilities", "[]")]);
        [differ(&usual, &without), differ(&usual, &totals(&strong_spells, &hero))]
    });
    // An item may do nothing for one holder, as ability power does for a champion who has no use for it.
    let crafted = judge(&summary["crafted_items"], |id| {
        let mut found = [false; 2];
        for preset in presets.iter().take(6) {
            let holder = [("hero.preset", *preset), ("hero.star", "2"), ("hero.equip", id)];
            let usual = totals(&plain, &holder);
            found[0] |= differ(&usual, &totals(&plain, &holder[..2]));
            found[1] |= differ(&usual, &totals(&strong_items, &holder));
            if found == [true; 2] {
                break;
            }
        }
        found
    });
    [abilities, crafted]
}

#[test]
fn the_audit_tells_what_works_from_what_does_not() {
    let mut never_casts = bolt("Slow");
    never_casts["stats"]["mana"] = 9999.into();
    let champions = [
        bolt("Ada"),
        champion("Fixed", "Deal 300 magic damage.", &[("Unused", &[5.0])]),
        never_casts,
        champion("Vague", "Do something.", &[]),
    ];
    let [abilities, crafted] = audit(&file(&champions, &[item("Club", "", json!({ "AD": 0.5 }))], &[]), "40");
    assert_eq!(
        abilities,
        Verdict { all: 4, working: 1, fixed: vec!["fixed_spell".into()], idle: vec!["slow_spell".into()] }
    );
    assert_eq!(crafted, Verdict { all: 1, working: 1, ..Verdict::default() });
}

#[test]
#[ignore = "needs CommunityDragon's file: set TFT_FILE and TFT_SET"]
fn most_of_a_real_set_works() {
    let [path, game_set] = ["TFT_FILE", "TFT_SET"].map(|name| std::env::var(name).expect(name));
    let verdicts = audit(&serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap(), &game_set);
    println!("set {game_set}\n  abilities: {:?}\n  crafted items: {:?}", verdicts[0], verdicts[1]);
    for verdict in verdicts {
        assert!(verdict.working * 5 >= verdict.all * 4, "under 80% work");
        assert_eq!(verdict.idle, [""; 0], "these are marked as simulated, and change nothing");
    }
}
