//! `liza export`, and reading its workbook back.

use super::differing;
use crate::desk::Desk;
use std::io::{Cursor, Read};

#[test]
fn every_built_in_ruleset_reads_back_the_same() {
    for game in liza::Rules::built_in() {
        let desk = Desk::new();
        desk.run(&format!("export {game}")).exits(0).says(&["presets"]);
        desk.run(&format!("new back --from {game} --table {game}.xlsx")).exits(0);
        assert_eq!(differing(&desk, &game, "back"), [""; 0], "{game}");
    }
}

#[test]
fn the_workbook_carries_every_kind_of_number() {
    let game = |[a, b]: [f64; 2], [element, other]: [&str; 2], truth: bool| {
        format!(
            r#"
            game.round = "round"
            clock.round.of = "field"
            enum.element = ["fire", "ice"]
            pool.hp = {{ default = {b}, vital = true }}
            stat = {{ atk = {a}, crit = {{ default = {a}, percent = true }}, nature = "{element}" }}
            option = {{ sudden = {truth}, pace = {{ default = {b}, min = {a} }} }}
            rule.stage.values = {{ scale = {a}, steps = [{a}, {b}], name = {b}, mood = "{element}" }}
            table.xp.rows = [{a}, {b}]
            table.a_name_too_long_for_any_sheet_of_excel = {{ columns = ["low", "high"], rows.5 = [{a}, {b}] }}
            table.chart = {{ keys = ["element", "element"], default = 1, rows.fire.ice = {b} }}
            ability.fire_bolt = {{ cooldown = {b}, cost.hp = {a}, values.power = {a}, hits = [{a}], hit = "target.hp -= power" }}
            ability.ice_bolt = {{ like = "fire_bolt", values.power = {b} }}
            status.slow = {{ duration = {b}, multiply.atk = {a} }}
            equipment.sword.add.atk = {b}
            preset.average = {{ stats = {{ hp = {b}, crit = {a}, nature = "{other}" }}, abilities = ["{element}_bolt"] }}
            mode = {{ calm = {{}}, wild.ability.fire_bolt.values.power = {b} }}
            "#
        )
    };
    let desk = Desk::new();
    desk.write("old/rules.toml", game([0.5, 2.0], ["fire", "ice"], true));
    desk.write("new/rules.toml", game([0.1 + 0.2, 1234.567], ["ice", "fire"], false));
    assert!(differing(&desk, "old", "new").len() > 50);
    desk.run("export new").exits(0);
    desk.run("new back --from old --table new.xlsx").exits(0);
    assert_eq!(differing(&desk, "new", "back"), [""; 0]);
}

#[test]
fn exported_text_is_never_a_formula() {
    let names = ["=1+1", "+SUM(A1:A9)", "-2+3", "@cmd", "{=A1}", "#REF!", "007"];
    let preset = |(id, name)| format!("preset.p{id} = {{ name = '{name}', stats.hp = 5 }}\n");
    let desk = Desk::game(&names.iter().enumerate().map(preset).collect::<String>());
    desk.run("export game").exits(0);
    let mut book = zip::ZipArchive::new(Cursor::new(std::fs::read(desk.path("game.xlsx")).unwrap())).unwrap();
    let mut all = String::new();
    for index in 0..book.len() {
        book.by_index(index).unwrap().read_to_string(&mut all).unwrap();
    }
    assert!(names.iter().all(|name| all.contains(&format!("<t>{name}</t>"))));
    assert!(!all.contains("<f>") && !all.contains("<f ") && all.contains("quotePrefix"));
    desk.run("new back --from ring --table game.xlsx").exits(0);
    desk.run("list back presets").exits(0).says(&names);
}

#[test]
fn a_workbook_that_is_there_is_not_replaced_unasked() {
    let desk = Desk::game("");
    desk.write("game.xlsx", "edited").run("export game").refuses(&["is already there", "--force"]);
    assert_eq!(desk.read("game.xlsx"), "edited");
    desk.run("export game --out game.csv").refuses(&["ends in `.xlsx`"]);
    desk.run("export game --force").exits(0);
    assert!(std::fs::read(desk.path("game.xlsx")).unwrap().starts_with(b"PK"));
}
