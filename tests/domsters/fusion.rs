//! The Fusion Lab against its guide's figures.

use crate::desk::{Ran, is_rate, items, near};
use crate::home::{BOOK, Home, blog, creature, refused};
use liza_domsters::{Creature, Filter, FusionMode, Goal, Order, Recipe, Stats, Synergy};
use serde_json::json;

const TRIALS: u32 = 2500;

fn recipe<'a>(one: &'a Creature, other: &'a Creature, stone: &str) -> Recipe<'a> {
    Recipe::new(&BOOK, [one, other], (!stone.is_empty()).then(|| BOOK.stone(stone).unwrap())).unwrap()
}

fn children(recipe: &Recipe, count: u32) -> Vec<Creature> {
    (0..count).map(|seed| recipe.child(&seed.to_string())).collect()
}

fn share(all: &[Creature], counts: impl Fn(&Creature) -> bool) -> serde_json::Value {
    json!(all.iter().filter(|it| counts(it)).count() as f64 / all.len() as f64)
}

fn flat(base: u32, rarity: &str, variant: Option<&str>) -> Creature {
    Creature { base: Stats::from_fn(|_| base), variant: variant.map(String::from), ..creature("blog", rarity, &[]) }
}

fn order(one: u32, other: u32) -> Order {
    Order { parents: [one, other], stone: None }
}

#[test]
fn the_mode_follows_from_the_parents_with_its_price_and_bonus() {
    use FusionMode::*;
    let rows = [
        ("common", "rare", None, Basic, 300, 115),
        ("uncommon", "uncommon", None, Basic, 300, 115),
        ("rare", "rare", None, Rarity, 2_000, 125),
        ("epic", "epic", None, Rarity, 5_000, 125),
        ("legendary", "legendary", None, Rarity, 10_000, 125),
        ("rare", "rare", Some("glitch"), Special, 3_000, 120),
    ];
    for (first, second, variant, mode, coins, base) in rows {
        let (one, other) = (flat(100, first, None), flat(100, second, variant));
        let recipe = recipe(&one, &other, "");
        assert_eq!((recipe.mode, recipe.coins(), recipe.child("").base.each()), (mode, coins, [base; 5]));
    }
    refused(Recipe::new(&BOOK, [&creature("news", "rare", &[]), &creature("shop", "epic", &[])], None), "no mode");
}

#[test]
fn only_a_rarity_fusion_upgrades_and_at_the_stated_odds() {
    for (rarity, variant, chance) in [
        ("rare", None, 0.25),
        ("epic", None, 0.3),
        ("legendary", None, 0.0),
        ("common", None, 0.0),
        ("rare", Some("prisma"), 0.0),
    ] {
        let parent = flat(50, rarity, variant);
        let (recipe, trials) = (recipe(&parent, &parent, ""), if chance > 0.0 { TRIALS } else { 100 });
        is_rate(&share(&children(&recipe, trials), |child| child.rarity != rarity), chance, trials);
        near(&json!(recipe.odds().rarities[0].chance), 1.0 - chance, 1e-12);
    }
}

#[test]
fn stats_lean_to_the_mean_and_perks_reroll_by_their_weights() {
    let perks = creature("blog", "common", &["link_click:legendary", "firewall", "malware"]).perks;
    let (slow, fast) = (Creature { perks, ..flat(40, "common", None) }, flat(120, "common", None));
    let recipe = recipe(&slow, &fast, "");
    let (all, odds) = (children(&recipe, TRIALS), recipe.odds());
    for stat in 0..5 {
        assert!(all.iter().all(|child| (46..=138).contains(&child.base.each()[stat])));
        // Three quarters of a triangle lie over the middle half of its base, where an even spread has a half.
        near(&share(&all, |child| (69..115).contains(&child.base.each()[stat])), 0.75, 0.04);
    }
    for (tier, chance) in [0.5, 0.25, 0.15, 0.08, 0.02].into_iter().enumerate() {
        let best = |child: &Creature| child.perks.iter().map(|perk| BOOK.tier(&perk.rarity).unwrap()).max();
        (0..3).for_each(|slot| {
            is_rate(&share(&all, |it| it.perks[slot].rarity == BOOK.rarities[tier].id), chance, TRIALS)
        });
        near(&json!(odds.perk_rarities[tier].chance), chance, 1e-12);
        is_rate(&share(&all, |child| best(child) == Some(tier)), odds.best_perk[tier].chance, TRIALS);
    }
    assert!(all.iter().all(|child| (odds.lowest.hp..=odds.highest.hp).contains(&BOOK.stats(child).hp)));
}

