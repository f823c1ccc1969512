//! Invented sets in the shape of CommunityDragon's file.

use crate::desk::Desk;
use serde_json::{Value, json};

pub const IMPORT: &str = "import tft data.json --out set";

/// Each variable's figures at one to three stars; a single one stands for all.
pub fn champion(name: &str, description: &str, variables: &[(&str, &[f64])]) -> Value {
    let variable = |(name, stars): &(&str, &[f64])| {
        let at = |star: usize| stars[star.min(stars.len()) - 1];
        json!({ "name": name, "value": [7777, at(1), at(2), at(3), 7777, 7777, 7777] })
    };
    json!({
        "apiName": format!("TFT40_{name}"), "name": name, "cost": 1, "traits": ["Keeper"],
        "ability": { "name": "Trick", "desc": description, "variables": variables.iter().map(variable).collect::<Value>() },
        "stats": {
            "hp": 1000.0, "damage": 50.0, "armor": 0.0, "magicResist": 0.0, "attackSpeed": 0.800000011920929,
            "range": 4.0, "mana": 40.0, "initialMana": 0, "critChance": 0.25, "critMultiplier": 1.399999976158142
        }
    })
}

pub fn bolt(name: &str) -> Value {
    let description = "Deal <magicDamage>@ModifiedDamage@&nbsp;(%i:scaleAP%)</magicDamage> magic damage to the target.";
    champion(name, description, &[("Damage", &[200.0, 300.0, 450.0])])
}

/// Crafted from the two components that `file` has.
pub fn item(name: &str, description: &str, effects: Value) -> Value {
    let composition = ["TFT_Item_Stick", "TFT_Item_Stone"];
    json!({ "apiName": "TFT_Item_Crafted", "name": name, "desc": description, "effects": effects, "composition": composition })
}

pub fn keeper(description: &str, tiers: [Value; 2]) -> Value {
    let [two, four] = tiers;
    let effects = json!([
        { "minUnits": 2, "maxUnits": 3, "variables": two },
        { "minUnits": 4, "maxUnits": 25000, "variables": four },
    ]);
    json!({ "apiName": "Set40_Keeper", "name": "Keeper", "desc": description, "effects": effects })
}

pub fn file(champions: &[Value], crafted: &[Value], traits: &[Value]) -> Value {
    let components = [
        json!({ "apiName": "TFT_Item_Stick", "name": "Stick", "desc": "+@AP@ Ability Power", "effects": { "AP": 10 } }),
        json!({ "apiName": "TFT_Item_Stone", "name": "Stone", "desc": "+@Armor@ Armor", "effects": { "Armor": 20 } }),
    ];
    let set = json!({ "number": 40, "mutator": "TFTSet40", "champions": champions, "traits": traits });
    let items = [&components[..], crafted].concat();
    json!({ "items": items, "setData": [set], "sets": {} })
}

/// A desk where this file has been imported into `set`, and what the import said.
#[track_caller]
pub fn imported(file: &Value) -> (Desk, Value) {
    let desk = Desk::new();
    let summary = desk.write("data.json", file.to_string()).json(IMPORT);
    (desk, summary)
}

/// Runs the body of one `[[test]]` under the rules in `folder`. `idle` stands for the stats of a unit that does nothing.
#[track_caller]
pub fn holds(desk: &Desk, folder: &str, test: &str) {
    let test = test.replace("idle", "hp = 5000, attack_speed = 0, move_speed = 0, mana = 0");
    desk.write(&format!("{folder}/tests/case.toml"), format!("[[test]]\nname = 'the case'\n{test}"));
    desk.run(&format!("test {folder} --only case")).exits(0).says(&["✓ the case"]);
}
