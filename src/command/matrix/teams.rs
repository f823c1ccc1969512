//! What each preset adds to a team.

use super::label;
use crate::command::document::{Cell, Document, Scale, Table};
use crate::command::numbers::{amount, count, points};
use crate::command::page::{Tone, Words};
use liza_lab::balance::{Contribution, Contributions, Effect};
use liza_lang::{Text, text};

pub(super) fn describe(document: &mut Document, answer: &Contributions) {
    let name = |it: &Contribution| label(&it.entrant, answer.presets.iter().map(|it| &it.entrant));
    let has_costs = answer.presets.iter().any(|it| it.for_cost.is_some());
    let merit = |it: &Contribution| if has_costs { it.for_cost } else { it.contribution };
    let measured: Vec<_> = answer.presets.iter().filter_map(|it| Some((name(it), merit(it)?))).collect();
    verdict(document, &measured, has_costs);

    let mut table = Table::new([
        ("preset", Text::default()),
        ("teams", text!("Teams", "Equipos")),
        ("merit", if has_costs { text!("For its cost", "Para su coste") } else { text!("Adds", "Aporta") }),
    ]);
    for it in &answer.presets {
        let bar = merit(it).map(|it| Cell::bar(Scale::Points, it.delta, it.low, it.high).tone(tone(it)));
        table.row([Cell::text(name(it)), Cell::count(it.teams as u64)].into_iter().chain(bar));
    }
    if has_costs {
        let all = || answer.presets.iter();
        table.insert(2, ("cost", text!("Cost", "Coste")), all().map(|it| it.cost.map_or(Cell::empty(), Cell::number)));
        table.insert(3, ("contribution", text!("Adds", "Aporta")), all().map(|it| estimate(it.contribution)));
    }
    document.section(
        text!("Contributions", "Aportaciones"),
        text!(
            "points of win rate that a team gains with it in place of an average preset",
            "puntos de victoria que gana un equipo al llevarla en lugar de una plantilla media"
        ),
    );
    document.table(table);
    document.note(method(answer, has_costs));
    document.data(data(answer));
}

fn tone(effect: Effect) -> Tone {
    match effect {
        Effect { low, .. } if low > 0.0 => Tone::Good,
        Effect { high, .. } if high < 0.0 => Tone::Bad,
        _ => Tone::Faint,
    }
}

fn estimate(effect: Option<Effect>) -> Cell {
    effect.map_or(Cell::empty(), |it| Cell::estimate(Scale::Points, it.delta, it.low, it.high))
}

fn verdict(document: &mut Document, measured: &[(String, Effect)], has_costs: bool) {
    let (Some(best), Some(worst)) = (measured.first(), measured.last()) else {
        return document.verdict(text!(
            "These matchups cannot tell the presets apart: there are too few, or the teams are too alike.",
            "Estos enfrentamientos no permiten distinguir las plantillas: son muy pocos, o los equipos se parecen demasiado."
        ));
    };
    if measured.iter().all(|(_, effect)| tone(*effect) == Tone::Faint) {
        return document.verdict(text!(
            "No preset stands out: every difference is within the noise.",
            "Ninguna plantilla destaca: todas las diferencias están dentro del ruido."
        ));
    }
    let told = |(name, effect): &(String, Effect)| Tone::Strong.of(name) + " (" + points(effect.delta, 1) + ")";
    let most = if has_costs {
        text!(" adds most for its cost, and ", " es quien más aporta para su coste, y ")
    } else {
        text!(" adds most, and ", " es quien más aporta, y ")
    };
    document.verdict(told(best) + most + told(worst) + text!(" least.", " quien menos."));
}

fn method(answer: &Contributions, has_costs: bool) -> Words {
    let drawn = text!(
        "From {count} random matchups.",
        "Sobre {count} enfrentamientos al azar.",
        count = count(answer.matchups as u64)
    );
    let budget = answer
        .budget
        .map(|it| text!("A team costs at most {most}.", "Un equipo cuesta como mucho {most}.", most = amount(it)));
    let for_cost = has_costs.then(|| {
        text!(
            "\"For its cost\" takes away what presets of that cost tend to add.",
            "«Para su coste» descuenta lo que suelen aportar las plantillas de ese coste."
        )
    });
    let repeats = answer.repeats.then(|| text!("A team may repeat a preset.", "Un equipo puede repetir plantilla."));
    let depth = answer.depth.as_ref().map(|stat| {
        text!("The more {stat}, the further back a unit stands.", "A más {stat}, más atrás se coloca una unidad.")
    });
    let refused = (answer.refused > 0).then(|| {
        text!(
            "Draws that the rules refused: {count}.",
            "Sorteos que las reglas rechazaron: {count}.",
            count = count(answer.refused as u64)
        )
    });
    Words::join([Some(drawn), budget, for_cost, repeats, depth, refused].into_iter().flatten(), " ")
}

fn data(answer: &Contributions) -> Table {
    let mut table = Table::untitled(["preset", "name", "teams", "cost", "contribution", "for_cost"]);
    for Contribution { entrant, cost, teams, contribution, for_cost } in &answer.presets {
        let (teams, cost) = (Cell::count(*teams as u64), cost.map_or(Cell::empty(), Cell::number));
        table.row([
            Cell::text(&entrant.id),
            Cell::text(&entrant.name),
            teams,
            cost,
            estimate(*contribution),
            estimate(*for_cost),
        ]);
    }
    table
}
