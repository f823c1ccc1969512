//! A ranking and a heat map of duels.

use super::label;
use crate::command::document::{Cell, Document, HeatMap, Scale, Table};
use crate::command::numbers::percent;
use crate::command::page::{Tone, Words};
use liza_lab::Stop;
use liza_lab::balance::{Duels, Share, Standing};
use liza_lang::{Text, text};

pub(super) fn describe(document: &mut Document, duels: &Duels) {
    let names: Vec<_> =
        duels.presets.iter().map(|it| label(&it.entrant, duels.presets.iter().map(|it| &it.entrant))).collect();
    document.data(data(duels));
    if duels.first_side.is_none() {
        return;
    }
    verdicts(document, duels, &names);
    document.section(
        text!("Ranking", "Clasificación"),
        text!("a draw counts as half a win", "un empate cuenta como media victoria"),
    );
    document.table(ranking(duels, &names));
    let row = |standing: &Standing| standing.against.iter().map(|share| share.map(|it| it.win_rate)).collect();
    document.section(
        text!("Matchups", "Enfrentamientos"),
        text!("how often each row beats each column, in %", "cuánto gana cada fila a cada columna, en %"),
    );
    let labels: Vec<Words> = names.iter().map(Words::from).collect();
    document.heat_map(HeatMap {
        row_title: Words::default(),
        column_title: Words::default(),
        rows: labels.clone(),
        columns: labels,
        rates: duels.presets.iter().map(row).collect(),
    });
}

fn verdicts(document: &mut Document, duels: &Duels, names: &[String]) {
    let flagged = |flag: fn(&Standing) -> bool| duels.presets.iter().position(flag).map(|at| &names[at]);
    match flagged(|it| it.dominates) {
        Some(name) => document.verdict(
            Tone::Caution.of(text!("{name} dominates", "{name} domina"))
                + text!(": it clearly beats every other preset.", ": gana con claridad a todas las demás plantillas."),
        ),
        None if duels.run.stopped == Stop::Complete => document.verdict(text!(
            "Nothing dominates: no preset clearly beats every other.",
            "Nada domina: ninguna plantilla gana con claridad a todas las demás."
        )),
        None => {}
    }
    if let Some(name) = flagged(|it| it.dominated) {
        document.verdict(
            Tone::Bad.of(text!("{name} is dominated", "{name} se queda atrás"))
                + text!(
                    ": it clearly loses to every other preset.",
                    ": pierde con claridad contra todas las demás plantillas."
                ),
        );
    }
    // A smaller edge is not worth a line, however sure it is.
    if let Some(first) = duels.first_side.filter(|it| it.low > 0.51 || it.high < 0.49) {
        document.verdict(text!(
            "The side matters: the first wins {rate}, whoever stands there.",
            "El bando importa: el primero gana el {rate}, lo ocupe quien lo ocupe.",
            rate = percent(first.win_rate, 1)
        ));
    }
}

fn ranking(duels: &Duels, names: &[String]) -> Table {
    let mut table = Table::new([
        ("preset", Text::default()),
        ("win_rate", text!("Wins", "Gana")),
        ("beats", text!("Beats", "Vence a")),
        ("loses_to", text!("Loses to", "Cae ante")),
        ("worst", text!("Hardest opponent", "Peor rival")),
    ]);
    for (standing, name) in duels.presets.iter().zip(names) {
        let tone = match standing {
            Standing { dominates: true, .. } => Tone::Caution,
            Standing { dominated: true, .. } => Tone::Bad,
            _ => Tone::Plain,
        };
        let played =
            standing.against.iter().zip(names).filter_map(|(share, name)| Some((share.as_ref()?.win_rate, name)));
        let worst = played.min_by(|(one, _), (next, _)| one.total_cmp(next));
        table.row([
            Cell::text(name).tone(tone),
            standing
                .overall
                .map_or(Cell::empty(), |it| Cell::bar(Scale::Rate, it.win_rate, it.low, it.high).tone(tone)),
            Cell::count(standing.beats as u64),
            Cell::count(standing.loses_to as u64),
            worst.map_or(Cell::empty(), |(rate, name)| {
                Cell::text(Words::from(name) + " " + Tone::Faint.of(percent(rate, 0)))
            }),
        ]);
    }
    table
}

/// A row for each preset against all, and then one for each of its opponents.
fn data(duels: &Duels) -> Table {
    let mut table = Table::untitled(["preset", "name", "opponent", "opponent_name", "fights", "draws", "win_rate"]);
    for Standing { entrant, overall, against, .. } in &duels.presets {
        let opponents = duels.presets.iter().map(|it| [it.entrant.id.as_str(), &it.entrant.name]).zip(against);
        for ([id, name], share) in [(["", ""], overall)].into_iter().chain(opponents) {
            let Some(Share { fights, draws, win_rate, low, high }) = *share else { continue };
            let figures = [Cell::count(fights), Cell::count(draws), Cell::estimate(Scale::Rate, win_rate, low, high)];
            table.row([&entrant.id, &entrant.name, id, name].map(Cell::text).into_iter().chain(figures));
        }
    }
    table
}
