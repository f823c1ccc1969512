//! What `liza import tft` takes, what it refuses, and what it does to the folder.

use crate::data::{IMPORT, bolt, champion, file, holds, imported, item, keeper};
use crate::desk::{Desk, items, with_id};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

fn small() -> Value {
    file(&[bolt("Ada"), bolt("Bo")], &[item("Club", "", json!({ "AD": 0.5 }))], &[])
}

fn ids(desk: &Desk, kind: &str) -> Vec<String> {
    items(&desk.json(&format!("list set {kind}"))).iter().map(|it| it["id"].as_str().unwrap().into()).collect()
}

fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut all = BTreeMap::new();
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        all.insert(path.clone(), std::fs::read(&path).unwrap_or_default());
        if path.is_dir() {
            all.extend(contents(&path));
        }
    }
    all
}

#[test]
fn only_champions_with_traits_hp_and_damage_are_playable() {
    let mut champions = ["Ada", "Crab", "Ghost", "Prop", "Pacifist"].map(bolt);
    champions[1]["traits"] = json!([]);
    champions[2]["stats"]["hp"] = Value::Null;
    champions[3]["stats"]["damage"] = "null".into();
    champions[4]["stats"]["damage"] = 0.into();
    champions[4]["stats"]["mana"] = 0.into();
    let (desk, summary) = imported(&file(&champions, &[], &[]));
    assert_eq!(summary["champions"], 2);
    assert_eq!(ids(&desk, "presets"), ["ada", "pacifist"]);
    desk.run("check set").exits(0);
}

#[test]
fn stats_lose_their_noise_and_a_missing_one_is_declared() {
    let mut champions = [bolt("Ada"), bolt("Bo")];
    champions[1]["stats"]["range"] = Value::Null;
    let (desk, _) = imported(&file(&champions, &[], &[]));
    let expect = "source.crit_damage == 1.4 and source.attack_speed == 0.8 and source.range == 4 and source.hp == 1000";
    holds(&desk, "set", &format!("source.preset = 'ada'\nexpect = '{expect}'"));
    desk.run("show set bo").exits(0).says(&["no usable figure for range"]);
}

#[test]
fn champions_that_share_a_name_or_lack_one_are_all_kept() {
    let mut champions = [bolt("Ada"), bolt("Ada"), bolt("Nameless")];
    champions[1]["apiName"] = "TFT40_AdaFrost".into();
    champions[2]["name"] = Value::Null;
    champions[2]["apiName"] = Value::Null;
    assert_eq!(ids(&imported(&file(&champions, &[], &[])).0, "presets"), ["ada", "ada_frost", "champion"]);
}

#[test]
fn a_champion_shows_its_cost_and_traits_and_namesakes_differ() {
    let mut champions = ["Ada", "Ada", "Bo"].map(bolt);
    champions[1]["apiName"] = "TFT40_AdaFrost".into();
    champions[1]["traits"] = json!(["Frost", "Keeper"]);
    champions[1]["cost"] = 4.into();
    let (desk, _) = imported(&file(&champions, &[], &[]));
    let presets = desk.json("list set presets");
    assert_eq!([0, 1, 2].map(|at| &presets[at]["name"]), ["Ada (ada)", "Ada (Frost)", "Bo"]);
    desk.run("show set ada_frost").exits(0).says(&["Cost 4. Traits: Frost, Keeper."]);
}

#[test]
fn an_effect_without_a_figure_is_listed_as_left_out() {
    let description = "Deal @Damage@ magic damage and stun the target.";
    let champions = [
        champion("Ada", description, &[("Damage", &[90.0])]),
        champion("Bo", description, &[("Damage", &[90.0]), ("StunDuration", &[1.0])]),
    ];
    let report = imported(&file(&champions, &[], &[])).0.json("sim set/boards -n 1");
    let note = |id| with_id(&report["unmodelled"], id)["note"].clone();
    assert_eq!(note("ada_spell"), "Approximated. Left out: The stun in “Deal 90 magic damage and stun the target.”");
    assert_eq!(note("bo_spell"), "Approximated. Roughly: Deal 90 magic damage and stun the target.");
}

#[test]
fn placeholders_become_words_and_live_counters_are_dropped() {
    let description = "Heal an ally for @ALLY_HEAL@. Gain @TFTUnitProperty.:Haste@% Attack Speed (Current: @Total@%).\
        <br>Current Bonus: @TFTUnitProperty.:A@%<br>and @TFTUnitProperty.:B@%";
    let (desk, _) = imported(&file(&[champion("Ada", description, &[])], &[], &[]));
    let expected = "Heal an ally for an unstated amount. Gain an unstated share of Attack Speed.";
    assert_eq!(desk.json("list set abilities")[0]["description"], expected);
}

