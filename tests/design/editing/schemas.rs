//! The schemas have the loader's keys, and `liza schema` leaves a folder's rules as they were.

use crate::desk::{Desk, SIDES, liza};
use serde_json::Value;
use std::collections::BTreeSet;

type Keys = BTreeSet<String>;

/// Each table of the formats: its file, its path, the keys that make the loader take all of its others, and those that
/// are taken out before it looks. `#` is an item of a list, and a step may begin with keys that must stand beside it.
const TABLES: &[(&str, &str, &str, &str)] = &[
    ("rules", "", "", "format scenarios spreadsheet test"),
    ("rules", "spreadsheet.#", "", ""),
    ("rules", "spreadsheet.#.file = 'x', columns.y", "", ""),
    ("rules", "game", "", ""),
    ("rules", "game.name", "", ""),
    ("rules", "mode.x", "", ""),
    ("rules", "defaults", "", ""),
    ("rules", "meant", "", ""),
    ("rules", "stat.x", "", ""),
    ("rules", "pool.x", "", ""),
    ("rules", "option.x", "", ""),
    ("rules", "variable.x", "", ""),
    ("rules", "clock.x", "every = 1", ""),
    ("rules", "rule.x", "", ""),
    ("rules", "table.x", "", ""),
    ("rules", "tally.x", "pool = 'hp'", ""),
    ("rules", "ending.x", "", ""),
    ("rules", "hook.x", "", ""),
    ("rules", "function.x", "", ""),
    ("rules", "procedure.x", "", ""),
    ("rules", "slots.x", "", ""),
    ("rules", "slots.held.legal.#", "", ""),
    ("rules", "require.x", "", ""),
    ("rules", "policy.x", "", ""),
    ("rules", "word.x", "", "en es"),
    ("rules", "board", "", ""),
    ("rules", "board.zones.#", "", ""),
    ("rules", "area.x", "", ""),
    ("rules", "lineup.x", "", ""),
    ("rules", "lineup.x.waves.#", "", ""),
    ("rules", "preset.x", "", "like template"),
    ("rules", "ability.x", "", "like template"),
    ("rules", "ability.x.variables.y", "", ""),
    ("rules", "ability.x.summons", "", ""),
    ("rules", "ability.x.area", "", ""),
    ("rules", "ability.x.preview.y", "", ""),
    ("rules", "status.x", "", "like template"),
    ("rules", "status.x.variables.y", "", ""),
    ("rules", "status.x.on.death", "", ""),
    ("rules", "equipment.x", "", "like template"),
    ("scenario", "", "", ""),
    ("scenario", "side.#", "", ""),
    ("scenario", "side.#.unit.#", "", ""),
    ("tests", "test.#", "", ""),
    ("tests", "test.#.source", "", ""),
    ("tests", "test.#.then.#", "", ""),
];

const BASE: &str = "
game.round = 'round'
clock.round.of = 'field'
pool.hp.default = 1
board = { shape = 'hex', size = [2, 2] }
slots.held = { holds = 'abilities', count = 1 }
";

fn schema(file: &str, language: &str) -> Value {
    liza(&format!("schema --print {file} --lang {language}")).exits(0).json()
}

/// The loader answers a key that is like none of its own by listing them.
fn loaders_keys(file: &str, path: &str, beside: &str) -> Keys {
    let inner = [beside, "qqqqqqqq = 1"].into_iter().filter(|it| !it.is_empty()).collect::<Vec<_>>().join(", ");
    let around = |inner, key| if key == "#" { format!("[{inner}]") } else { format!("{{ {key} = {inner} }}") };
    let table = path.rsplit('.').filter(|key| !key.is_empty()).fold(format!("{{ {inner} }}"), around);
    let (desk, stray) = (Desk::new(), &table[1..table.len() - 1]);
    desk.write("base/rules.toml", BASE);
    match file {
        "scenario" => {
            desk.write("probe/rules.toml", BASE).write("probe/scenarios/x.toml", format!("rules = '..'\n{stray}"))
        }
        _ => desk.write("probe/rules.toml", format!("extends = '../base'\n{stray}")),
    };
    let refusal = desk.run("check probe").exits(2).err;
    let listed = refusal.split_once("the choices are: ").filter(|_| refusal.contains("unknown key `qqqqqqqq`"));
    listed.unwrap_or_else(|| panic!("{path}: {refusal}")).1.trim().split(", ").map(String::from).collect()
}

fn at<'a>(schema: &'a Value, path: &str) -> &'a Value {
    let resolved = |node: &'a Value| node["$ref"].as_str().map_or(node, |to| schema.pointer(&to[1..]).unwrap());
    path.split('.').filter_map(|step| step.split_whitespace().last()).fold(schema, |node, key| {
        let by_id = node["patternProperties"].as_object().and_then(|patterns| patterns.values().next());
        let inner = if key == "#" { node.get("items") } else { node["properties"].get(key).or(by_id) };
        resolved(inner.unwrap_or(&node["additionalProperties"]))
    })
}

