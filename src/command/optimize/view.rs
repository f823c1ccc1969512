//! A search's answer, for a person.

use crate::command::arguments::Given;
use crate::command::document::{Cell, Document, Scale, Table};
use crate::command::numbers::{count, counted, fights, figure, percent, points};
use crate::command::page::{Tone, Words};
use crate::command::question::{self, tone};
use clap::ArgMatches;
use liza_lab::Stop;
use liza_lab::optimize::{Build, Change, Held, Method, Optimum};
use liza_lab::study::Verdict;
use liza_lang::{Language, Names, Text, text};

/// `written` is the file that holds the best loadout.
pub(super) fn optimum(optimum: &Optimum, given: &ArgMatches, written: Option<&str>, language: Language) -> Document {
    let Optimum { summary, unit_name, best, .. } = optimum;
    let scenario = &summary.name;
    let title = text!("{scenario}: a loadout for {unit_name}", "{scenario}: una combinación para {unit_name}");
    let mut document = question::opening(title, given, summary);
    if best.rate.fights > best.rate.faults {
        document.verdict(verdict(optimum));
        loadout(&mut document, best);
        if optimum.swaps.is_empty() { finalists(&mut document, optimum) } else { swaps(&mut document, optimum) }
    }
    if !optimum.unusable.is_empty() {
        document.heading(text!("Owned, but refused by the rules", "Lo tienes, pero las reglas lo rechazan"));
        optimum.unusable.iter().for_each(|it| document.text(Tone::Caution.of(held(&it.held)) + ": " + &it.reason));
    }
    question::caveats(&mut document, given, summary, &[given.word("scenario")], language);
    if summary.stopped == Stop::Complete {
        document.note(text!(
            "Margin is the share of vital pools that the side has left at the end, less its opponents'.",
            "El margen es la parte de las reservas vitales que le queda al bando al final, menos la de sus rivales."
        ));
        document.indented(0, Tone::Faint.of(method(optimum)));
    }
    if best.fresh && (written.is_some() || !best.set.is_empty()) {
        document.note(text!("Its fights, and what they assume:", "Sus combates, y lo que suponen:"));
        document.command(sim_command(given, written, &best.set));
    }
    document.data(data(optimum));
    document
}

fn verdict(Optimum { best, baseline, loadouts, .. }: &Optimum) -> Text {
    let [new, old] = [best, baseline].map(|build| percent(build.rate.win_rate, 1));
    match best.gain {
        _ if !best.fresh && best.changes.is_empty() => text!(
            "So far nothing has clearly beaten what it has, which won {old}. Nothing was measured again.",
            "Por ahora nada supera con claridad lo que lleva, que ganó el {old}. No se volvió a medir nada.",
            old = old
        ),
        _ if !best.fresh => text!(
            "The best so far won {new} in the search, and the present loadout {old}. It was not measured again, so \
             that figure flatters it.",
            "La mejor hasta ahora ganó el {new} en la búsqueda, y la actual el {old}. No se volvió a medir, así que \
             esa cifra la favorece.",
            new = new,
            old = old
        ),
        _ if *loadouts == 1 => text!(
            "There is no other loadout to try. This one wins {old}.",
            "No hay otra combinación que probar. Esta gana el {old}.",
            old = old
        ),
        _ if best.changes.is_empty() => text!(
            "Keep what it has, which wins {old}: nothing that was tried is clearly better.",
            "Deja lo que lleva, que gana el {old}: nada de lo probado es claramente mejor.",
            old = old
        ),
        Some(gain) if gain.verdict == Verdict::Better => text!(
            "The best loadout wins {new}, up from {old}: {delta} points (95% interval {low} to {high}).",
            "La mejor combinación gana el {new}, frente al {old}: {delta} puntos (intervalo del 95 %: {low} a {high}).",
            new = new,
            old = old,
            delta = points(gain.delta, 1),
            low = points(gain.low, 1),
            high = points(gain.high, 1)
        ),
        Some(gain) if gain.gained + gain.lost == 0 => text!(
            "A tie: both this loadout and the present one win {new}. This one ends its fights better off.",
            "Empate: esta combinación y la actual ganan el {new}. Esta acaba los combates en mejor estado.",
            new = new
        ),
        _ => text!(
            "A tie: this loadout wins {new} and the present one {old}, which is within the noise.",
            "Empate: esta combinación gana el {new} y la actual el {old}, una diferencia dentro del ruido.",
            new = new,
            old = old
        ),
    }
}

