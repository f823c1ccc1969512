//! `liza compare`: which variant is better, and by how much.

use super::arguments::{Given, Usage};
use super::document::{Cell, Document, Output, Table};
use super::page::{Tone, Words};
use super::question::{self, Asked};
use super::{Page, Status};
use crate::Error;
use clap::{ArgAction, ArgMatches, Command, ValueHint};
use liza_lab::study::{Compare, Compared, Comparison, Verdict};
use liza_lang::{Text, text};

pub(super) fn define(usage: Usage) -> Command {
    let about = text!(
        "Which is better, and by how much: variants meet the same dice",
        "Qué es mejor, y por cuánto: las variantes juegan con los mismos dados"
    );
    let examples = [
        (
            "compare gen5/reference --with unit.ninetales.atk=100 --with unit.ninetales.def=141",
            text!("More Attack, or more Defense?", "¿Más Ataque o más Defensa?"),
        ),
        (
            "compare mine.toml other.toml --against all",
            text!("Two builds, against every preset", "Dos configuraciones, contra todas las plantillas"),
        ),
        (
            "compare gen5/reference --with 'ability.ember.power=45; unit.ninetales.hp=170' --error 0.002",
            text!("Two changes at once, to a fifth of a point", "Dos cambios a la vez, con un margen de 0,2 puntos"),
        ),
    ];
    let others = text!("More scenarios, each a variant", "Más escenarios; cada uno es una variante");
    let with = text!(
        "A variant with this change; repeatable. Join several changes with `;`",
        "Una variante con este cambio; se puede repetir. Une varios cambios con `;`"
    );
    let others = usage.positional("others", text!("OTHER", "OTRO"), others);
    usage
        .command("compare", about, &examples)
        .args([
            usage.scenario(),
            others.required(false).action(ArgAction::Append).value_hint(ValueHint::FilePath),
            usage.option("with", text!("PATH=VALUE", "RUTA=VALOR"), with).action(ArgAction::Append),
            usage.side(),
        ])
        .args(usage.pairing())
        .args(usage.outputs())
}

pub(super) fn run(given: &ArgMatches, page: &mut Page) -> Result<Status, Error> {
    let (scenario, output) = (given.scenario()?, Output::new(given)?);
    // A caller's other scenarios come with their own changes, which no command to replay them could name.
    let are_typed = page.call.is_none();
    let question = Compare {
        scenarios: given.all("others"),
        set: if are_typed { given.all("set") } else { Vec::new() },
        with: given.all("with"),
        side: given.get_one("side").cloned(),
        against: given.all("against"),
        fights: given.value("fights"),
        seed: given.value("seed"),
        error: given.value("error"),
    };
    let answer = question::ask(given, page, |setup| question.answer(&scenario.0, setup))?;
    question::warn_of_lost_changes(given, page, &scenario.0, &answer.summary);
    let sources: Vec<_> = given.words("scenario").chain(given.words("others").filter(|_| are_typed)).collect();
    let document = question::document(given, page, &answer.summary, &sources, |document| {
        describe(document, &answer);
        if question.scenarios.is_empty() {
            let changes = question.with.iter().flat_map(|with| Compare::changes(with));
            question::suggest_side(document, given, &scenario.0, changes);
        }
    });
    output.deliver(page, &answer, &document)?;
    Ok(question::status(answer.summary.stopped, answer.summary.faults))
}

fn describe(document: &mut Document, answer: &Comparison) {
    // With more, the table says it better.
    if answer.variants.len() <= 3 {
        let measured = answer.variants.iter().filter(|it| it.rate.fights > it.rate.faults);
        let side = question::side(&answer.summary);
        measured.for_each(|variant| document.verdict(Tone::Strong.of(&variant.name) + ": " + verdict(variant, &side)));
    }
    let mut table = Table::new([
        ("variant", Text::default()),
        ("win_rate", question::wins(&answer.summary)),
        ("delta", text!("Change (points)", "Cambio (puntos)")),
        ("verdict", Text::default()),
    ]);
    let mut data = Table::untitled(["variant", "fights", "faults", "win_rate", "delta", "gained", "lost", "verdict"]);
    let (baseline, name) = (&answer.baseline, Cell::text(text!("Baseline", "Referencia")));
    table.row([name, question::rate(baseline, Cell::rate(baseline.win_rate))]);
    data.row([Cell::text("baseline")].into_iter().chain(question::figures(baseline)));
    for Compared { name, difference, rate } in &answer.variants {
        let cells = [Cell::rate(rate.win_rate), question::bar(difference), Cell::text(word(difference.verdict))];
        table.row([Cell::text(name)].into_iter().chain(cells.map(|cell| question::rate(rate, cell))));
        let counts = [Cell::count(difference.gained), Cell::count(difference.lost), question::verdict_id(difference)];
        let figures = question::figures(rate).into_iter().chain([question::bar(difference)]).chain(counts);
        data.row([Cell::text(name)].into_iter().chain(figures));
    }
    document.table(table);
    document.data(data);
    let changes_fights = |it: &Compared| it.difference.gained + it.difference.lost > 0;
    if answer.variants.iter().any(|it| it.difference.verdict == Verdict::Noise && changes_fights(it)) {
        document.note(text!(
            "Within the noise: these fights cannot tell which is better. Play more, with -n or --error.",
            "Dentro del ruido: estos combates no bastan para saber qué es mejor. Juega más, con -n o --error."
        ));
    }
}

fn verdict(Compared { difference, .. }: &Compared, side: &str) -> Words {
    let points = |share: f64| super::numbers::trimmed(share.abs() * 100.0, if share.abs() < 0.005 { 3 } else { 1 });
    let (by, most) = (points(difference.delta), points(difference.high.max(-difference.low)));
    question::tone(difference.verdict).of(match difference.verdict {
        Verdict::Better => text!("better for {side}, by {by} points.", "mejor para {side}, por {by} puntos.", by = by),
        Verdict::Worse => text!("worse for {side}, by {by} points.", "peor para {side}, por {by} puntos.", by = by),
        Verdict::Same => {
            text!(
                "no difference; these fights never read what changed.",
                "ninguna diferencia; estos combates nunca leen lo que cambia."
            )
        }
        Verdict::Noise if difference.gained + difference.lost == 0 => text!(
            "within the noise; it changed the result of no fight.",
            "dentro del ruido; no cambió el resultado de ningún combate."
        ),
        Verdict::Noise => text!(
            "within the noise; any real difference for {side} is under {most} points.",
            "dentro del ruido; si hay diferencia para {side}, es de menos de {most} puntos.",
            most = most
        ),
    })
}

fn word(verdict: Verdict) -> Words {
    question::tone(verdict).of(match verdict {
        Verdict::Better => text!("better", "mejor"),
        Verdict::Worse => text!("worse", "peor"),
        Verdict::Noise => text!("within the noise", "dentro del ruido"),
        Verdict::Same => text!("the same", "igual"),
    })
}
