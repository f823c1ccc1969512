//! `liza domsters arenas`.

use super::{answer, card, hint, open};
use crate::Error;
use crate::command::arguments::Usage;
use crate::command::page::{Tone, Words};
use crate::command::{Page, Status};
use clap::{ArgMatches, Command};
use liza_domsters::{Billing, Book, VenueKind};
use liza_lang::{Text, text};

pub(super) fn define(usage: Usage) -> Command {
    let about = text!("List the arenas, bosses and events", "Muestra las arenas, los jefes y los eventos");
    let examples = [("domsters arenas", text!("What is open today", "Qué hay abierto hoy"))];
    usage.command("arenas", about, &examples).aliases(["bosses", "events"]).arg(usage.json())
}

pub(super) fn run(given: &ArgMatches, page: &mut Page) -> Result<Status, Error> {
    let (mut player, book) = open(given)?;
    let all = VenueKind::ALL.into_iter().map(|kind| player.bill(kind)).collect::<Result<Vec<_>, _>>();
    let folder = super::home()?.join(liza_domsters::FOLDER);
    answer(given, page, all.map(|all| all.concat()), |page, all| {
        let titles = [Text::same("Arenas"), text!("Bosses", "Jefes"), text!("Events", "Eventos")];
        for (kind, title) in VenueKind::ALL.into_iter().zip(titles) {
            page.heading(title);
            all.iter().filter(|billing| billing.kind == kind).for_each(|billing| show(&book, billing, page));
        }
        let folder = folder.display();
        hint(
            page,
            text!(
                "Enter one by adding its option to `liza domsters fight`. Their files are in {folder}",
                "Para entrar, añade su opción a `liza domsters fight`. Sus archivos están en {folder}"
            ),
        );
    })
}

fn show(book: &Book, Billing { kind, venue, foes, obstacle, is_prize_taken, .. }: &Billing, page: &mut Page) {
    let prize = match is_prize_taken {
        true => text!("today's prize is won", "premio de hoy ya ganado"),
        false => text!("prize: {it}", "premio: {it}", it = card::coins(venue.coins)),
    };
    let (size, option) = (foes.len(), format!("--{} {}", kind.section(), venue.id));
    page.paragraph(
        1,
        1,
        Words::join(
            [Tone::Strong.of(&venue.name), format!("{size}v{size}").into(), prize.into(), Tone::Faint.of(option)],
            " · ",
        ),
    );
    venue.description.iter().for_each(|words| page.paragraph(2, 0, Tone::Faint.of(words)));
    foes.iter().for_each(|foe| page.paragraph(2, 1, card::headline(book, foe)));
    obstacle.iter().for_each(|words| page.paragraph(2, 0, Tone::Caution.of(words)));
}