fn keys_of(table: &Value) -> Keys {
    table["properties"].as_object().into_iter().flatten().map(|(key, _)| key.clone()).collect()
}

/// Every part of a schema that has fixed keys.
fn tables(node: &Value) -> Vec<&Value> {
    let inner: Vec<&Value> = match node {
        Value::Array(items) => items.iter().collect(),
        Value::Object(keywords) => keywords.values().collect(),
        _ => Vec::new(),
    };
    inner.into_iter().flat_map(tables).chain(node.get("properties").map(|_| node)).collect()
}

#[test]
fn each_table_has_the_keys_that_the_loader_takes() {
    let mut compared = BTreeSet::new();
    let schemas = ["rules", "scenario", "tests"].map(|file| (file, schema(file, "en")));
    for (file, schema) in &schemas {
        for (_, path, beside, more) in TABLES.iter().filter(|row| row.0 == *file) {
            let (mut wanted, found) = (loaders_keys(file, path, beside), keys_of(at(schema, path)));
            wanted.extend(more.split_whitespace().map(String::from));
            let odd: Vec<_> = wanted.symmetric_difference(&found).collect();
            assert!(odd.is_empty(), "the loader and src/command/schema disagree on {odd:?} under `{path}` in {file}");
            compared.insert(found);
        }
    }
    let closed = schemas.iter().flat_map(|(_, schema)| tables(schema)).filter(|it| it["additionalProperties"] == false);
    let missed: BTreeSet<Keys> = closed.map(keys_of).filter(|keys| !compared.contains(keys)).collect();
    // A file of tests is read as a rules file is, and the schema keeps it to its purpose.
    assert_eq!(missed, [["format", "test"].map(String::from).into()].into(), "each needs a row in TABLES");
}

#[test]
fn every_key_is_described_in_both_languages() {
    for file in ["rules", "scenario", "tests"] {
        let (english, spanish) = (schema(file, "en"), schema(file, "es"));
        for (english, spanish) in tables(&english).into_iter().zip(tables(&spanish)) {
            for key in keys_of(english) {
                let [en, es] =
                    [english, spanish].map(|table| table["properties"][&key]["description"].as_str().unwrap());
                assert!(en != es && en.ends_with('.') && es.ends_with('.'), "{key}: {en} / {es}");
            }
        }
    }
}

#[test]
fn a_folder_gets_its_schemas_and_keeps_its_files() {
    let desk = Desk::game("");
    let windows = "\u{feff}# Mine\r\n[stat]\r\natk = 20\r\n";
    desk.write("game/more.toml", windows).write("game/beside.toml", format!("rules = '.'\n{SIDES}"));
    desk.write("game/tests/one.toml", "[[test]]\nname = 'one'\nexpect = 'source.atk == 20'");
    desk.write("game/own.toml", "#:schema mine.json\n").write("game/.taplo.toml", "# mine");
    let before = desk.json("sim game/beside -n 5");
    desk.run("schema game").exits(0).says(&["more.toml", ".tombi.toml"]);

    assert_eq!(
        desk.read("game/more.toml"),
        windows.replace("# Mine", "#:schema ./.liza/rules.schema.json\r\n\r\n# Mine")
    );
    for (folder, file, kind) in [("game", "beside", "scenario"), ("game/tests", "one", "tests")] {
        let content = desk.read(&format!("{folder}/{file}.toml"));
        let named = content.lines().next().unwrap().strip_prefix("#:schema ").unwrap();
        assert_eq!(desk.read(&format!("{folder}/{named}")).parse::<Value>().unwrap(), schema(kind, "en"));
    }
    assert_eq!([desk.read("game/own.toml"), desk.read("game/.taplo.toml")], ["#:schema mine.json\n", "# mine"]);
    assert_eq!(desk.json("sim game/beside -n 5"), before);
    assert_eq!(desk.run("schema game").exits(0).out.lines().count(), 1, "a second time there is nothing to write");
    desk.run("schema nowhere").refuses(&["`nowhere` is not a folder with a rules.toml"]);
}

#[test]
fn a_new_game_points_editors_at_its_schemas() {
    let desk = Desk::new();
    desk.run("new game --lang es").exits(0);
    assert!(desk.read("game/rules.toml").starts_with("#:schema ./.liza/rules.schema.json\n"));
    assert!(desk.read("game/scenarios/duel.toml").starts_with("#:schema ../.liza/scenario.schema.json\n"));
    assert_eq!(desk.read("game/.liza/rules.schema.json").parse::<Value>().unwrap(), schema("rules", "es"));
}