/// A line for each group of slots, with what is new marked.
fn loadout(document: &mut Document, build: &Build) {
    document.gap();
    let kinds = [(&build.abilities, text!("Abilities", "Habilidades")), (&build.equip, text!("Equipment", "Equipo"))];
    for (slots, kind) in kinds {
        let mut groups: Names<Vec<Words>> = Names::new();
        for slot in slots {
            let is_new = build.changes.iter().any(|it| it.added.as_ref() == Some(slot) && it.added != it.removed);
            let words = if is_new { Tone::Good.of(held(slot)) } else { held(slot) };
            groups.entry(slot.group.clone().unwrap_or_default()).or_default().push(words);
        }
        for (name, slots) in groups {
            let name = if name.is_empty() { kind.clone() } else { Text::same(name) };
            document.text(Tone::Strong.of(name) + ": " + Words::join(slots, ", "));
        }
    }
    if !build.changes.is_empty() {
        document.heading(text!("To change", "Qué cambiar"));
        build.changes.iter().for_each(|it| document.text(change(it)));
    }
}

fn held(held: &Held) -> Words {
    let values = held.values.iter().map(|(name, value)| Words::from(name) + " " + figure(value, false));
    let values = Words::join(values, ", ");
    if values.is_empty() { (&held.name).into() } else { Words::from(&held.name) + " (" + values + ")" }
}

fn change(change: &Change) -> Words {
    let place = change.position.map(|slot| text!(" in slot {slot}", " en el hueco {slot}")).unwrap_or_default();
    match (&change.removed, &change.added) {
        (Some(old), Some(new)) if old != new => held(old) + " → " + held(new) + place,
        (Some(_), Some(moved)) => Words::from(text!("put ", "pon ")) + &moved.name + place,
        (None, Some(new)) => Words::from(text!("add ", "añade ")) + held(new) + place,
        (Some(old), None) => Words::from(text!("remove ", "quita ")) + held(old),
        (None, None) => Words::default(),
    }
}

fn changes(build: &Build) -> Words {
    match &build.changes[..] {
        [] => text!("none: as it is", "ninguno: como está").into(),
        all => Words::join(all.iter().map(change), "; "),
    }
}

/// Against the best, as CSV names it and as a person reads it.
fn standing(build: &Build, optimum: &Optimum) -> (&'static str, Words) {
    match build {
        Build { fresh: false, .. } if *build == optimum.best => {
            ("best", Tone::Good.of(text!("best so far", "la mejor hasta ahora")))
        }
        _ if *build == optimum.best => ("best", Tone::Good.of(text!("best", "la mejor"))),
        Build { tied: true, .. } => ("tied", text!("tied with the best", "empata con la mejor").into()),
        Build { fresh: true, .. } => ("behind", Tone::Faint.of(text!("behind the best", "detrás de la mejor"))),
        _ => ("", Words::default()),
    }
}

fn gain(build: &Build) -> Cell {
    let Some(gain) = build.gain.filter(|_| !build.changes.is_empty()) else { return Cell::empty() };
    Cell::estimate(Scale::Points, gain.delta, gain.low, gain.high).tone(tone(gain.verdict))
}

fn finalists(document: &mut Document, optimum: &Optimum) {
    if optimum.finalists.is_empty() {
        return;
    }
    let fresh = text!(
        "on fresh dice, {each} each",
        "con dados nuevos, {each} cada una",
        each = fights(optimum.best.rate.fights)
    );
    document.section(text!("Finalists", "Finalistas"), if optimum.best.fresh { fresh } else { Text::default() });
    let mut table = Table::new([
        ("loadout", Text::default()),
        ("win_rate", text!("Wins", "Gana")),
        ("margin", text!("Margin", "Margen")),
        ("standing", Text::default()),
    ]);
    let numbered =
        (1..).zip(&optimum.finalists).map(|(number, build): (u32, _)| (Text::same(number.to_string()), build));
    for (label, build) in numbered.clone().chain([(text!("As it is", "Como está"), &optimum.baseline)]) {
        let rate = Cell::bar(Scale::Rate, build.rate.win_rate, build.rate.low, build.rate.high);
        table.row([Cell::text(label), rate, Cell::points(build.margin), Cell::text(standing(build, optimum).1)]);
    }
    document.table(table);
    document.gap();
    for (label, build) in numbered.filter(|(_, build)| **build != optimum.best) {
        document.text(Tone::Strong.of(label) + ": " + beside(build, &optimum.best, optimum.ordered));
    }
}

