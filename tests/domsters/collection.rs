//! A player's things: creatures, coins, the shop, missions and exports.

use crate::desk::items;
use crate::home::{BOOK, Home, at_level, blog, creature, export, read, refused};
use liza_domsters::{Creature, Export, Filter, Sort, Stats};
use serde_json::{Value, json};

#[test]
fn the_book_grows_a_creature_as_the_ruleset_does() {
    let rules = liza::Rules::load("domsters").unwrap();
    for (step, (stat, id)) in (0..10).zip(Stats::IDS.iter().enumerate().cycle()) {
        let (rarity, level, generation, iv) = (&BOOK.rarities[step as usize / 2].id, 1 + step * 10, step % 6, step * 3);
        let it = Creature {
            level,
            generation,
            ivs: Stats::from_fn(|_| iv),
            ..creature(&BOOK.types[step as usize].id, rarity, &[])
        };
        let call = format!(
            "final_stat(creature_stat.{id}, {}, {iv}, {level}, rarity.{rarity}, {generation})",
            it.base.each()[stat]
        );
        assert_eq!(rules.eval(&call), Ok(liza::Value::Number(BOOK.stats(&it).each()[stat].into())), "{call}");
        let needed = liza::Value::Number(BOOK.exp_needed(level).unwrap() as f64);
        assert_eq!(rules.eval(&format!("exp_to_next({level})")), Ok(needed));
    }
    let mut learner = at_level(98);
    BOOK.add_exp(&mut learner, BOOK.exp_needed(98).unwrap() + 7);
    assert_eq!((learner.level, learner.exp), (99, 7));
    BOOK.add_exp(&mut learner, u64::MAX);
    assert_eq!((learner.level, learner.exp), (100, 0));
}

#[test]
fn the_shop_takes_its_price_and_a_scroll_fills_the_fourth_slot() {
    let home = Home::with(&[blog()], json!({ "coins": 6000, "mastery": 30 }));
    let mut player = home.player();
    assert_eq!(home.json("shop Piedra de Defensa 1")["coins"], 1000);
    let before = home.state();
    home.run("shop stone_offense").refuses(&["too few coins", "5000", "1000"]);
    refused(player.buy("zero_day", 1), "needs mastery");
    home.run("shop super potion -2").refuses(&["`-2`", "whole number"]);
    refused(player.buy("potoin", 1), "did you mean");
    refused(player.buy("potion", 0), "from 1 to 999");
    refused(player.teach(1, "autosave", false), "no Scroll of Autosave");
    assert_eq!(home.state(), before);

    for perk in ["autosave", "firewall"] {
        player.buy(perk, 1).unwrap();
    }
    home.run("teach 1 link click").refuses(&["already knows"]);
    home.run("teach 1 autosave").exits(0).says(&["Link Click", "Autosave (Scroll)"]);
    refused(player.teach(1, "firewall", false), "fourth slot");
    let taught = player.teach(1, "firewall", true).unwrap().creature;
    assert_eq!((taught.perks.len(), &*taught.taught.unwrap().id), (1, "firewall"));
    assert_eq!(home.state()["player"]["bag"], json!({ "stone_defense": 1 }));
}

#[test]
fn a_mission_pays_once_a_daily_one_each_day_and_stones_wait_for_mastery_five() {
    let deeds = |mastery: u32| json!({ "mastery": mastery, "deeds": { "wins": 25 }, "deeds_today": { "wins": 5 } });
    let home = Home::with(&[blog()], deeds(299));
    let mut player = home.player();
    assert!(player.missions().unwrap().iter().all(|mission| mission.stone.is_none() || mission.mastery >= 5));
    refused(player.claim(Some("veteran")), "needs mastery 5, and yours is 4");
    refused(player.claim(Some("first_fusion")), "0/1");
    let claims = player.claim(None).unwrap();
    assert_eq!(claims.iter().map(|claim| &claim.id).collect::<Vec<_>>(), ["first_win", "daily_wins"]);
    assert_eq!(player.status().unwrap().coins, claims[0].coins + claims[1].coins);
    refused(player.claim(Some("daily_wins")), "claimed already");
    let tomorrow = home.player_at("2030-01-31T00:00:00Z", 0).missions().unwrap();
    let state = |id| tomorrow.iter().find(|it| it.id == id).map(|it| (it.progress, it.is_claimed));
    assert_eq!([state("daily_wins"), state("first_win")], [Some((0, false)), Some((1, true))]);

    let home = Home::with(&[blog()], deeds(300));
    let stone = home.json("missions --claim veteran")[0]["stone"].clone();
    assert_eq!(home.state()["player"]["bag"][stone.as_str().unwrap()], 1);
}

