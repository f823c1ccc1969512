//! The matchups that a patch moved, and the gate's verdict.

use crate::command::document::{Cell, Document, Scale, Table};
use crate::command::numbers::{count, fixed, points, trimmed};
use crate::command::page::{Tone, Words};
use liza_lab::Stop;
use liza_lab::balance::{Gate, Patch, Run, Shift};
use liza_lang::{Names, Text, text};

const MOST_SHOWN: usize = 40;

fn has_moved(shift: &&Shift) -> bool {
    shift.at_least > 0.0
}

fn number(of: usize) -> Text {
    count(of as u64)
}

pub(super) fn verdicts(document: &mut Document, patch: &Patch) {
    let (moved, all) = (number(patch.matchups.iter().filter(has_moved).count()), number(patch.matchups.len()));
    let is_untouched = patch.matchups.iter().all(|it| it.difference.gained + it.difference.lost == 0);
    document.verdict(match patch.matchups.first() {
        None => text!(
            "No matchup was played under both rulesets.",
            "No se jugó ningún enfrentamiento con ambos reglamentos."
        ),
        _ if is_untouched && patch.changes.iter().all(|it| it.wording) => text!(
            "Nothing that a fight reads has changed, and every matchup moved by exactly 0.",
            "No ha cambiado nada que influya en un combate, y cada enfrentamiento se movió exactamente 0."
        ),
        _ if is_untouched => text!("No fight ended differently.", "Ningún combate terminó de otra forma."),
        Some(most) if has_moved(&most) => text!(
            "Matchups that moved: {moved} of {all}. The most: {name}, {delta} points for {side}.",
            "Enfrentamientos que se movieron: {moved} de {all}. El que más: {name}, {delta} puntos para {side}.",
            moved = moved,
            all = all,
            name = Text::same(&most.name),
            delta = points(most.difference.delta, 1),
            side = Text::same(&most.side_name)
        ),
        _ => text!("No matchup moved by more than the noise.", "Ningún enfrentamiento se movió más que el ruido."),
    });
    patch.gate.iter().for_each(|it| gate(document, it, &patch.run));
}

fn gate(document: &mut Document, gate: &Gate, run: &Run) {
    let limit = trimmed(gate.limit * 100.0, 4);
    let over = text!(
        " Matchups that surely moved by more than {limit} points: {over}.",
        " Enfrentamientos que con certeza se movieron más de {limit} puntos: {over}.",
        limit = limit,
        over = number(gate.over)
    );
    let broken =
        text!(" No longer playable: {broken}.", " Ya no se pueden jugar: {broken}.", broken = number(gate.broken));
    let undecided = text!(
        " Too close to call: {undecided}; more fights (`-n`) narrow that down.",
        " Dudosos: {undecided}; con más combates (`-n`) se aclaran.",
        undecided = number(gate.undecided)
    );
    let faults =
        text!(" Fights that faulted: {faults}.", " Combates que fallaron: {faults}.", faults = count(run.faults));
    let is_whole = run.stopped != Stop::Interrupted;
    let outcome = match gate.passed {
        _ if !is_whole => Tone::Caution.of(text!(
            "The gate is not decided: not every fight was played.",
            "El control queda sin decidir: no se jugaron todos los combates."
        )),
        true => Tone::Good.of(text!("The gate passes.", "El control se supera.")),
        false => Tone::Bad.of(text!("The gate fails.", "El control no se supera.")),
    };
    let details = [
        (is_whole || gate.over > 0).then_some(over),
        (gate.broken > 0).then_some(broken),
        (run.faults > 0).then_some(faults),
        (is_whole && gate.undecided > 0).then_some(undecided),
    ];
    document.verdict(outcome + Words::join(details.into_iter().flatten(), ""));
}

