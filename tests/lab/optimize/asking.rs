//! Locks, lists of what is owned, files and mistakes.

use super::{charms, ids, one_blow, sorted};
use crate::desk::{Desk, has, is_rate, items};

const GEMS: &str = r#"
[slots.gems]
holds = "equipment"
count = 3
values = ["rank"]
legal = { if = "item.rank <= 9", reason = "no rank is above 9" }

[defaults.equipment]
slot = "gems"
values.rank = 1

[equipment.ruby]
name = { en = "Blood Ruby", es = "Rubí de Sangre" }
add.luck = "0.03 * rank"

[equipment.opal]
name = "Opal, No. 2"
add.luck = "0.02 * rank"

[equipment.jade]
name = "Jade"

[equipment.glass]
add.luck = "0.01 * rank"
"#;

#[test]
fn what_is_locked_stays() {
    let desk = one_blow(&charms(6));
    let cases: [(&str, &[&str]); 6] = [
        ("equip.1", &["c1", "c5", "c6"]),
        ("charms.2 --lock unit.red.equip.2", &["c2", "c5", "c6"]),
        ("C1,c2", &["c1", "c2", "c6"]),
        ("charms.3", &["c5", "c6"]),
        ("charms", &["c1", "c2"]),
        ("abilities", &["c4", "c5", "c6"]),
    ];
    for (lock, best) in cases {
        let found = desk.json(&format!("optimize duel.toml --set unit.red.equip=[c1,c2] --lock {lock}"));
        assert_eq!(sorted(&found["best"]["equip"]), best, "{lock}");
    }
}

#[test]
fn a_list_of_what_is_owned_is_read_as_people_type_it() {
    let desk = one_blow(GEMS);
    let best =
        |own: &str| sorted(&desk.json(&format!("optimize duel.toml -n 2000 --own '{own}'"))["best"]["equip"]).join(" ");
    for typed in ["2x ruby, glass", "RUBI DE SANGRE x2; Glass", "ruby,glass,ruby,", "Blood Ruby ×2, 1 x glass, opal x0"]
    {
        assert_eq!(best(typed), "glass ruby ruby", "{typed}");
    }
    assert_eq!(best("Opal, No. 2"), "opal");
    assert_eq!(best("gems"), "ruby ruby ruby");
    for file in [
        "\u{feff}# My bag\r\n\r\nGems:\r\n- Blood Ruby (x2)\r\n- glass  # spare\r\n",
        "Nombre;Notas;Cantidad\n\"Rubí de Sangre\";rojo;2\n;;\nglass;;\n",
    ] {
        desk.write("bag.txt", file);
        assert_eq!(best("bag.txt"), "glass ruby ruby", "{file}");
    }
}

#[test]
fn ranks_stay_with_what_has_them_and_new_things_get_a_usual_one() {
    let desk = one_blow(GEMS);
    let worn = "equip = [{ id = 'glass', rank = 9 }, { id = 'opal', rank = 4 }, { id = 'glass', rank = 2 }]";
    desk.write("duel.toml", desk.read("duel.toml").replace("id = \"red\",", &format!("id = 'red', {worn},")));
    let ranks = |found: &serde_json::Value| {
        let slots = items(&found["best"]["equip"]).iter();
        slots.map(|slot| format!("{} {}", slot["id"].as_str().unwrap(), slot["values"]["rank"])).collect::<Vec<_>>()
    };
    let found = desk.json("optimize duel.toml --own ruby");
    assert_eq!(ranks(&found), ["glass 9.0", "opal 4.0", "ruby 4.0"]);
    let found = desk.json("optimize duel.toml --own 'ruby rank=7, jade rank 12' --out best.toml");
    assert_eq!(ranks(&found), ["glass 9.0", "opal 4.0", "ruby 7.0"]);
    is_rate(&desk.json("sim best.toml")["sides"][0]["win_rate"], 0.2 + 0.09 + 0.08 + 0.21, 10_000);
    has(found["unusable"][0]["reason"].as_str().unwrap(), &["Jade", "no rank is above 9"]);
}

