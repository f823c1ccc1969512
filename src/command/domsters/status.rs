//! `liza domsters`, with no subcommand.

use super::{answer, card, hint, open};
use crate::Error;
use crate::command::page::{Tone, Words, gauge};
use crate::command::{Page, Status};
use clap::ArgMatches;
use liza_domsters::{FusionDay, Mastery, Mission};
use liza_lang::{Text, text};

pub(super) fn run(given: &ArgMatches, page: &mut Page) -> Result<Status, Error> {
    let (mut player, book) = open(given)?;
    let is_new = player.is_new();
    answer(given, page, player.status(), |page, status| {
        page.heading(match is_new {
            true => text!(
                "Welcome to DOMsters! This is your starter.",
                "¡Te damos la bienvenida a DOMsters! Esta es tu primera criatura."
            ),
            false => text!("Your team", "Tu equipo"),
        });
        card::list_kept(&book, &status.team, page);
        let bag =
            Words::join(status.bag.iter().map(|ware| Words::from(format!("{} × ", ware.owned)) + &ware.name), ", ");
        let rows = [
            (text!("Coins", "Monedas"), crate::command::numbers::count(status.coins.into()).into()),
            (text!("Mastery", "Maestría"), mastery(status.mastery)),
            (text!("Creatures", "Criaturas"), status.creatures.to_string().into()),
            (text!("Bag", "Mochila"), if bag.is_empty() { text!("empty", "vacía").into() } else { bag }),
            (text!("Fusions today", "Fusiones de hoy"), fusions(status.fusions)),
        ];
        page.gap();
        page.table("lw", rows.map(|(title, value)| vec![Tone::Faint.of(title), value]));
        rewards(&status.rewards, page);
        hint(
            page,
            text!(
                "`liza domsters fight` finds a wild creature; `liza domsters --help` lists the rest.",
                "`liza domsters fight` busca una criatura salvaje; `liza domsters --help` muestra lo demás."
            ),
        );
    })
}

fn mastery(Mastery { level, points, needed }: Mastery) -> Words {
    let progress = needed.map(|needed| {
        gauge(f64::from(points) / f64::from(needed), 10, Tone::Good) + Tone::Faint.of(format!(" {points}/{needed}"))
    });
    Words::join([level.to_string().into()].into_iter().chain(progress), "  ")
}

pub(super) fn fusions(FusionDay { done, cheap, factor }: FusionDay) -> Words {
    let warning = match factor {
        1 => Text::default(),
        _ => text!(": the price is ×{factor} until 00:00 UTC", ": el precio es ×{factor} hasta las 00:00 UTC"),
    };
    Words::from(format!("{done}/{cheap}")) + Tone::Caution.of(warning)
}

pub(super) fn rewards(waiting: &[Mission], page: &mut Page) {
    if !waiting.is_empty() {
        let names = Words::join(waiting.iter().map(|mission| &mission.name), ", ");
        let how =
            text!("`liza domsters missions --claim` pays them.", "Cóbralas con `liza domsters missions --claim`.");
        page.gap();
        page.paragraph(0, 0, Tone::Good.of(text!("Missions done: ", "Misiones cumplidas: ")) + names + ". " + how);
    }
}