pub(super) fn describe(document: &mut Document, patch: &Patch) {
    let in_points = || text!("win rate, and its change in points", "tasa de victoria y su cambio en puntos");
    let (moved, still): (Vec<&Shift>, Vec<_>) = patch.matchups.iter().partition(has_moved);
    let presets: Vec<_> = patch.presets.iter().filter(has_moved).collect();
    if patch.presets.len() > 2 && !presets.is_empty() {
        document.section(
            text!("Presets that moved, against all the others", "Plantillas que se movieron, contra todas las demás"),
            in_points(),
        );
        document.table(table(&presets, |it| Words::from(&it.name)));
    }
    if !moved.is_empty() {
        let limit = patch.gate.as_ref().map_or(f64::INFINITY, |gate| gate.limit);
        let name = |it: &Shift| {
            let name = Words::from(if it.is_scenario { &it.id } else { &it.name });
            if it.at_least > limit { Tone::Bad.of(name + "\u{a0}!") } else { name }
        };
        let mut table = table(&moved[..moved.len().min(MOST_SHOWN)], name);
        table.insert(1, ("side", text!("Wins of", "Victorias de")), moved.iter().map(|it| Cell::text(&it.side_name)));
        document.section(text!("Matchups that moved", "Enfrentamientos que se movieron"), in_points());
        document.table(table);
    }
    if !patch.matchups.is_empty() {
        document.note(allowance(patch, moved.len(), &still));
    }
    skipped(document, patch);
    document.data(data(patch));
}

fn table(shifts: &[&Shift], name: impl Fn(&Shift) -> Words) -> Table {
    let mut table = Table::new([
        ("name", Text::default()),
        ("before", text!("Before", "Antes")),
        ("after", text!("After", "Después")),
        ("delta", text!("Change", "Cambio")),
    ]);
    for shift in shifts {
        let it = shift.difference;
        let bar = Cell::bar(Scale::Points, it.delta, it.low, it.high).tone(if it.delta > 0.0 {
            Tone::Good
        } else {
            Tone::Bad
        });
        table.row([Cell::text(name(shift)), Cell::rate(shift.before), Cell::rate(shift.after), bar]);
    }
    table
}

fn allowance(patch: &Patch, moved: usize, still: &[&Shift]) -> Words {
    let hidden = (moved > MOST_SHOWN).then(|| {
        text!(
            "`--csv` has the other {more} that moved.",
            "`--csv` incluye los otros {more} que se movieron.",
            more = number(moved - MOST_SHOWN)
        )
    });
    let over =
        patch.gate.iter().find(|gate| gate.over > 0).map(|_| text!("`!` is over the limit.", "`!` supera el límite."));
    let widest = still.iter().map(|it| it.at_most).fold(0.0, f64::max);
    let rest = (widest > 0.0).then(|| {
        text!(
            "Within the noise: {count}, none of which moved by more than {most} points.",
            "Dentro del ruido: {count}, ninguno de los cuales se movió más de {most} puntos.",
            count = number(still.len()),
            most = fixed((widest * 1000.0).ceil() / 10.0, 1)
        )
    });
    let dice = text!("Both rulesets met the same dice.", "Ambos reglamentos usaron los mismos dados.");
    let method = (patch.comparisons > 1).then(|| {
        text!(
            "A matchup counts as moved only if that is 95% sure over all {count} comparisons together.",
            "Un enfrentamiento solo cuenta como movido con un 95 % de confianza en las {count} comparaciones a la vez.",
            count = number(patch.comparisons)
        )
    });
    Words::join([over, hidden, rest, Some(dice), method].into_iter().flatten(), " ")
}

/// One illegal preset spoils all its pairs for the same reason.
fn skipped(document: &mut Document, patch: &Patch) {
    let mut by_reason: Names<(Tone, Vec<&String>)> = Names::new();
    for it in &patch.skipped {
        let (tone, ids) = by_reason.entry(it.reason.clone()).or_insert((Tone::Faint, Vec::new()));
        *tone = if it.broken { Tone::Bad } else { *tone };
        ids.push(&it.id);
    }
    if !by_reason.is_empty() {
        document.heading(text!("Could not be played", "No se pudieron jugar"));
    }
    for (reason, (tone, ids)) in by_reason {
        document.text(tone.of(Words::join(ids, ", ")) + ": " + reason);
    }
}

fn data(patch: &Patch) -> Table {
    let mut table =
        Table::untitled(["kind", "id", "name", "side", "fights", "before", "after", "delta", "at_least", "at_most"]);
    let matchups = patch.matchups.iter().map(|it| (if it.is_scenario { "scenario" } else { "pair" }, it));
    for (kind, it) in matchups.chain(patch.presets.iter().map(|it| ("preset", it))) {
        let figures = [
            Cell::count(it.fights),
            Cell::rate(it.before),
            Cell::rate(it.after),
            Cell::estimate(Scale::Points, it.difference.delta, it.difference.low, it.difference.high),
            Cell::points(it.at_least),
            Cell::points(it.at_most),
        ];
        table.row([kind, &it.id, &it.name, &it.side].map(Cell::text).into_iter().chain(figures));
    }
    table
}
