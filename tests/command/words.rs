//! A ruleset's glossary, where the command shows it.

use crate::desk::{Desk, has, with_id};
use serde_json::json;

const GAME: &str = r#"
ability.jab.values.edge = 0.25
ability.jab.assumed = ["edge"]
ability.jab.hit = "if chance(lands, 0.99) { target.hp -= blow(edge) }"
function.blow = { takes = "keen", gives = "let edge = keen; let total = 20 * edge; let spare = 0; total + spare" }

[word]
edge = { name = { en = "Sharpness", es = "Filo" }, description = "How well it cuts.", percent = true }
lands = "Lands"
total = "Any total"
"blow.total" = "Blow"
"#;

#[test]
fn cards_and_reports_use_the_glossary() {
    let desk = Desk::game(GAME);
    desk.run("show game jab").says(&["edge", "0.25", "Sharpness", "How well it cuts."]);
    let report = desk.json("sim game/mirror -n 10");
    let guess = with_id(&with_id(&report["assumed"], "jab")["values"], "edge");
    has(&guess.to_string(), &["Sharpness", "0.25"]);
}

#[test]
fn a_replay_carries_the_words_that_it_uses() {
    let desk = Desk::game(GAME);
    let words = &desk.json("replay game/mirror --explain")["names"]["words"];
    assert_eq!((&words["edge"]["name"]["es"], &words["edge"]["percent"]), (&json!("Filo"), &json!(true)));
    assert_eq!(words["blow.total"]["name"]["en"], "Blow");
    assert_eq!(words["lands"]["name"]["en"], "Lands");
    assert!(words.get("total").is_none() && words.get("spare").is_none(), "{words}");
    assert_eq!(desk.json("replay game/mirror")["names"]["words"].get("edge"), None);
}
