//! A creature, on a card of its own or as a row of a list.

use crate::command::Page;
use crate::command::numbers::{count, counted};
use crate::command::page::{Tone, Words, gauge};
use liza_domsters::{Book, Card, Creature, Entry, Named, Perk, Synergy};
use liza_lang::{Text, text};

pub(super) fn coins(number: u32) -> Text {
    counted(number.into(), text!("coin", "moneda"), text!("coins", "monedas"))
}

pub(super) fn rarity(book: &Book, id: &str) -> Words {
    let tones = [Tone::Plain, Tone::Good, Tone::Side(0), Tone::Side(1), Tone::Caution];
    tones[book.tier(id).unwrap_or(0).min(tones.len() - 1)].of(Entry::name_in(&book.rarities, id))
}

pub(super) fn synergy(synergy: Synergy) -> Words {
    Tone::Caution.of(match synergy {
        Synergy::Pair => text!("★ Synergy", "★ Sinergia"),
        Synergy::Triple => text!("★ Triple synergy", "★ Sinergia triple"),
    })
}

/// With its number, if it has one.
pub(super) fn name(card: &Card) -> Words {
    let name = Tone::Strong.of(&card.creature.name);
    if card.id == 0 { name } else { Tone::Faint.of(format!("#{} ", card.id)) + name }
}

fn variant(book: &Book, creature: &Creature) -> Option<Words> {
    creature.variant.as_ref().map(|id| Tone::Caution.of(Entry::name_in(&book.variants, id)))
}

pub(super) fn headline(book: &Book, card: &Card) -> Words {
    let (creature, Creature { level, generation, .. }) = (&card.creature, &card.creature);
    let kind = Entry::name_in(&book.types, &creature.page_type);
    let parts =
        [name(card), text!("level {level}", "nivel {level}").into(), kind.into(), rarity(book, &creature.rarity)];
    let badge = (card.id > 0 || *generation > 0).then(|| format!("Gen {generation}").into());
    Words::join(parts.into_iter().chain(variant(book, creature)).chain(badge), " · ")
}

pub(super) fn show(book: &Book, card: &Card, page: &mut Page) {
    let creature = &card.creature;
    page.gap();
    page.line(headline(book, card));
    creature.title.iter().for_each(|title| page.paragraph(0, 0, Tone::Faint.of(title)));
    let stat = |(stat, named): (usize, &Named)| {
        let iv = creature.ivs.each()[stat];
        let gauge = gauge(f64::from(iv) / f64::from(book.max_iv.max(1)), 10, Tone::Good);
        vec![
            (&named.name).into(),
            card.stats.each()[stat].to_string().into(),
            gauge + Tone::Faint.of(format!(" IV {iv}")),
        ]
    };
    let exp = card.exp_needed.filter(|_| card.id > 0).map(|needed| {
        let gauge = gauge(creature.exp as f64 / needed as f64, 10, Tone::Side(0));
        vec!["EXP".into(), count(creature.exp).into(), gauge + Tone::Faint.of(Words::from(" / ") + count(needed))]
    });
    page.gap();
    page.table("lrl", book.stat_names.iter().enumerate().map(stat).chain(exp));

    page.gap();
    page.line(Words::join([Tone::Strong.of("Perks")].into_iter().chain(card.synergy.map(synergy)), "  "));
    let perk = |perk: &Perk| {
        let kind = book.perk(&perk.id).ok()?;
        let taught =
            if creature.taught.as_ref() == Some(perk) { text!(" (Scroll)", " (pergamino)") } else { Text::default() };
        let name = Words::from(&kind.name) + Tone::Faint.of(taught);
        Some(vec![name, rarity(book, &perk.rarity), kind.description.clone().unwrap_or_default().into()])
    };
    match creature.all_perks().count() {
        0 => page.paragraph(1, 0, text!("None", "Ninguno")),
        _ => page.table("llw", creature.all_perks().filter_map(perk)),
    }
}

/// Each card after the number that it goes by. [`Page::table`] would be slow for thousands of rows.
pub(super) fn list<'a>(book: &Book, cards: impl Iterator<Item = (usize, &'a Card)>, page: &mut Page) {
    const TEXT_COLUMNS: std::ops::Range<usize> = 1..4;
    const LEAST_COLUMNS: usize = 6;
    let titles = [
        Text::same("#"),
        text!("Name", "Nombre"),
        text!("Type", "Tipo"),
        text!("Rarity", "Rareza"),
        text!("Level", "Nivel"),
        Text::same("Gen"),
    ];
    let short =
        |stat: &Named| Text { en: stat.id.to_uppercase(), es: stat.name.es.to_uppercase().chars().take(3).collect() };
    let titles = titles.into_iter().chain(book.stat_names.iter().map(short)).map(|title| Tone::Faint.of(title));
    let row = |(number, card): (usize, &Card)| {
        let creature = &card.creature;
        let place =
            card.team.map(|place| if place == 0 { text!("(lead)", "(líder)") } else { text!("(ally)", "(aliado)") });
        let name = [Words::from(&creature.name)].into_iter().chain(card.synergy.map(|_| Tone::Caution.of("★")));
        let words = [
            number.to_string().into(),
            Words::join(name.chain(place.map(|place| Tone::Good.of(place))), " "),
            Entry::name_in(&book.types, &creature.page_type).into(),
            Words::join([rarity(book, &creature.rarity)].into_iter().chain(variant(book, creature)), " "),
        ];
        let figures = [creature.level, creature.generation].into_iter().chain(card.stats.each());
        words.into_iter().chain(figures.map(|figure| figure.to_string().into())).collect()
    };
    let rows: Vec<Vec<Words>> = std::iter::once(titles.collect()).chain(cards.map(row)).collect();
    let sizes: Vec<Vec<usize>> = rows.iter().map(|row| row.iter().map(|cell| page.measure(cell)).collect()).collect();
    let widest = |column| sizes.iter().map(|row: &Vec<usize>| row[column]).max().unwrap_or(0);
    let widths: Vec<_> = (0..sizes[0].len()).map(widest).collect();
    // A narrow terminal gets smaller gaps, and then loses stats from the right.
    let span = |columns: usize, gap: usize| widths[..columns].iter().map(|width| width + gap).sum::<usize>();
    let gap = if span(widths.len(), 2) <= page.width() { 2 } else { 1 };
    let shown = (LEAST_COLUMNS..=widths.len()).rfind(|it| span(*it, gap) <= page.width()).unwrap_or(LEAST_COLUMNS);
    for (row, sizes) in rows.into_iter().zip(&sizes) {
        let (mut line, mut owed) = (Words::default(), 0);
        for (column, cell) in row.into_iter().enumerate().take(shown) {
            let (spare, is_text) = (widths[column] - sizes[column], TEXT_COLUMNS.contains(&column));
            line = line + " ".repeat(gap + owed + if is_text { 0 } else { spare }) + cell;
            owed = if is_text { spare } else { 0 };
        }
        page.line(line);
    }
}

pub(super) fn list_kept(book: &Book, cards: &[Card], page: &mut Page) {
    list(book, cards.iter().map(|card| (card.id as usize, card)), page);
}
