//! A `--rules` folder that is edited while it is served.

use crate::desk::Desk;
use crate::lab::{Lab, says};
use serde_json::json;

#[test]
fn a_broken_save_is_told_and_the_last_good_rules_stay() {
    let lab = Lab::at(Desk::game(""), "--rules game");
    let question = json!({ "scenario": lab.scenario("game/mirror"), "seed": 1, "fight": 0, "explained": false });
    let rounds = || lab.ask("replay", question.clone())["rounds"].clone();
    let saves = || lab.ask("saves", json!({}));
    assert_eq!((rounds(), saves()), (json!(10), json!({ "revision": 0, "problem": null })));

    lab.desk.write("game/strong.toml", "stat.atk = 25\ngame.name = 'Heavyweights'");
    assert_eq!((rounds(), saves()), (json!(4), json!({ "revision": 1, "problem": null })));
    assert_eq!(lab.ask("games", json!({}))[0]["name"]["en"], "Heavyweights");

    lab.desk.write("game/strong.toml", "stat.atk = 50\nability.jab.hit = 'oops'");
    says(&saves()["problem"], "`oops`");
    assert_eq!(
        (rounds(), &saves()["revision"], &saves()["problem"]["place"]["line"]),
        (json!(4), &json!(1), &json!(2))
    );
    std::fs::rename(lab.desk.path("game"), lab.desk.path("away")).unwrap();
    says(&saves()["problem"], "nor a folder");
    assert_eq!(rounds(), 4);

    lab.desk.write("game/rules.toml", "extends = '../ring'\nstat.atk = 50");
    assert_eq!((rounds(), saves()), (json!(2), json!({ "revision": 2, "problem": null })));
}
