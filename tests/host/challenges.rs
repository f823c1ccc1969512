//! A friend's challenge to a DOMsters fight.

use crate::client::{Client, order, with};
use crate::desk::{Ran, events, items};
use crate::fights::check_replay;
use crate::host::{Host, uses};
use serde_json::{Value, json};

fn challenge(from: &mut Client, to: &mut Client, size: u32) {
    from.send(json!({ "type": "challenge", "player": to.id, "size": size }));
    to.roster(|roster| roster["challenge"]["size"] == size);
}

fn pick(team: Value) -> Value {
    json!({ "type": "pick", "team": team })
}

/// The first creature of a new player's export.
fn exported(host: &Host) -> Value {
    let mut command = host.desk.command("domsters export");
    command.env("LIZA_HOME", host.desk.path("friend"));
    let export = Ran::of(command).exits(0).json();
    export["creatures"][0]["creature"].clone()
}

#[test]
fn both_opt_in_with_teams_that_the_host_checks() {
    let host = Host::new("");
    let (mut ana, mut bea, mut cruz) = (host.join("Ana"), host.join("Bea"), host.join("Cruz"));
    let own = exported(&host);
    let bring = |creature: Value| pick(json!([{ "creature": creature }]));
    ana.is_refused(json!({ "type": "challenge", "player": bea.id, "size": 3 }), "1v1 or 2v2");
    challenge(&mut ana, &mut bea, 2);
    ana.is_refused(bring(own.clone()), "the team has 1");
    ana.is_refused(pick(json!([{ "creature": own }, { "creature": own }])), "two different creatures");
    bea.send(json!({ "type": "decline_challenge" }));
    ana.notice("Bea has declined");

    challenge(&mut ana, &mut bea, 1);
    cruz.is_refused(bring(own.clone()), "you have no challenge");
    let perk = |id| json!({ "id": id, "rarity": "common" });
    for (key, value, phrase) in [
        ("level", json!(101), "`level` must be"),
        ("base", with(own["base"].clone(), "atk", 999), "`base.atk` must be"),
        ("ivs", with(own["ivs"].clone(), "hp", 999), "`ivs.hp` must be"),
        ("perks", json!([perk("malware"), perk("malware")]), "twice"),
        ("perks", json!([perk("potion")]), "potion"),
        ("name", json!("Domi\u{1b}[2J"), "control characters"),
    ] {
        ana.is_refused(bring(with(own.clone(), key, value)), phrase);
    }
    ana.is_refused(json!({ "type": "appraise", "creatures": [with(own.clone(), "level", 0)] }), "is not legal");
    ana.is_refused(pick(json!([{ "starter": "../collection" }])), "lends no");
    ana.is_refused(pick(json!([{ "starter": "chirper", "level": 101 }])), "`level` must be");

    ana.send(bring(with(own, "name", "Secret")));
    bea.roster(|roster| roster["challenge"]["ready"] == json!([ana.id]));
    assert!(bea.heard.iter().all(|message| !message.to_string().contains("Secret")));
    let fight = bea.send(pick(json!([{ "starter": "chirper", "level": 5 }]))).expect("fight");
    assert_eq!(fight["replay"]["sides"][0]["units"][0]["name"]["en"], "Secret");

    let frame = ana.until("frame", |frame| !frame["panels"][0]["turn"].is_null());
    assert_eq!(items(&frame["panels"]).len(), 1, "the other side's orders are secret");
    ana.is_refused(uses("b1", "attack"), "you do not play");
    for item in ["potion", "capture"] {
        ana.is_refused(uses("a1", item), "cannot be used now");
    }
    ana.send(uses("a1", "attack"));
    bea.until("frame", |frame| events(frame, "cast").iter().any(|cast| cast["source"] == "a1"));
}

#[test]
fn two_against_two_is_played_to_its_end_and_replays() {
    let host = Host::new("--speed 100");
    let (mut ana, mut bea) = (host.join("Ana"), host.join("Bea"));
    let lent = ana.send(json!({ "type": "starters" })).expect("creatures");
    let starter = |at: usize| json!({ "starter": lent["creatures"][at]["starter"] });
    challenge(&mut ana, &mut bea, 2);
    ana.send(pick(json!([starter(0), starter(1)])));
    bea.send(pick(json!([starter(2), starter(3)]))).expect("fight");
    // One plays by policy, one by hand once, and the others are waited for in vain.
    bea.send(order("b1", json!({ "do": "auto", "on": true })));
    ana.expect("fight");
    ana.send(uses("a2", "attack"));
    let [first, second] = [&mut ana, &mut bea].map(|player| player.expect("ended"));
    assert!(first["has_won"] != second["has_won"] || first["winner"].is_null());
    assert!(first["reward"].is_null() && first["fault"].is_null());
    assert_eq!(items(&check_replay(&host, &mut ana, "domsters")["live"]["orders"]).len(), 2);
    assert_eq!(std::fs::read_dir(host.desk.path("home")).unwrap().count(), 1, "no collection is opened");
}
