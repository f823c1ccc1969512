//! What the creature is like.

use super::{BOOK, creature, scan};
use crate::desk::is_rate;
use liza_domsters::Creature;
use liza_domsters::portrait::portrait;
use liza_domsters::scan::explore;
use std::collections::BTreeSet;

#[test]
fn rarities_and_variants_come_at_their_stated_odds() {
    const PAGES: u32 = 3000;
    let all: Vec<Creature> = (0..PAGES).map(|page| creature(format!("<p>Page {page}"))).collect();
    let share = |has: &dyn Fn(&Creature) -> bool| all.iter().filter(|it| has(it)).count() as f64 / f64::from(PAGES);
    for (rarity, chance) in [("common", 0.65), ("uncommon", 0.22), ("rare", 0.09), ("epic", 0.03), ("legendary", 0.01)]
    {
        is_rate(&share(&|it| it.rarity == rarity).into(), chance, PAGES);
    }
    is_rate(&share(&|it| it.variant.is_some()).into(), 0.03, PAGES);
    assert_eq!(all.iter().flat_map(|it| &it.variant).collect::<BTreeSet<_>>().len(), 3);
    assert_eq!(all.iter().map(|it| it.ivs.luck).collect::<BTreeSet<_>>(), (0..=BOOK.max_iv).collect());
    assert!(all.iter().all(|it| !BOOK.perk(&it.perks[0].id).unwrap().passive));
}

#[test]
fn rich_markup_rolls_rarity_twice() {
    let tags: String = (0..40).map(|kind| format!("<x-{kind}>")).collect();
    let common = (0..300).filter(|page| creature(format!("{tags}{page}")).rarity == "common").count();
    is_rate(&(common as f64 / 300.0).into(), 0.65 * 0.65, 300);
}

#[test]
fn links_give_speed_at_the_cost_of_the_rest_and_it_says_so() {
    let scan = scan("<a>x</a>".repeat(300));
    let (base, usual) = (scan.creature.base, BOOK.page_type("blog").unwrap().base);
    assert!(base.speed > usual.speed && base.hp < usual.hp, "{base:?}");
    let reason = &scan.reasons.iter().find(|reason| reason.about == "speed").unwrap().text;
    assert_eq!((&*reason.en, &*reason.es), ("300 links: +speed", "300 enlaces: +velocidad"));
    BOOK.check(&scan.creature).unwrap();
}

#[test]
fn the_level_grows_with_the_page() {
    assert_eq!([1, 100, 1000, 20_000].map(|elements| creature("<br>".repeat(elements)).level), [1, 6, 23, 100]);
}

#[test]
fn exploring_gives_a_legal_creature_of_the_type_and_level_asked_for() {
    for page_type in &BOOK.types {
        for (seed, level) in (0..).zip([1, 1, 1, 2, 3, 4, 5, 6, 9, 15, 40]) {
            let page = explore(seed, level, Some(&page_type.id));
            let found = creature(&page);
            assert_eq!((&found.page_type, found.level), (&page_type.id, level), "{page}");
            assert_eq!(found.perks.len(), 1 + usize::from(level >= 5) + usize::from(level >= 15));
            assert!(found.title.is_some());
            BOOK.check(&found).unwrap();
        }
    }
    assert_eq!(creature(explore(1, 100, None)).level, 100);
    let types: BTreeSet<_> = (0..80).map(|seed| creature(explore(seed, 5, None)).page_type).collect();
    assert_eq!(types.len(), BOOK.types.len());
}

#[test]
fn everything_that_a_portrait_shows_changes_it() {
    let plain = Creature { rarity: "common".into(), variant: None, ..creature("<p>A page") };
    let mut all = vec![Creature { generation: 2, ..plain.clone() }];
    all.extend(BOOK.types.iter().map(|it| Creature { page_type: it.id.clone(), ..plain.clone() }));
    all.extend(BOOK.rarities[1..].iter().map(|it| Creature { rarity: it.id.clone(), ..plain.clone() }));
    all.extend(BOOK.variants.iter().map(|it| Creature { variant: Some(it.id.clone()), ..plain.clone() }));
    all.extend((0..50).map(|looks| Creature { looks, ..plain.clone() }));
    assert_eq!(all.iter().map(portrait).collect::<BTreeSet<_>>().len(), all.len());
}

#[test]
fn a_name_stays_text_in_a_portrait() {
    let picture = portrait(&Creature { name: "</title><script>&\u{1b}".into(), ..creature("<p>A page") });
    assert!(picture.contains("<title>&lt;/title&gt;&lt;script&gt;&amp;</title>"), "{picture}");
}