#[test]
fn ivs_are_the_better_parents_and_a_variant_needs_both_or_the_stone() {
    let with =
        |ivs: [u32; 5], variant| Creature { ivs: Stats::from_fn(|stat| ivs[stat]), ..flat(50, "common", variant) };
    let (plain, prisma) = (with([1, 20, 3, 30, 5], None), with([9, 2, 7, 4, 31], Some("prisma")));
    assert_eq!(recipe(&plain, &with([9, 2, 7, 4, 31], None), "").child("").ivs.each(), [9, 20, 7, 30, 31]);
    assert_eq!(recipe(&plain, &prisma, "").child("").ivs.each(), [11, 22, 9, 31, 31]);
    let glitch = with([0; 5], Some("glitch"));
    let found = [(&plain, ""), (&glitch, ""), (&prisma, ""), (&plain, "variant")];
    let found = found.map(|(mate, stone)| recipe(&prisma, mate, stone).child("").variant);
    assert_eq!(found, [None, None, prisma.variant.clone(), prisma.variant.clone()]);
}

#[test]
fn perks_go_by_rank_and_synergy_and_each_stone_bends_that() {
    let inherited = |one: &[&str], other: &[&str], stone| {
        let child = recipe(&creature("blog", "common", one), &creature("blog", "common", other), stone).child("");
        assert_eq!(child.taught, None);
        (child.perks.iter().map(|perk| perk.id.as_str()).collect::<Vec<_>>().join(" "), Synergy::of(&BOOK, &child))
    };
    // A Rare partner scores 3.9, above a Rare stranger and below an Epic one.
    let (one, other) =
        (["link_click:rare", "captcha:epic", "firewall:rare"], ["open_port", "link_click", "malware:uncommon"]);
    assert_eq!(inherited(&one, &other, ""), ("captcha link_click firewall".into(), None));
    assert_eq!(inherited(&one, &other, "synergy"), ("link_click open_port captcha".into(), Some(Synergy::Pair)));
    let by_stone = ["offense", "defense", "special", "sustain"].map(|stone| inherited(&one, &other, stone).0);
    assert_eq!(by_stone, ["link_click open_port", "firewall", "captcha malware", "firewall captcha link_click"]);
    assert_eq!(inherited(&["link_click", "open_port"], &["going_viral"], "").1, Some(Synergy::Triple));
    assert_eq!(inherited(&["checkout"], &["open_port"], "").1, None, "only one of them lists the other");

    let (slow, fast) = (flat(40, "common", None), flat(100, "common", None));
    assert!(children(&recipe(&slow, &fast, "speed"), 20).iter().all(|child| child.base.speed == 115));
    assert!(recipe(&slow, &fast, "variant").caution().unwrap().en.contains("changes nothing"));
    let stones: Vec<_> =
        BOOK.stones.iter().map(|stone| (stone.coins / 1000, BOOK.tier(&stone.rarity).unwrap())).collect();
    assert_eq!(stones, [(5, 2), (5, 2), (5, 2), (7, 3), (8, 3), (12, 3), (15, 4)]);
}

#[test]
fn generations_stop_at_five_add_five_percent_each_and_stay_legal() {
    let mut parent = creature("login", "legendary", &["firewall"]);
    for step in 1..=12 {
        parent = recipe(&parent, &parent, "").child(&step.to_string());
        assert_eq!((parent.generation, BOOK.check(&parent)), (step.min(5), Ok(())));
    }
    let hp = |generation| json!(BOOK.stats(&Creature { generation, ..flat(100_000, "common", None) }).hp);
    near(&hp(1), hp(0).as_f64().unwrap() * 1.05, 2.0);
    near(&hp(5), hp(0).as_f64().unwrap() * 1.25, 2.0);
}

#[test]
fn the_fourth_fusion_of_a_utc_day_costs_triple_and_a_changed_price_is_refused() {
    let home = Home::with(&vec![blog(); 10], json!({ "coins": 5000 }));
    let mut evening = home.player_at("2030-01-30T23:59:59Z", 0);
    let early = evening.preview(&order(9, 10)).unwrap();
    for (first, price) in [(1, 300), (3, 300), (5, 300), (7, 900)] {
        let preview = evening.preview(&order(first, first + 1)).unwrap();
        assert_eq!((preview.price, preview.day.done), (price, first / 2));
        evening.fuse(&order(first, first + 1), &preview.ticket).unwrap();
    }
    refused(evening.fuse(&order(9, 10), &early.ticket), "from 300 to 900");
    home.run("fuse 9 10 --preview").exits(0).says(&["4/3", "×3", "900 coins", "Gen 1"]);
    let (late, mut command) = (evening.preview(&order(9, 10)).unwrap(), home.command("fuse 9 10 --confirm"));
    command.arg(late.ticket).env("LIZA_NOW", "2030-01-30T19:00:00-05:00");
    Ran::of(command).refuses(&["from 900 to 300"]);
    let done = home.player_at("2030-01-31T00:00:00Z", 0).fuse(&order(9, 10), &early.ticket).unwrap();
    assert_eq!((done.coins, done.day.done), (5000 - 4 * 300 - 900, 1));
}