/// How a finalist differs from the best.
fn beside(build: &Build, best: &Build, is_ordered: bool) -> Words {
    let only = |one: &Build, other: &Build| {
        let mut others: Vec<_> = other.abilities.iter().chain(&other.equip).collect();
        let is_own = |slot: &&Held| others.iter().position(|it| it == slot).map(|at| others.remove(at)).is_none();
        Words::join(one.abilities.iter().chain(&one.equip).filter(is_own).map(held), ", ")
    };
    let things = match (only(build, best), only(best, build)) {
        (new, old) if new.is_empty() && old.is_empty() => None,
        (new, old) if new.is_empty() => Some(Words::from(text!("the best without ", "la mejor sin ")) + old),
        (new, old) if old.is_empty() => Some(Words::from(text!("the best with ", "la mejor con ")) + new),
        (new, old) => Some(new + text!(" instead of ", " en vez de ") + old),
    };
    let is_moved =
        |(at, slot): (usize, &Held)| best.abilities.iter().position(|it| it == slot).is_some_and(|it| it != at);
    let is_reordered = is_ordered && build.abilities.iter().enumerate().any(is_moved);
    let names = Words::join(build.abilities.iter().map(|slot| &slot.name), ", ");
    let order = is_reordered.then(|| Words::from(text!("in the order ", "en el orden ")) + names);
    Words::join(things.into_iter().chain(order), "; ")
}

fn swaps(document: &mut Document, optimum: &Optimum) {
    let aside = text!("gains in points of win rate", "mejoras en puntos de tasa de victoria");
    document.section(text!("Every single change", "Todos los cambios sueltos"), aside);
    let mut table = Table::new([
        ("change", text!("Change", "Cambio")),
        ("delta", text!("Gain", "Mejora")),
        ("margin", text!("Margin", "Margen")),
        ("fights", text!("Fights", "Combates")),
        ("standing", Text::default()),
    ]);
    let (idle, telling): (Vec<_>, Vec<_>) = optimum.swaps.iter().partition(|build| build.idle);
    for build in [&optimum.baseline].into_iter().chain(telling) {
        let standing = Cell::text(standing(build, optimum).1);
        let margin = Cell::points(build.margin);
        table.row([Cell::text(changes(build)), gain(build), margin, Cell::count(build.rate.fights), standing]);
    }
    table.decimals = Some(1);
    document.table(table);
    if let Some(fewest) = idle.iter().map(|build| build.rate.fights).min() {
        let title = text!(
            "Altered no fight ({fewest} or more each): ",
            "No alteraron ningún combate ({fewest} o más cada uno): ",
            fewest = count(fewest)
        );
        document.gap();
        document.text(Tone::Faint.of(title) + Words::join(idle.into_iter().map(changes), "; "));
    }
}

fn method(optimum: &Optimum) -> Text {
    let loadouts =
        counted(optimum.loadouts as u64, text!("loadout", "combinación"), text!("loadouts", "combinaciones"));
    let cost = text!(
        "{loadouts} in {used}; playing each in full would take {full}.",
        "{loadouts} en {used}; jugarlas todas a fondo costaría {full}.",
        loadouts = loadouts,
        used = fights(optimum.summary.fights),
        full = count(optimum.fights_in_full)
    );
    match optimum.method {
        Method::Listed => {
            text!("All that is allowed was raced: {cost}", "Compitió todo lo permitido: {cost}", cost = cost)
        }
        Method::Local => text!(
            "There are too many loadouts to list, so a better one may exist; --candidates looks further. Tried: {cost}",
            "Hay demasiadas combinaciones para listarlas, así que puede haber otra mejor; --candidates amplía la \
             búsqueda. Probadas: {cost}",
            cost = cost
        ),
    }
}

fn sim_command(given: &ArgMatches, written: Option<&str>, assignments: &[String]) -> String {
    let mut words = vec!["liza", "sim", written.unwrap_or(given.word("scenario"))];
    let assignments = given.words("set").chain(assignments.iter().map(String::as_str));
    words.extend(assignments.filter(|_| written.is_none()).flat_map(|assignment| ["--set", assignment]));
    shlex::try_join(words).unwrap_or_default()
}

fn data(optimum: &Optimum) -> Table {
    let ids =
        ["changes", "abilities", "equip", "set", "win_rate", "delta", "margin", "fights", "fresh", "idle", "standing"];
    let mut table = Table::untitled(ids);
    let listed = if optimum.swaps.is_empty() { &optimum.finalists } else { &optimum.swaps };
    for build in listed.iter().chain([&optimum.baseline]) {
        let slots = |slots: &[Held]| Cell::text(Words::join(slots.iter().map(|slot| &slot.id), ", "));
        table.row([
            Cell::text(changes(build)),
            slots(&build.abilities),
            slots(&build.equip),
            Cell::text(build.set.join("; ")),
            Cell::estimate(Scale::Rate, build.rate.win_rate, build.rate.low, build.rate.high),
            gain(build),
            Cell::points(build.margin),
            Cell::count(build.rate.fights),
            Cell::flag(build.fresh),
            Cell::flag(build.idle),
            Cell::text(standing(build, optimum).0),
        ]);
    }
    table
}
