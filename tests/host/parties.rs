//! Parties, and the instances that only they enter.

use crate::client::{listed, order};
use crate::host::{Host, uses};
use serde_json::{Value, json};

fn about(request: &str, player: &Value) -> Value {
    json!({ "type": request, "player": player })
}

fn answer(party: &Value, accept: bool) -> Value {
    json!({ "type": "answer_invitation", "party": party, "accept": accept })
}

#[test]
fn a_leader_invites_up_to_three() {
    let host = Host::new("");
    let [mut ana, mut bea, mut cruz, mut dani, mut eva] = ["Ana", "Bea", "Cruz", "Dani", "Eva"].map(|it| host.join(it));
    ana.recruit(&mut bea);
    let party = ana.invite(&mut cruz);
    eva.is_refused(answer(&party, true), "no invitation");
    eva.is_refused(about("invite", &bea.id), "in a party already");
    for request in [about("invite", &eva.id), about("dismiss", &ana.id), about("promote", &bea.id)] {
        bea.is_refused(request, "only the party's leader");
    }
    bea.is_refused(json!({ "type": "start", "dungeon": "catacombs" }), "only the party's leader");
    cruz.send(answer(&party, false));
    ana.notice("Cruz has declined");
    cruz.roster(|roster| roster["invitations"] == json!([]));

    ana.invite(&mut eva);
    ana.recruit(&mut cruz);
    ana.recruit(&mut dani);
    eva.is_refused(answer(&party, true), "the party is full");
    ana.is_refused(about("invite", &eva.id), "the party is full");

    ana.send(about("dismiss", &cruz.id)).send(about("promote", &dani.id));
    eva.roster(|roster| roster["parties"][0]["leader"] == dani.id && listed(roster, &cruz.id)["party"].is_null());
    dani.send(json!({ "type": "leave_party" }));
    let roster = eva.roster(|roster| listed(roster, &dani.id)["party"].is_null());
    assert_eq!(
        (&roster["parties"][0]["leader"], &roster["parties"][0]["members"]),
        (&ana.id, &json!([ana.id, bea.id]))
    );
}

#[test]
fn instances_run_at_once_and_only_their_members_see_or_touch_them() {
    let host = Host::practice();
    let [mut ana, mut bea, mut cruz, mut dani, mut eva] = ["Ana", "Bea", "Cruz", "Dani", "Eva"].map(|it| host.join(it));
    let mut owner = host.own();
    ana.recruit(&mut bea);
    cruz.recruit(&mut dani);
    ana.invite(&mut eva);
    ana.start("yard");
    cruz.start("yard");
    let [first, same, second, _] = [&mut ana, &mut bea, &mut cruz, &mut dani].map(|it| it.expect("fight"));
    assert!(first["fight"] == same["fight"] && first["fight"] != second["fight"]);
    assert_eq!(first["replay"]["sides"][0]["name"], "Ana + Bea");

    let dummy = first["replay"]["sides"][1]["units"][0]["id"].as_str().unwrap();
    for unit in ["player1", dummy, "field"] {
        bea.is_refused(uses(unit, "smite"), "you do not play");
        bea.is_refused(order(unit, json!({ "do": "auto", "on": true })), "you do not play");
    }
    eva.is_refused(uses("player1", "smite"), "you are in no fight");
    owner.is_refused(uses("player1", "smite"), "you are in no fight");
    ana.is_refused(about("dismiss", &bea.id), "during a dungeon");
    ana.is_refused(json!({ "type": "start", "dungeon": "yard" }), "is in a fight");

    cruz.send(uses("player1", "smite"));
    assert_eq!(dani.expect("ended")["has_won"], true);
    ana.say("still fighting").hears("still fighting");
    ana.expect("frame");
    bea.send(uses("player2", "smite"));
    ana.expect("ended");

    // Messages keep their order, so whatever had leaked has come by then.
    ana.say("over");
    for (client, own) in [(&mut ana, &first["fight"]), (&mut dani, &second["fight"])] {
        client.hears("over");
        assert!(client.heard.iter().all(|message| message["fight"].is_null() || message["fight"] == *own));
    }
    for outsider in [&mut eva, &mut owner] {
        outsider.hears("over");
        assert!(outsider.heard.iter().all(|message| message["fight"].is_null()));
        outsider.is_refused(json!({ "type": "save_replay" }), "not finished a fight");
    }
}

#[test]
fn joining_a_party_neither_ends_a_run_nor_enters_one() {
    let host = Host::practice();
    let [mut ana, mut bea, mut cruz] = ["Ana", "Bea", "Cruz"].map(|it| host.join(it));
    ana.invite(&mut cruz);
    ana.start("yard").expect("fight");
    bea.recruit(&mut ana);
    bea.is_refused(uses("player1", "smite"), "you are in no fight");
    bea.is_refused(json!({ "type": "start", "dungeon": "yard" }), "Ana is in a fight");
    assert_eq!(ana.send(uses("player1", "smite")).expect("ended")["has_won"], true);
}