#[test]
fn creatures_are_listed_named_chosen_and_released() {
    let home = Home::with(&[blog(), at_level(30), creature("shop", "epic", &[])], json!({}));
    let mut player = home.player();
    let mut ids = |filter| player.collection(&filter).unwrap().iter().map(|card| card.id).collect::<Vec<_>>();
    assert_eq!(ids(Filter { sort: Sort::Level, ..Filter::default() }), [2, 1, 3]);
    assert_eq!(ids(Filter { page_type: Some("TIENDA".into()), ..Filter::default() }), [3]);
    refused(player.find("blog"), "several creatures");
    refused(player.rename(1, "a\u{1b}[2J"), "control characters");
    refused(player.rename(1, "#2"), "cannot be a number");
    home.run("fight --arena paywall").refuses(&["needs `--boss`"]);
    refused(player.set_team(2, Some(2)), "its own ally");
    player.rename(3, " Ñandú ").unwrap();
    home.run("team nandu 1").exits(0).says(&["3 Ñandú (lead) Shop Epic 10 0", "1 Blog (ally)"]);
    home.typing("release 3", "\n").exits(0).says(&["stays"]);
    home.typing("release 3", "y\n").exits(0).says(&["is free"]);
    assert_eq!(player.status().unwrap().team.iter().map(|card| card.id).collect::<Vec<_>>(), [1]);
    player.release(1).unwrap();
    refused(player.release(2), "last creature");
    home.run("colection").refuses(&["did you mean `collection`?"]);
}

#[test]
fn export_then_import_gives_the_same_game_and_destroys_none() {
    let odd = Creature { variant: Some("glitch".into()), title: Some("«Año» \"1\"".into()), exp: 5, ..blog() };
    let player = json!({ "coins": 77, "mastery": 5, "ally": 2, "last_id": 9, "bag": { "cure": 2 }, "claimed": { "first_win": 1 } });
    let written = export(&[odd, blog()], player);
    let (old, new) = (Home::empty(), Home::empty());
    old.typing("import -", &format!("\u{feff}{written}\r\n")).exits(0);
    old.run("export mine.json").exits(0);
    old.run("export mine.json").refuses(&["exists already", "--force"]);
    old.run("export mine.json --force").exits(0);
    new.0.write("mine.json", old.0.read("mine.json"));
    new.run("import mine.json").exits(0);
    assert_eq!(new.json("export"), written);

    new.player().rename(1, "Precious").unwrap();
    let played = new.state();
    new.run("import mine.json").refuses(&["--replace"]);
    assert_eq!(new.state(), played);
    assert_eq!(new.json("import mine.json --replace")["backup"], "replaced-1.json");
    assert_eq!(serde_json::from_str::<Value>(&new.0.read("home/domsters/replaced-1.json")).unwrap(), played);
    assert_eq!((new.state(), items(&new.json("collection")).len()), (written, 2));
}

#[test]
fn an_export_that_is_not_legal_is_refused_by_name() {
    let perk = json!({ "id": "link_click", "rarity": "common" });
    let rows = [
        ("/format", json!(2), "format 2"),
        ("/kind", json!("replay"), "not an export"),
        ("/player/lead", json!(7), "#7 is not in the collection"),
        ("/player/coins", json!(-1), "line 1"),
        ("/player/bag", json!({ "potoin": 1 }), "did you mean `potion`?"),
        ("/creatures/1/id", json!(1), "used twice"),
        ("/creatures/1/creature/level", json!(101), "creature #2: `level` must be from 1 to 100"),
        ("/creatures/1/creature/generation", json!(6), "`generation`"),
        ("/creatures/1/creature/exp", json!(1_000_000), "`exp`"),
        ("/creatures/1/creature/base/atk", json!(200), "`base.atk`"),
        ("/creatures/1/creature/ivs/luck", json!(32), "`ivs.luck`"),
        ("/creatures/1/creature/page_type", json!("wiki"), "unknown type"),
        ("/creatures/1/creature/variant", json!("shiny"), "`shiny`"),
        ("/creatures/1/creature/taught", perk.clone(), "Link Click twice"),
        ("/creatures/1/creature/perks", json!(vec![perk; 4]), "`perks` must be from 0 to 3"),
        ("/creatures/1/creature/title", json!("\u{1b}]0;x"), "control characters"),
    ];
    for (place, value, words) in rows {
        let mut file = export(&[blog(), blog()], json!({}));
        *file.pointer_mut(place).unwrap() = value;
        refused(read(&file), words);
    }
    refused(Export::read(&BOOK, "a", b" \n"), "is empty");
    refused(Export::read(&BOOK, "a", b"\x89PNG\0"), "not UTF-8");
}
