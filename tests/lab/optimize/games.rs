//! The built-in games.

use super::data::{bolt, file, imported, item};
use super::{ids, number};
use crate::desk::{Desk, items, liza};

#[test]
fn every_built_in_game_gives_a_legal_winner_and_the_same_bytes_on_any_threads() {
    for game in liza::Rules::built_in() {
        let (desk, mirror) = (Desk::new(), format!("{game}/mirror"));
        let report = desk.json(&format!("sim {mirror} -n 1"));
        let unit = report["units"][0]["id"].as_str().unwrap();
        let line = format!("optimize {mirror} --unit {unit} -n 20 --candidates 4 --json --out best.toml");
        let [one, three] = [1, 3].map(|threads| desk.run(&format!("{line} --threads {threads}")).exits(0));
        assert_eq!(one.out, three.out, "{game}");
        let (found, again) = (one.json(), desk.json("sim best.toml -n 20"));
        assert_eq!((&found["loadouts"], &found["best"]["win_rate"]), (&4.into(), &again["sides"][0]["win_rate"]));
    }
}

#[test]
fn giant_slayer_is_the_item_against_a_giant() {
    let found =
        liza("optimize tft/giant --unit carry_b --swaps 1 --lock equip.2,equip.3 -n 200 --json").exits(0).json();
    assert_eq!(ids(&found["best"]["equip"]), ["giant_slayer", "last_whisper"]);
    assert!(number(&found["best"]["gain"]["low"]) > 0.0);
    // A champion's ability is not the player's to choose.
    assert!(items(&found["swaps"]).iter().all(|swap| swap["abilities"] == found["baseline"]["abilities"]));
}

#[test]
fn an_imported_set_is_searched_with_its_own_items() {
    let club = item("Club", "", serde_json::json!({ "AD": 2.0 }));
    let (desk, _) = imported(&file(&[bolt("Ada"), bolt("Bo")], &[club], &[]));
    let side = |preset| format!("[[side]]\nunit = [{{ preset = '{preset}' }}]\n");
    desk.write("duel.toml", format!("rules = 'set'\n{}{}", side("ada"), side("bo")));
    let found = desk.json("optimize duel.toml -n 100");
    // Up to three of Stick, Stone and Club, and nothing of the built-in set.
    assert_eq!(found["loadouts"], 1 + 3 + 6 + 10);
    assert!(ids(&found["best"]["equip"]).contains(&"club") && found["best"]["win_rate"] == 1.0, "{}", found["best"]);
}
