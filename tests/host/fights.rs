//! Dungeons played live.

use crate::client::{Client, listed, order};
use crate::desk::{events, has, items};
use crate::host::{Host, uses};
use serde_json::{Value, json};

/// Whether the frame has the unit using the ability.
fn casts(frame: &Value, unit: &str, ability: &str) -> bool {
    events(frame, "cast").iter().any(|cast| cast["source"] == unit && cast["origin"]["ability"] == ability)
}

/// The events of the last fight, as they were sent.
fn watched(client: &Client) -> Value {
    let since = client.heard.iter().rposition(|message| message["type"] == "fight").unwrap();
    let frames = client.heard[since..].iter().filter(|message| message["type"] == "frame");
    [&client.heard[since]["replay"]].into_iter().chain(frames).flat_map(|it| items(&it["events"])).cloned().collect()
}

/// Saves the last fight, which must be what the player saw, and what its seed and orders give.
#[track_caller]
pub fn check_replay(host: &Host, client: &mut Client, rules: &str) -> Value {
    let file = client.send(json!({ "type": "save_replay" })).expect("replay");
    let saved: Value = file["json"].as_str().unwrap().parse().unwrap();
    assert!(watched(client) == saved["events"], "the frames are not the saved fight");
    let again = host.desk.write("fight.json", saved.to_string()).json(&format!("replay fight.json --rerun {rules}"));
    assert!(again["events"] == saved["events"], "the fight does not replay");
    saved
}

#[test]
fn the_clock_never_waits_and_the_rules_check_each_order() {
    let host = Host::practice();
    let mut ana = host.join("Ana");
    ana.is_refused(json!({ "type": "start", "dungeon": "yrad" }), "yrad");
    ana.is_refused(
        json!({ "type": "start", "dungeon": "guardian_trial" }),
        "Ana is not allowed: the Guardian's quest needs level 10",
    );
    let fight = ana.start("yard").expect("fight");
    let second = &fight["replay"]["sides"][1]["units"][1]["id"];
    ana.until("frame", |frame| casts(frame, "player1", "attack"));
    ana.send(order("player1", json!({ "do": "aim", "target": second })));
    ana.until("frame", |frame| events(frame, "cast").iter().any(|cast| cast["target"] == *second));

    for ability in ["taunt", "maul", "nothing"] {
        ana.is_refused(uses("player1", ability), "cannot be used now");
    }
    let on = |ability, target: &Value| order("player1", json!({ "do": "use", "ability": ability, "target": target }));
    ana.is_refused(on("mend", second), "on that target");
    ana.is_refused(on("attack", &json!("nobody")), "no unit `nobody`");
    ana.send(on("power_strike", second)).until("frame", |frame| casts(frame, "player1", "power_strike"));
    ana.is_refused(uses("player1", "power_strike"), "cannot be used now");
    let threat = |frame: Value| frame["panels"][0]["previews"][second.as_str().unwrap()]["threat"].as_f64();
    assert!(threat(ana.expect("frame")) > Some(1.0));

    ana.send(json!({ "type": "leave_fight" })).is_refused(uses("player1", "smite"), "you are in no fight");
    assert_eq!(ana.all("ended").count(), 0);
}

#[test]
fn a_policy_plays_for_a_dropped_player_until_they_are_back() {
    let host = Host::practice();
    let (mut ana, mut bea) = (host.join("Ana"), host.join("Bea"));
    ana.recruit(&mut bea);
    ana.start("yard");
    ana.until("frame", |frame| frame["time"].as_f64() > Some(3.0));
    assert!(!ana.all("frame").any(|frame| casts(frame, "player2", "power_strike")), "an idle player only attacks");

    let id = bea.id.clone();
    drop(bea);
    let frame = ana.until("frame", |frame| casts(frame, "player2", "power_strike"));
    assert_eq!(frame["panels"][1]["is_auto"], true);
    ana.roster(|roster| listed(roster, &id)["is_online"] == false);

    let mut bea = host.join("Bea");
    assert_eq!(bea.expect("fight")["seats"][1]["player"], id);
    assert_eq!(bea.expect("frame")["panels"][1]["is_auto"], false);
    assert_eq!(bea.send(uses("player2", "smite")).expect("ended")["reward"]["exp"], 6000);
    check_replay(&host, &mut bea, "practice");
}

#[test]
fn a_finished_dungeon_replays_from_its_seed_and_orders() {
    let mut host = Host::new("--speed 40");
    let (mut owner, mut ana) = (host.own(), host.join("Ana"));
    owner.recruit(&mut ana);
    owner.start("catacombs").expect("fight");
    owner.send(uses("player1", "rock_toss"));
    ana.expect("fight");
    ana.send(order("player2", json!({ "do": "auto", "on": true })));
    let ended = ana.expect("ended");
    let news = host.shows("Catacombs: ");
    has(&news, &[if ended["has_won"] == true { "won by Owner + Ana" } else { "Owner + Ana failed" }]);
    let mut saved = check_replay(&host, &mut ana, "atlyss");
    assert_eq!((&saved["seed"], &saved["winner"]), (&ended["seed"], &ended["winner"]));

    let rerun = |file: &Value| host.desk.write("other.json", file.to_string()).run("replay other.json --rerun atlyss");
    let orders = std::mem::replace(&mut saved["live"]["orders"], json!([]));
    assert!(rerun(&saved).exits(1).err.contains("not the fight that was saved"));
    (saved["live"]["orders"], saved["live"]["seed"]) = (orders, json!(1));
    rerun(&saved).exits(1);
    saved["live"]["patience"] = json!(u64::MAX);
    rerun(&saved).exits(1);
    saved["live"]["units"] = json!(["player9"]);
    rerun(&saved).refuses(&["no unit `player9`"]);
    saved["live"] = json!(7);
    rerun(&saved).refuses(&["the orders in `other.json` are damaged"]);
    saved["live"] = Value::Null;
    rerun(&saved).refuses(&["holds no orders"]);
}

#[test]
fn each_fight_has_a_fresh_seed_that_is_secret_until_it_ends() {
    let play = |host: &Host| {
        let mut ana = host.join("Ana");
        [(); 2].map(|()| {
            assert_eq!(ana.start("yard").expect("fight")["replay"]["seed"], 0);
            ana = host.join("Ana");
            ana.expect("fight");
            let seed = ana.send(uses("player1", "smite")).expect("ended")["seed"].to_string();
            let (_, before) = ana.heard.split_last().unwrap();
            assert!(before.iter().all(|message| !message.to_string().contains(&seed)));
            assert!(events(&json!({ "events": watched(&ana) }), "roll").is_empty());
            seed.parse::<u64>().unwrap()
        })
    };
    let host = Host::practice();
    let mut seeds = [play(&host), play(&host.restart())].concat();
    seeds.sort();
    // Neither a count nor a clock's reading.
    assert!(seeds.windows(2).all(|pair| pair[1] - pair[0] > 1 << 20), "{seeds:?}");
}
