//! `liza domsters plan`.

use super::{answer, hint};
use crate::Error;
use crate::command::arguments::{Usage, whole};
use crate::command::numbers::{count, fixed};
use crate::command::page::{Tone, Words};
use crate::command::{Page, Status};
use clap::{ArgMatches, Command};
use liza_domsters::{Book, Entry, Estimate, Goal, Plan, Route};
use liza_lang::{Text, text};

pub(super) fn define(usage: Usage) -> Command {
    let about = text!(
        "The captures, coins and days that a fusion goal takes",
        "Las capturas, monedas y días que cuesta un objetivo de fusión"
    );
    let examples = [
        ("domsters plan", text!("To the last generation", "Hasta la última generación")),
        (
            "domsters plan --variant",
            text!("Keeping a variant, with and without stones", "Conservando una variante, con y sin piedras"),
        ),
        ("domsters plan --rarity legendary --income 5000", text!("From Rare ones", "A partir de criaturas raras")),
    ];
    let number = |long, help| usage.option(long, Text::same("N"), help).value_parser(whole::<u32>);
    usage.command("plan", about, &examples).args([
        number("generation", text!("The generation to reach", "La generación que alcanzar")),
        usage.option("rarity", text!("RARITY", "RAREZA"), text!("The rarity to reach", "La rareza que alcanzar")),
        usage.flag("variant", text!("Keep a variant", "Conserva una variante")),
        usage.option(
            "stone",
            text!("STONE", "PIEDRA"),
            text!("Also work it out with this stone", "Calcula también con esta piedra"),
        ),
        number("per-day", text!("Also at this many fusions a day", "También con tantas fusiones al día")),
        number("income", text!("The coins that you earn in a day", "Las monedas que ganas en un día")),
        usage.json(),
    ])
}

pub(super) fn run(given: &ArgMatches, page: &mut Page) -> Result<Status, Error> {
    let book = super::book()?;
    let goal = Goal {
        generation: given.get_one("generation").copied(),
        rarity: given.get_one("rarity").cloned(),
        variant: given.get_flag("variant"),
        stone: given.get_one("stone").cloned(),
        per_day: given.get_one("per-day").copied(),
        income: given.get_one("income").copied(),
    };
    answer(given, page, book.plan(&goal), |page, plan| show(&book, plan, page))
}

fn show(book: &Book, plan: &Plan, page: &mut Page) {
    let generation = plan.generation;
    let wanted = [
        (generation > 0).then(|| text!("generation {generation}", "generación {generation}")),
        plan.rarity.as_ref().map(|id| Entry::name_in(&book.rarities, id)),
        plan.variant.then(|| text!("a variant", "una variante")),
    ];
    page.heading(Words::from(text!("Goal: ", "Objetivo: ")) + Words::join(wanted.into_iter().flatten(), ", "));
    let figure = |Estimate { mean, low, high }| {
        let range = text!(" ({low}–{high})", " ({low}–{high})", low = fixed(low, 0), high = fixed(high, 0));
        Words::from(fixed(mean, 0)) + Tone::Faint.of(if low == high { Text::default() } else { range })
    };
    let row = |route: &Route| {
        let stones = route.stones;
        let stone = route
            .stone
            .as_ref()
            .map(|id| text!("{stones} × {it}", "{stones} × {it}", it = Entry::name_in(&book.stones, id)));
        let pace = route.per_day.map_or(text!("no limit", "sin límite"), |pace| count(pace.into()));
        let figures = [route.captures, route.choice_captures, route.fusions, route.coins, route.days].map(figure);
        [stone.unwrap_or(text!("No stones", "Sin piedras")).into(), pace.into()].into_iter().chain(figures).collect()
    };
    let choice = if plan.variant { text!("Variants", "Variantes") } else { text!("Rare ones", "Raras") };
    let titles = [Text::default(), text!("A day", "Al día"), text!("Captures", "Capturas"), choice];
    let titles =
        titles.into_iter().chain([text!("Fusions", "Fusiones"), text!("Coins", "Monedas"), text!("Days", "Días")]);
    let titles = titles.map(|title| Tone::Faint.of(title)).collect();
    page.figures(&std::iter::once(titles).chain(plan.routes.iter().map(row)).collect::<Vec<_>>());
    hint(
        page,
        text!(
            "From wild creatures alone, with stones at the shop's price.",
            "Partiendo solo de criaturas salvajes, con las piedras a precio de tienda."
        ),
    );
    if plan.trials > 1 {
        let note = text!(
            "Means of {it} simulated players; eight in ten fall in the brackets.",
            "Medias de {it} jugadores simulados; ocho de cada diez quedan entre los paréntesis.",
            it = count(plan.trials as u64)
        );
        page.paragraph(0, 0, Tone::Faint.of(note));
    }
}
