//! Fights from a collection: who takes part, and what comes of them.

use crate::home::{BOOK, Home, NOON, at_level, auto, blog, creature, export, read, refused};
use liza_domsters::{Creature, Foe, Player, Tactic, VenueKind, Verdict};
use serde_json::json;

const PAIR: &str = "foes = [{ name = 'A', type = 'news', level = 1 }, { name = 'B', type = 'Tienda', level = 1 }]";

fn wild(level: u32) -> Foe {
    Foe::Wild(at_level(level).into())
}

fn sizes(player: &mut Player, foe: Foe) -> Vec<usize> {
    let encounter = player.encounter(foe, &[], Tactic::Catch).unwrap();
    encounter.game.scenario().sides.iter().map(|side| side.units.len()).collect()
}

#[test]
fn a_win_gives_what_the_rules_say_and_counts_once() {
    let home = Home::with(&[at_level(60), blog()], json!({ "ally": 2 }));
    let mut player = home.player();
    let mut encounter = player.encounter(wild(20), &[], Tactic::KnockOut).unwrap();
    assert_eq!(encounter.game.scenario().units().count(), 2, "a wild encounter is 1v1, whatever the team");
    refused(player.settle(&mut encounter), "not over");
    encounter.game.finish();
    let spoils = player.settle(&mut encounter).unwrap();
    refused(player.settle(&mut encounter), "counted already");
    let (status, rules) = (player.status().unwrap(), liza::Rules::load("domsters").unwrap());
    assert_eq!(rules.eval("coin_reward(20, rarity.common)"), Ok(liza::Value::Number(status.coins.into())));
    assert_eq!((spoils.verdict, status.creatures, status.mastery.points), (Verdict::Won, 2, 10));
    assert!(spoils.team[0].exp > 0);
    assert_eq!([0, 1].map(|place| status.team[place].creature.exp), [spoils.team[0].exp, 0]);
    let lost = auto(&mut player, wild(100), Tactic::Catch);
    assert_eq!((lost.verdict, lost.coins, lost.mastery), (Verdict::Lost, 0, status.mastery));
}

#[test]
fn two_fights_at_once_cannot_drink_one_potion() {
    let home = Home::with(&[at_level(20)], json!({ "bag": { "potion": 1 } }));
    let (mut player, mut other) = (home.player(), home.player());
    let mut drunk = (0..20).filter_map(|_| {
        let mut encounter = other.encounter(wild(20), &[], Tactic::KnockOut).unwrap();
        encounter.game.finish();
        let potion = BOOK.rules.words.abilities.get_index_of("potion").map(liza_rules::Holder::Ability);
        encounter.game.tallies().iter().any(|(key, _)| key.origin == potion).then_some(encounter)
    });
    let (mut first, mut second) = (drunk.next().unwrap(), drunk.next().unwrap());
    assert_eq!(json!(player.settle(&mut first).unwrap().used), json!({ "potion": 1 }));
    let before = home.state();
    refused(player.settle(&mut second), "no Potion");
    assert_eq!((home.state(), &before["player"]["bag"]), (before.clone(), &json!({})));
}

#[test]
fn one_rare_wild_creature_in_twenty_leaves_a_stone() {
    let (rare, trials) = (creature("blog", "rare", &[]), 20_000);
    let drops = |wild: &Creature| {
        (1..=u64::from(trials)).filter(|seed| BOOK.dropped(wild, *seed).is_some()).collect::<Vec<_>>()
    };
    let lucky = drops(&rare);
    crate::desk::is_rate(&json!(lucky.len() as f64 / f64::from(trials)), 0.05, trials);
    assert!(drops(&creature("blog", "uncommon", &[])).is_empty());
    let home = Home::with(&[at_level(90)], json!({}));
    let stone = auto(&mut home.player_at(NOON, lucky[0] - 1), Foe::Wild(rare.into()), Tactic::KnockOut).stone.unwrap();
    assert_eq!(home.state()["player"]["bag"][stone], 1);
}