#[test]
fn only_the_sets_components_and_what_they_craft_are_imported() {
    let mut other_sets = item("Relic", "", json!({ "AD": 1 }));
    other_sets["apiName"] = "TFT5_Item_Relic".into();
    other_sets["composition"] = json!(["TFT_Item_Stick", "TFT_Item_Stick"]);
    let augment = json!({ "apiName": "TFT40_Augment_Rich", "name": "Rich", "effects": { "AD": 1 } });
    let prop = json!({ "apiName": "TFT_Item_Reforger", "name": "Reforger", "id": null, "from": null });
    let (desk, _) = imported(&file(&[bolt("Ada")], &[other_sets, augment, prop, item("Club", "", json!({}))], &[]));
    assert_eq!(ids(&desk, "equipment"), ["stick", "stone", "club"]);
}

#[test]
fn an_old_file_has_only_sets_and_recipes_by_id() {
    let all = json!([
        { "id": 1, "name": "Stick", "effects": { "AD": 15 }, "from": [] },
        { "id": 11, "name": "Club", "effects": { "AD": 30 }, "from": [1, 1] },
        { "id": 500, "name": "Prop", "effects": {}, "from": [] },
    ]);
    let (desk, summary) = imported(&json!({ "items": all, "sets": { "2": { "champions": [bolt("Ada")] } } }));
    assert_eq!(summary["game_set"], "2");
    assert_eq!(ids(&desk, "equipment"), ["stick", "club"]);
    holds(&desk, "set", "source = { preset = 'ada', equip = ['club'] }\nexpect = 'source.ad == 50 + 30'");
}

#[test]
fn from_set_15_mana_goes_by_role() {
    let mut champions = ["Tank", "Caster", "Fighter"].map(bolt);
    champions.iter_mut().for_each(|it| it["role"] = format!("AP{}", it["name"].as_str().unwrap()).into());
    let mut data = file(&champions, &[], &[]);
    let units = "source.preset = 'tank'\ntarget.preset = 'caster'\nallies.other.preset = 'fighter'\n";
    let by_role = "expect = [
        'source.mana_per_attack == 5 and source.mana_when_hurt == 1',
        'target.mana_per_attack == 7 and target.mana_per_second == 2 and target.mana_when_hurt == 0',
        'other.mana_per_attack == 10 and other.mana_when_hurt == 0 and other.omnivamp == 0.1']";
    holds(&imported(&data).0, "set", &format!("{units}{by_role}"));
    data["setData"][0]["number"] = 14.into();
    holds(&imported(&data).0, "set", &format!("{units}expect = 'source.mana_per_attack == 10'"));
}

#[test]
fn each_thing_is_marked_and_results_show_the_marks() {
    let rough = "Deal @Damage@ magic damage to the target. Swap places with them.";
    let champions =
        [bolt("Ada"), champion("Bo", rough, &[("Damage", &[90.0])]), champion("Cy", "Copy a rival's trick.", &[])];
    let (desk, summary) = imported(&file(&champions, &[], &[keeper("Keepers earn gold.", [json!({}), json!({})])]));
    let marks = json!({ "modelled": ["ada_spell"], "approximated": ["bo_spell"], "unmodelled": ["cy_spell"] });
    assert_eq!(summary["abilities"], marks);
    desk.run(IMPORT).exits(0).says(&["Imported 3 champions", "Abilities 1 1 1", "Traits 0 0 1"]);

    let report = desk.json("sim set/mirror -n 2");
    let note = |id| with_id(&report["unmodelled"], id)["note"].clone();
    assert_eq!(note("bo_spell"), "Approximated. Left out: Swap places with them.");
    assert_eq!(note("cy_spell"), "Unmodelled. Left out: Copy a rival's trick.");
    assert_eq!(note("keeper"), "Unmodelled. Left out: Keepers earn gold.");
    assert!(items(&report["unmodelled"]).iter().all(|it| it["id"] != "ada_spell"));
}

#[test]
fn importing_again_keeps_corrections_and_the_users_own_files() {
    let (desk, _) = imported(&small());
    desk.write("mine/rules.toml", "extends = '../set'\nability.ada_spell.values.damage = [1, 2, 3]");
    desk.write("set/scenarios/notes.txt", "# ours");
    let mut patched = small();
    patched["setData"][0]["champions"][0]["stats"]["hp"] = 1234.into();
    desk.write("data.json", patched.to_string()).run(IMPORT).exits(0);
    assert_eq!(desk.read("set/scenarios/notes.txt"), "# ours");
    let test = "source.preset = 'ada'\ncast = 'ada_spell'\nexpect = 'source.hp == 1234 and target.hp == 500 - 1'";
    holds(&desk, "mine", test);
}

