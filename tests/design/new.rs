//! `liza new`.

use crate::desk::{Desk, has, items, near};
use crate::tables::{differing, workbook};

/// What each column was taken for, with `-` for one that is not read.
fn taken(desk: &Desk, line: &str) -> String {
    let made = desk.json(line);
    items(&made["columns"]).iter().map(|column| column["key"].as_str().unwrap_or("-")).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_starter_passes_its_tests_with_no_warning_in_either_language() {
    for (language, knight) in [("en", "Knight"), ("es", "Caballero")] {
        let desk = Desk::new();
        desk.run(&format!("new 'my \"game\"' --lang {language}")).exits(0).says(&["liza sim 'my \"game\"/duel'"]);
        assert_eq!(desk.run("check 'my \"game\"'").exits(0).err, "");
        desk.run("test 'my \"game\"'").exits(0);
        desk.run("sim 'my \"game\"/scenarios/duel.toml' -n 100").exits(0).says(&[knight]);
    }
}

#[test]
fn nothing_is_replaced_and_a_failure_leaves_nothing_behind() {
    let desk = Desk::new();
    desk.write("mine/units.toml", "precious").run("new mine").refuses(&["`mine/units.toml` is already there"]);
    assert_eq!(desk.read("mine/units.toml"), "precious");
    desk.write("units.csv", "Name,HP\nKnight,5\nknight,6\n");
    desk.run("new deep/game --table units.csv").refuses(&["`knight` is already in row 2", "--> units.csv:A3"]);
    assert!(!desk.path("deep").exists());
    desk.run("new . --table units.csv").exits(2);
    assert!(desk.path("units.csv").exists() && !desk.path("rules.toml").exists());
}

#[test]
fn a_patch_starts_equal_to_its_game_and_its_examples_can_be_switched_on() {
    for game in liza::Rules::built_in() {
        let desk = Desk::new();
        desk.run(&format!("new tuned --from {game}")).exits(0);
        assert!(desk.path("tuned/scenarios/duel.toml").exists());
        let examples = desk.read("tuned/rules.toml").replace("# preset.", "preset.").replace("# ability.", "ability.");
        desk.write("tuned/rules.toml", examples.replace("# equipment.", "equipment."));
        assert_eq!(differing(&desk, &game, "tuned"), [""; 0], "{game}");
    }
}

#[test]
fn a_sheet_s_numbers_decide_the_fight_and_are_read_at_each_run() {
    // Any blow that lands fells the other. The archer shoots first and hits 60% of the time, and the ogre never misses.
    let desk = Desk::new();
    let units =
        |accuracy| format!("Unit,Max HP,Damage,Initiative,Hit chance\nArcher,10,50,9,{accuracy}\nOgre,10,50,2,100\n");
    desk.write("units.csv", units(60));
    assert_eq!(taken(&desk, "new mine --table units.csv"), "name hp atk speed accuracy");
    near(&desk.json("exact mine/duel")["sides"][0]["win_rate"], 0.6, 1e-9);
    desk.write("mine/units.csv", units(25));
    near(&desk.json("exact mine/duel")["sides"][0]["win_rate"], 0.25, 1e-9);
}

#[test]
fn a_game_from_any_choice_of_columns_passes_its_tests() {
    let sheets = [
        (
            "Nombre;Vida;Daño;Armadura;Crítico %;Notas\nOrco;1.200;35,5;20%;15;feo\nElfa;900;48;5%;30;",
            "name hp atk def crit -",
        ),
        (
            "ID,Name,HP,ATK,DEF,Attack Speed,Dodge\n1,Imp,50,8,1,1.5,0.2\n2,Ox,90,9,4,0.8,0",
            "- name hp atk def attack_speed dodge",
        ),
        (
            "Hero,Health,Hit Speed,Crit Rate,Crit Damage,Cost\nA,70,1.2,10%,150%,3",
            "name hp interval crit crit_damage cost",
        ),
        ("Bug,Legs,Range\nAnt,6,1\nMite,8,-2", "name legs range"),
    ];
    for (sheet, columns) in sheets {
        let desk = Desk::new();
        assert_eq!(taken(desk.write("units.csv", sheet), "new mine --table units.csv"), columns);
        desk.run("test mine").exits(0);
        assert_eq!(desk.json("sim mine/duel -n 50")["draws"], 0, "{sheet}");
    }
}

#[test]
fn the_summary_says_what_was_not_read() {
    let units = "Roster\n\nName|HP|Attack|Role|Gold\nMelee\nKnight|120|20|tank|5\nRogue|80||dps|4\nTotal|200|20";
    let desk = Desk::new();
    desk.write("units.xlsx", workbook(&[("Intro", "About this file"), ("Roster", units)]));
    desk.run("new mine --table units.xlsx").exits(0).says(&[
        "2 units in the sheet Roster",
        "20 where it is empty",
        "Role not read: it holds no numbers",
        "Gold gold a stat that no rule uses yet",
        "totals: 4 (Melee), 7 (Total)",
        "Sheets that are not read: Intro",
    ]);
}

#[test]
fn a_sheet_that_is_no_list_of_units_is_refused() {
    let sheets = [
        ("Orc,100,10\nElf,80,9\n", "has no headers"),
        ("Stat,Orc,Elf\nHP,100,90\nAttack,10,12\n", "paste it transposed"),
        ("Name,HP,Gold\nOrc,100,#REF!\nElf,80,5\n", "holds the error `#REF!` (row 2, column C: Gold)"),
    ];
    for (sheet, cause) in sheets {
        Desk::new().write("units.csv", sheet).run("new mine --table units.csv").refuses(&[cause]);
    }
}

#[test]
fn an_ambiguous_number_asks_for_the_decimal_mark() {
    let desk = Desk::new();
    desk.write("units.csv", "Name;HP;Attack\nOgre;1.500;200\n");
    desk.run("new mine --table units.csv").refuses(&["`1.500` is ambiguous", "row 2, column B: HP", "--decimal"]);
    desk.run("new mine --table units.csv --decimal ,").exits(0);
    desk.run("show mine ogre").exits(0).says(&["hp 1,500"]);
}

#[test]
fn a_sheet_on_another_game_changes_its_presets_and_adds_new_ones() {
    let desk = Desk::game("");
    desk.write("units.csv", "Name,Health,Damage,Abilities,Gold\nBoxer,70,,,1\nBig Joe,200,15,Jab,2\n");
    assert_eq!(taken(&desk, "new tuned --from ring --table units.csv"), "name hp atk abilities -");
    desk.run("show tuned boxer").exits(0).says(&["hp 70", "jab"]);
    has(&desk.run("show tuned big_joe").exits(0).out, &["Big Joe", "hp 200", "atk 15", "jab"]);
}

#[test]
fn names_that_clash_are_named_and_no_column_of_notes_takes_their_place() {
    for second in ["Rogue+", "Rogue"] {
        let desk = Desk::new();
        desk.write("units.csv", format!("Character,HP,Attack,Notes\nRogue,9,2,weak\n{second},12,3,\nMage,7,5,new\n"));
        desk.run("new mine --table units.csv").refuses(&["`rogue` is already in row 2", "units.csv:A3", "rename one"]);
    }
}

#[test]
fn abilities_from_a_sheet_can_be_switched_on_and_keep_the_sheet_s_names() {
    let desk = Desk::new();
    desk.write("units.csv", "Name,HP,Attack,Skills\nMage,70,9,Fire Ball\nOgre,90,7,\n");
    desk.run("new mine --table units.csv").exits(0).says(&["\"abilities\""]);
    desk.write("mine/units.toml", desk.read("mine/units.toml").replace("= false", "= 'abilities'"));
    desk.write("mine/abilities.csv", "Name,Power\nFire Ball,2\n");
    let skills = "ability.fire_ball.hit = 'strike(target, power)'\n[[spreadsheet]]\nfile = 'abilities.csv'";
    desk.write("mine/skills.toml", skills).run("sim mine/duel -n 10").exits(0).says(&["Fire Ball"]);
}

#[test]
fn a_newcomer_s_slips_are_told_what_to_write() {
    let desk = Desk::new();
    desk.run("new .").exits(0);
    desk.run("sim duel").refuses(&["did you mean `./duel`?"]);
    desk.run("sim ./duel.toml").refuses(&["did you mean `./duel`?"]);
    for (slip, help) in [
        ("ability.zap.hit = 'if chance(burn, 30%) { target.hp -= 1 }'", "write 30% as 0.3"),
        ("ability.zap.hit = 'target.hp -= 2d6'", "`dice(name, 2, 6)`"),
        ("ability.zap.hit = 'target.hp -= random(1, 6)'", "`roll(name, 1, 6)`"),
        ("ability.zap.hit = 'source.atk -= 1'", "`[pool]`"),
        ("ability.zap.target = 'self'", "did you mean `source`?"),
        ("status.rot.tick = 'target.hp -= 1'", "did you mean `bearer`?"),
        ("ability.zap.power = 2", "`values.power`"),
        ("ability.zap.cooldwon = 2", "help: did you mean `cooldown`?"),
        ("pool.atk.default = 1", "keep one `atk`"),
        ("[ability.curación]", "accents go in a `name`"),
    ] {
        desk.write("slip.toml", slip).run("check .").refuses(&[help]);
    }
}