#[test]
fn pairs_fight_in_arenas_escorts_events_and_between_willing_friends() {
    let prisma = Creature { variant: Some("prisma".into()), ..at_level(40) };
    let home = Home::with(&[at_level(40), prisma], json!({}));
    let foe = "{ name = 'C', type = 'docs' }";
    home.0.write(
        "home/domsters/arenas.toml",
        format!("\u{feff}[arena.duo]\r\ncombat_mode = '2V2'\r\ncoins = 900\r\n{PAIR}"),
    );
    home.0.write(
        "home/domsters/bosses.toml",
        format!("[boss]\nlone.foe = {foe}\nkept = {{ foe = {foe}, escort = {foe} }}"),
    );
    let days = "from = 2030-01-30\nuntil = 2030-02-06\nweekdays = ['miercoles']";
    home.0.write("home/domsters/events.toml", format!("[event.gala]\n{days}\ncombat_mode = '2v2'\n{PAIR}"));
    let (mut player, venue) = (home.player(), |kind, id: &str| Foe::Venue(kind, id.into()));
    refused(player.encounter(venue(VenueKind::Arena, "duo"), &[], Tactic::Catch), "no ally");
    home.typing("fight --arena duo --seed 1", "2 1\nauto\n").exits(0).says(&[
        "Your strongest",
        "You win!",
        "prize: 900",
    ]);

    player.set_team(1, Some(2)).unwrap();
    let again = auto(&mut player, venue(VenueKind::Arena, "duo"), Tactic::Catch);
    assert_eq!((again.verdict, again.prize, again.team.len()), (Verdict::Won, 0, 2));
    let unit = BOOK.unit("it", &again.team[1].card.creature).unwrap();
    let variant = BOOK.rules.find(liza_rules::Kind::Stat, "variant", None).unwrap();
    assert_eq!(BOOK.rules.spell(BOOK.rules.stats[variant].setting.ty, unit.sheet.stats[&variant]), "prisma");
    assert_eq!(sizes(&mut player, venue(VenueKind::Boss, "lone")), [1, 1]);
    assert_eq!(sizes(&mut player, venue(VenueKind::Boss, "kept")), [2, 2]);
    assert_eq!(sizes(&mut home.player_at("2030-02-06T23:59:59Z", 0), venue(VenueKind::Event, "gala")), [2, 2]);
    for (day, words) in [("01-23", "opens on"), ("01-31", "only on Wednesday"), ("02-13", "ended on")] {
        let mut player = home.player_at(&format!("2030-{day}T00:00:00Z"), 0);
        refused(player.encounter(venue(VenueKind::Event, "gala"), &[], Tactic::Catch), words);
    }
    let friend =
        |pairs| Foe::Friend(read(&export(&[blog(), blog()], json!({ "ally": 2, "pairs": pairs }))).unwrap().into());
    for (mine, theirs, size) in [(false, true, 1), (true, false, 1), (true, true, 2)] {
        player.set_pairs(mine).unwrap();
        assert_eq!(sizes(&mut player, friend(theirs)), [size, size]);
    }
    let before = home.state();
    assert_eq!((auto(&mut player, friend(true), Tactic::Catch).verdict, home.state()), (Verdict::Won, before));
}

#[test]
fn venue_files_are_written_back_whole_and_a_mistake_has_its_line() {
    let home = Home::empty();
    let venues = home.player().venues();
    for kind in VenueKind::ALL {
        let mut all = venues.read(kind).unwrap();
        all[0].name.en = "A \"quoted\"\n[name]".into();
        all[0].from = (kind == VenueKind::Event).then(|| "2030-01-31".parse().unwrap());
        venues.write(kind, &all).unwrap();
        assert_eq!(venues.read(kind).unwrap(), all);
    }
    let before = venues.source(VenueKind::Event).unwrap();
    let rows = [
        (PAIR, "needs 1 in `foes`, not 2"),
        ("combat_mod = '2v2'", "did you mean `combat_mode`?"),
        ("from = '31/01/2030'", "2030-01-31"),
        ("foes = [{ name = 'A', type = 'nwes' }]", "did you mean"),
        ("foes = [{ name = 'A', type = 'news', level = 101 }]", "from 1 to 100"),
    ];
    for (line, words) in rows {
        let written = venues.write_source(VenueKind::Event, &format!("[event.x]\n{line}"));
        refused(written.clone(), "events.toml:2:");
        refused(written, words);
    }
    assert_eq!(venues.source(VenueKind::Event).unwrap(), before);
    refused(home.player().encounter(Foe::Venue(VenueKind::Boss, "botnet".into()), &[], Tactic::Catch), "needs mastery");
}

#[test]
fn a_fight_that_never_starts_or_ends_costs_nothing() {
    let home = Home::with(&[blog()], json!({ "bag": { "potion": 1 } }));
    let before = home.state();
    home.0.write("empty.html", "");
    home.run("fight empty.html").refuses(&["empty"]);
    home.run("fight 4").refuses(&["1 to 3"]);
    home.typing("fight 3 --mode classic --seed 1", "1\nquit\n").exits(0).says(&["Nothing was won"]);
    assert_eq!(home.state(), before);
}
