//! Reads a file of venues, and says on which line a mistake is.

use super::{Rival, Venue, VenueKind, WEEKDAYS};
use crate::book::check_name;
use crate::{Book, Entry};
use jiff::civil::Date;
use liza_lang::{Diagnostic, Text, text};
use liza_rules::fold;
use liza_rules::tree::Node;

/// Also what a file without `format` is in.
const FORMAT: usize = 1;
const MAX_VENUES: usize = 1000;
const MAX_PRIZE: usize = 1_000_000;

type Read<T> = Result<T, Diagnostic>;

pub(super) fn venues(book: &Book, kind: VenueKind, root: &Node) -> Read<Vec<Venue>> {
    if let Some(node) = root.get("format").filter(|node| node.whole(1..=FORMAT).is_err()) {
        let found = node.number()?;
        let message = text!(
            "this file is in format {found}, and this version of Liza reads format {FORMAT}",
            "este archivo usa el formato {found}, y esta versión de Liza lee el formato {FORMAT}"
        );
        return Err(Diagnostic::at(node.span, message));
    }
    root.allow(&["format", kind.section()])?;
    if let Some((_, node)) = root.entries(kind.section())?.nth(MAX_VENUES) {
        let message =
            text!("a file has a limit of {MAX_VENUES} of these", "un archivo tiene un límite de {MAX_VENUES}");
        return Err(Diagnostic::at(node.key, message));
    }
    root.entries(kind.section())?.map(|(id, node)| venue(book, kind, id, node)).collect()
}

fn venue(book: &Book, kind: VenueKind, id: &str, node: &Node) -> Read<Venue> {
    let own: &[&str] = match kind {
        VenueKind::Arena => &["combat_mode", "foes"],
        VenueKind::Boss => &["foe", "escort"],
        VenueKind::Event => &["combat_mode", "foes", "from", "until", "weekdays"],
    };
    node.allow(&[&["name", "description", "mastery", "coins"], own].concat())?;
    if id.is_empty() || fold(id) != id {
        let message = text!(
            "an id has only the letters a to z, digits and `_`",
            "un id solo lleva letras de la a a la z, cifras y `_`"
        );
        return Err(Diagnostic::at(node.key, message));
    }
    let (from, until) = (node.read("from", date)?, node.read("until", date)?);
    if from.zip(until).is_some_and(|(from, until)| until < from) {
        return Err(Diagnostic::at(
            node.need("until")?.span,
            text!("`until` is before `from`", "`until` es anterior a `from`"),
        ));
    }
    Ok(Venue {
        id: id.into(),
        name: node.read("name", Node::text)?.unwrap_or_else(|| Text::same(id)),
        description: node.read("description", Node::text)?,
        mastery: whole(node, "mastery", 1, book.economy.max_mastery as usize)?.unwrap_or(1),
        coins: whole(node, "coins", 0, MAX_PRIZE)?.unwrap_or(0),
        foes: foes(kind, node)?.into_iter().map(|foe| rival(book, foe)).collect::<Read<_>>()?,
        from,
        until,
        weekdays: node.list("weekdays").iter().map(weekday).collect::<Read<_>>()?,
    })
}

fn foes(kind: VenueKind, node: &Node) -> Read<Vec<&Node>> {
    if kind == VenueKind::Boss {
        return Ok([node.need("foe")?].into_iter().chain(node.given("escort")).collect());
    }
    let size = node.read("combat_mode", |mode| mode.choice(&[("1v1", 1), ("2v2", 2)]))?.unwrap_or(1);
    let foes = node.need("foes")?;
    let found = foes.items().len();
    if found != size {
        let message = text!(
            "`combat_mode = \"{size}v{size}\"` needs {size} in `foes`, not {found}",
            "`combat_mode = \"{size}v{size}\"` necesita {size} en `foes`, no {found}"
        );
        return Err(Diagnostic::at(foes.key, message));
    }
    Ok(foes.items().iter().collect())
}

fn rival(book: &Book, node: &Node) -> Read<Rival> {
    node.allow(&["name", "type", "rarity", "variant", "level", "generation", "perks"])?;
    let name = node.need("name")?;
    check_name(name.string()?).map_err(|cause| Diagnostic::at(name.span, cause.message().clone()))?;
    let (mut perks, slots) = (Vec::new(), book.economy.fusion.inherited_perks + 1);
    for perk in node.list("perks") {
        let id = id_in(&book.perks, perk)?;
        if perks.contains(&id) || perks.len() == slots {
            let message = text!(
                "a creature has up to {slots} perks, each once",
                "una criatura tiene hasta {slots} perks, sin repetirlos"
            );
            return Err(Diagnostic::at(perk.span, message));
        }
        perks.push(id);
    }
    Ok(Rival {
        name: name.string()?.into(),
        page_type: id_in(&book.types, node.need("type")?)?,
        rarity: node.read("rarity", |it| id_in(&book.rarities, it))?.unwrap_or_else(|| book.rarities[0].id.clone()),
        variant: node.read("variant", |it| id_in(&book.variants, it))?,
        level: whole(node, "level", 1, book.max_level as usize)?,
        generation: whole(node, "generation", 0, book.max_generation as usize)?.unwrap_or(0),
        perks,
    })
}

fn id_in(all: &[impl Entry], node: &Node) -> Read<String> {
    Ok(Entry::find(all, node.string()?, Some(node.span))?.id().into())
}

fn whole(node: &Node, key: &str, low: usize, high: usize) -> Read<Option<u32>> {
    node.read(key, |it| Ok(it.whole(low..=high)? as u32))
}

fn date(node: &Node) -> Read<Date> {
    // With a time it would parse too, and the time would be dropped unseen.
    let day = node.string().ok().filter(|it| it.len() == "2030-01-31".len()).and_then(|it| it.parse().ok());
    let message = || text!("expected a day, written as 2030-01-31", "se esperaba un día, escrito como 2030-01-31");
    day.ok_or_else(|| Diagnostic::at(node.span, message()))
}

fn weekday(node: &Node) -> Read<String> {
    let (typed, known) = (node.string()?, WEEKDAYS.map(|(day, _)| day));
    let day = WEEKDAYS.iter().find(|(en, es)| [fold(en), fold(es)].contains(&fold(typed)));
    day.map(|(day, _)| day.to_string())
        .ok_or_else(|| Diagnostic::unknown(node.span, &text!("weekday", "el día"), typed, known))
}
