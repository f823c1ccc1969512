//! Each kind of thing that a sheet can hold.

use super::{gives, with_sheet, workbook};
use crate::desk::Desk;

#[test]
fn one_workbook_holds_abilities_equipment_and_the_presets_that_name_them() {
    let abilities = "name|like|Power|cooldown|cost.mana|element|hits|if\n\
                     Ice Lance|Puñetazo|1.5|3|4|Hielo|[0, 0.5]|source.hp > 10";
    let equipment = "id|name|name.es|add.Attack|bonus\nsword|Long Sword|Mandoble|bonus|5";
    let presets = "name|abilities|equipment|nature|tags|mana\nMage|Ice Lance, Jab|Mandoble|Hielo|human; old|-";
    // The presets come first, and still find what they name.
    let book = workbook(&[("Presets", presets), ("Habilidades", abilities), ("equipment", equipment)]);
    let written = r#"
        [ability.ice_lance]
        name = "Ice Lance"
        like = "jab"
        values = { power = 1.5, element = "ice" }
        cooldown = 3
        cost.mana = 4
        hits = [0, 0.5]
        if = "source.hp > 10"

        [equipment.sword]
        name = { en = "Long Sword", es = "Mandoble" }
        add.atk = "bonus"
        values.bonus = 5

        [preset.mage]
        name = "Mage"
        abilities = ["ice_lance", "jab"]
        equip = ["sword"]
        stats.nature = "ice"
        tags = ["human", "old"]
    "#;
    gives(with_sheet("all.xlsx", book, ""), written);
}

#[test]
fn a_sheet_gives_the_numbers_of_an_ability_whose_script_is_in_toml() {
    let script = "[ability.kick]\nname = 'High Kick'\nhit = 'target.hp -= power'\n";
    gives(with_sheet("abilities.csv", "Name,Power\nhigh kick,7\n", script), &format!("{script}values.power = 7"));
}

#[test]
fn a_look_up_has_one_key_or_two_or_named_columns() {
    gives(with_sheet("table.xp.csv", "Level;XP\n1;0\n2;12,5\n", ""), "table.xp.rows = { 1 = 0, 2 = 12.5 }");
    gives(
        with_sheet(
            "table.ranks.csv",
            "Ranks\n\nRank,Bonus (%),Cap\n1,5%,50\n3,10%,90\n",
            "[table.ranks]\nstepped = true",
        ),
        "table.ranks = { stepped = true, columns = ['bonus', 'cap'], rows = { 1 = [0.05, 50], 3 = [0.1, 90] } }",
    );
    let chart = "[table.chart]\nkeys = ['element', 'element']\ndefault = 1\n";
    gives(
        with_sheet("table.chart.csv", ",Fuego,ICE\nFire,0.5,2\nHielo,,0.25\n", chart),
        &format!("{chart}rows = {{ fire = {{ fire = 0.5, ice = 2 }}, ice = {{ ice = 0.25 }} }}"),
    );
}

#[test]
fn a_last_row_called_average_is_kept_if_the_rules_have_that_name() {
    let reach = "[table.reach]\nkeys = ['size']\n";
    gives(
        with_sheet("table.reach.csv", "Size,Reach\nSmall,1\nAverage,2\nTotal,3\n", reach),
        &format!("{reach}rows = {{ small = 1, average = 2 }}"),
    );
}

#[test]
fn the_manual_s_example_gives_what_it_says() {
    let blocks: Vec<&str> = include_str!("../../../docs/tables.md").split("```").skip(1).step_by(2).collect();
    let block = |start: &str| blocks.iter().find(|it| it.starts_with(start)).unwrap().split_once('\n').unwrap().1;
    let desk = Desk::new();
    desk.run("new mygame").exits(0);
    desk.write("mygame/monsters.csv", block("csv\nName")).write("mygame/table.ranks.csv", block("csv\nRank"));
    desk.write("mygame/sheets.toml", [block("toml\n[[spreadsheet]]"), block("toml\n[table")].concat());
    desk.run("show mygame cave_troll").exits(0).says(&["Cave Troll", "hp 300", "crit 5%", "Heavy Blow"]);
    assert_eq!(desk.run("eval mygame 'ranks[7].bonus'").exits(0).out, "0.1\n");
}