#[test]
fn a_preview_never_rolls_again_and_confirming_gives_it() {
    let parents = [creature("news", "rare", &["link_click", "malware"]), creature("shop", "rare", &["open_port"])];
    let home = Home::with(&parents, json!({ "coins": 2500, "ally": 2, "bag": { "stone_offense": 1 } }));
    let (before, preview) = (home.state(), home.json("fuse 1 2 --stone offense"));
    assert_eq!(home.json("fuse 2 1 --stone 'piedra de ataque'"), preview);
    home.typing("fuse 1 2 --stone offense", "n\n").exits(0).says(&[
        "★ Synergy",
        "0/3",
        "2,000 coins",
        "nothing was spent",
    ]);
    home.run("fuse 1 2").exits(0).says(&["Cancelled"]);
    assert_eq!(home.state(), before);

    home.typing("fuse 1 2 --stone offense --lang es", "Sí\r\n").exits(0).says(&["Fusión de rareza", "ha nacido"]);
    let (mut expected, after) = (preview["child"].clone(), home.state());
    (expected["id"], expected["team"]) = (json!(3), json!(0));
    assert_eq!(json!(home.player().collection(&Filter::default()).unwrap()), json!([expected]));
    assert_eq!(["coins", "bag", "ally"].map(|key| after["player"][key].clone()), [json!(500), json!({}), json!(null)]);
}

#[test]
fn a_fusion_that_cannot_be_says_why_and_costs_nothing() {
    let all = [blog(), blog(), Creature { generation: 1, ..blog() }, creature("shop", "common", &[])];
    let home = Home::with(&all, json!({ "coins": 299 }));
    let before = home.state();
    home.run("fuse 1 2 --yes").refuses(&["too few coins", "300", "299"]);
    home.run("fuse 1 3 --yes").refuses(&["one generation"]);
    home.run("fuse 1 1 --yes --lang es").refuses(&["los dos padres"]);
    home.run("fuse 1 2 --stone speed --yes").refuses(&["no Stone of Speed"]);
    refused(home.player().preview(&order(1, 4)), "same type");
    refused(home.player().preview(&order(1, 9)), "no creature #9");
    assert_eq!(home.state(), before);
    assert_eq!(items(&home.json("collection --mates 1")).iter().map(|it| &it["id"]).collect::<Vec<_>>(), [2]);
}

#[test]
fn a_plan_agrees_with_sums_done_on_paper() {
    let routes = |goal| {
        let plan = BOOK.plan(&goal).unwrap();
        plan.routes
            .iter()
            .map(|it| [it.choice_captures, it.fusions, it.coins, it.days].map(|it| it.mean))
            .collect::<Vec<_>>()
    };
    // 32 wild creatures make 31 fusions: all at 300, or 3 at 300 and 28 at 900.
    assert_eq!(routes(Goal::default()), [[0.0, 31.0, 9_300.0, 11.0], [0.0, 31.0, 26_100.0, 1.0]]);
    assert_eq!(routes(Goal { income: Some(500), ..Goal::default() })[0][3], 19.0);
    // With stones, only the variant's own line of 5 fusions is special: 26 × 300 + 5 × 18,000.
    let variant = routes(Goal { variant: true, ..Goal::default() });
    assert_eq!([variant[0], variant[2]], [[32.0, 31.0, 93_000.0, 11.0], [1.0, 31.0, 97_800.0, 11.0]]);
    // Each try at Epic works one time in four, so the tries are geometric: mean 4, deviation 3.5.
    let [_, fusions, coins, _] = routes(Goal { rarity: Some("Épico".into()), ..Goal::default() })[0];
    near(&json!(fusions), 4.0, 0.22);
    near(&json!(coins), fusions * 2000.0, 1e-6);
    refused(BOOK.plan(&Goal { generation: Some(6), ..Goal::default() }), "from 1 to 5");
}