#[test]
fn the_written_winner_replays_the_figure_that_was_given() {
    let desk = one_blow(&charms(4));
    desk.write("far/away/keep.txt", "");
    for _ in 0..2 {
        let found = desk.json("optimize duel.toml --set unit.red.luck=0.3 -n 3000 --seed 5 --out far/away/best.toml");
        assert_eq!(sorted(&found["best"]["equip"]), ["c2", "c3", "c4"]);
        let again = desk.json("sim far/away/best.toml -n 3000 --seed 5");
        assert_eq!(again["sides"][0]["win_rate"], found["best"]["win_rate"]);
    }
}

#[test]
fn no_file_of_the_users_is_replaced_unasked() {
    let desk = one_blow(&charms(2));
    let (duel, rules) = (desk.read("duel.toml"), desk.read("game/rules.toml"));
    desk.run("optimize duel.toml --out ./duel.toml").refuses(&["this search reads", "--force"]);
    desk.run("optimize duel.toml --out game/rules.toml").refuses(&["already there"]);
    desk.run("optimize duel.toml --out nowhere/best.toml").refuses(&["folder does not exist"]);
    desk.run("optimize duel.toml --out best.toml --unit nobody").refuses(&["unknown unit"]);
    assert!(!desk.path("best.toml").exists());
    assert_eq!((desk.read("duel.toml"), desk.read("game/rules.toml")), (duel, rules));

    desk.run("optimize duel.toml -n 1000 --out duel.toml --force").exits(0);
    desk.run("optimize duel.toml --out duel.toml").refuses(&["this search reads"]);
    assert_eq!(ids(&desk.json("optimize duel.toml -n 10")["baseline"]["equip"]), ["c1", "c2"]);
}

#[test]
fn mistakes_are_named() {
    let desk = one_blow(GEMS);
    desk.write("bag.txt", "ruby\n\nglas\n").write("wide.txt", b"\xff\xfer\0u\0");
    let cases: [(&str, &[&str]); 16] = [
        ("--unit redd", &["unknown unit `redd`", "did you mean `red`"]),
        ("--swaps 0", &["at least 1"]),
        ("-n 0", &["from 1 to the limit"]),
        ("--candidates 100001", &["limit of 100000"]),
        ("--lock gem.1", &["unknown slot `gem`", "did you mean `gems`"]),
        ("--lock gems.4", &["`gems.4`", "3 such slot"]),
        ("--lock ruby", &["`red` does not have"]),
        ("--own '2x rubby'", &["`rubby`", "did you mean `ruby`"]),
        ("--own 'ruby 18'", &["a count or a `rank`", "`x18` or `rank=18`"]),
        ("--own 'ruby glass'", &["`glass`", "comma"]),
        ("--own 'ruby rank=high'", &["`high` is not a `rank`"]),
        ("--own bag.txt", &["line 3", "did you mean `glass`"]),
        ("--own ''", &["is empty"]),
        ("--own gone.txt", &["no file `gone.txt`"]),
        ("--own wide.txt", &["not UTF-8"]),
        ("--against nobody", &["unknown preset"]),
    ];
    for (arguments, phrases) in cases {
        desk.run(&format!("optimize duel.toml {arguments}")).refuses(phrases);
    }
    Desk::new().run("optimize tft/giant").refuses(&["which unit", "carry_a"]);
}

#[test]
fn names_stay_text_in_a_page_and_a_spreadsheet() {
    let desk = one_blow(&format!("{}[equipment.odd]\nname = '=1+<b>'\nslot = 'charms'\nadd.luck = 0.5\n", charms(1)));
    desk.run("optimize duel.toml -n 200 --html page.html --csv table.csv --lang es").exits(0).says(&["añade =1+<b>"]);
    has(&desk.read("page.html"), &["=1+&lt;b&gt;"]);
    let table = desk.read("table.csv");
    assert!(
        table.contains("=1+<b>") && table.split([',', ';', '"', '\n']).all(|cell| !cell.starts_with('=')),
        "{table}"
    );
}