#[test]
fn an_ambiguous_set_lists_the_choices() {
    let mut data = small();
    let mut pairs = data["setData"][0].clone();
    pairs["mutator"] = "TFTSet40_PAIRS".into();
    let older = json!({ "number": 39, "mutator": "TFTSet39", "champions": [bolt("Old")] });
    data["setData"].as_array_mut().unwrap().extend([pairs, older]);
    let desk = Desk::new();
    let with = |options: &str| desk.write("data.json", data.to_string()).run(&format!("{IMPORT} {options}"));
    with("").refuses(&["several sets", "--game-set: TFTSet39, TFTSet40, TFTSet40_PAIRS"]);
    with("--game-set 40").refuses(&["`40` could be several sets", "--game-set: TFTSet40, TFTSet40_PAIRS"]);
    with("--game-set 41 --lang es").refuses(&["ningún set `41`", "TFTSet39"]);
    assert!(!desk.path("set").exists());
    with("--game-set 39").exits(0).says(&["set TFTSet39"]);
    with("--game-set tftset40").exits(0).says(&["2 champions of set TFTSet40 "]);
}

#[test]
fn a_bad_file_is_named_and_leaves_the_folder_as_it_was() {
    let whole = small().to_string();
    let cases = [
        (&whole[..whole.len() / 2], "is truncated", "está truncado"),
        ("", "is empty", "está vacío"),
        ("[1, 2]", "not TFT data", "no son datos de TFT"),
        (r#"{"name": "left-pad"}"#, "not TFT data", "no son datos de TFT"),
        ("<!doctype html>", "not valid JSON (line 1, column 1)", "no es JSON válido"),
        (r#"{"items": [], "sets": {}}"#, "no TFT set", "ningún set de TFT"),
    ];
    let (desk, _) = imported(&small());
    let before = contents(&desk.path("set"));
    for (text, english, spanish) in cases {
        desk.write("data.json", text).run(IMPORT).refuses(&["`data.json`", english]);
        desk.run("import tft data.json --out new/set --lang es").refuses(&["`data.json`", spanish]);
    }
    desk.run("import tft absent.json --out set").refuses(&["no file `absent.json`"]);
    assert_eq!(contents(&desk.path("set")), before);
    assert!(!desk.path("new").exists());
}

#[test]
fn a_write_that_fails_halfway_is_undone() {
    let (desk, _) = imported(&small());
    std::fs::remove_file(desk.path("set/traits.toml")).unwrap();
    desk.write("set/traits.toml/in_the_way", "");
    let before = contents(&desk.path("set"));
    desk.write("data.json", file(&[bolt("Zed")], &[], &[]).to_string()).run(IMPORT).refuses(&["cannot write to `set`"]);
    assert_eq!(contents(&desk.path("set")), before);
}

#[test]
fn a_folder_that_no_import_made_is_never_written_to() {
    let desk = Desk::new();
    desk.write("data.json", small().to_string()).write("set/rules.toml", "# ours");
    let before = contents(&desk.path(""));
    for out in ["set", ".", "data.json"] {
        desk.run(&format!("import tft data.json --out {out}")).refuses(&["no import made it"]);
    }
    assert_eq!(contents(&desk.path("")), before);
}

#[test]
fn names_and_descriptions_stay_text() {
    let odd =
        ["\"\n[game]\nlimit = 1 #", "''' \"\"\" \\u0041 \\", "}; win(source, knockout) {", "李青 \u{7}\u{1b}[2J", "if"];
    for text in odd {
        let description = format!("Deal @Damage@ magic damage. {}", text.replace('\n', " "));
        let mut hero = champion(text, &description, &[("Damage", &[70.0]), (text, &[1.0])]);
        hero["ability"]["name"] = text.into();
        hero["traits"] = json!([text]);
        let mut data = file(&[hero], &[item(text, &description, json!({ "AP": 10, text: 1 }))], &[]);
        data["setData"][0]["mutator"] = text.into();
        let (desk, summary) = imported(&data);

        for kind in ["presets", "abilities", "equipment"] {
            assert_eq!(items(&desk.json(&format!("list set {kind}"))).last().unwrap()["name"], text);
        }
        assert_eq!(desk.json("list set abilities")[0]["description"], description.replace("@Damage@", "70"));
        let ability = &summary["abilities"]["approximated"][0];
        holds(&desk, "set", &format!("source.abilities = [{ability}]\ncast = {ability}\nexpect = 'target.hp == 430'"));
        assert!(desk.json("sim set/mirror -n 1")["rounds"]["mean"].as_f64().unwrap() > 2.0);
        assert!(!desk.run(IMPORT).exits(0).out.contains('\u{1b}'));
    }
}
