//! `liza domsters fuse`: the Fusion Lab.

use super::{agrees, answer, card, creature, named, open, status, yes};
use crate::Error;
use crate::command::arguments::Usage;
use crate::command::numbers::{count, percent};
use crate::command::page::{Tone, Words};
use crate::command::{Page, Status};
use clap::{ArgGroup, ArgMatches, Command};
use liza_domsters::{Book, Entry, FusionMode, FusionOdds, Order, Preview, Share};
use liza_lang::{Text, text};

pub(super) fn define(usage: Usage) -> Command {
    let about =
        text!("Fuse two creatures into one, after a preview", "Fusiona dos criaturas en una, tras una vista previa");
    let examples = [
        ("domsters fuse 1 2", text!("Shows the child, and asks", "Muestra la cría, y pregunta")),
        (
            "domsters fuse 1 2 --stone synergy --odds",
            text!("Is this stone worth buying?", "¿Merece la pena comprar esta piedra?"),
        ),
    ];
    let confirm = text!(
        "Fuse only if the preview with this ticket still holds",
        "Fusiona solo si la vista previa de este resguardo sigue vigente"
    );
    usage
        .command("fuse", about, &examples)
        .args([
            creature(usage).num_args(1..=2),
            usage.option("stone", text!("STONE", "PIEDRA"), text!("A stone to use up", "Una piedra que gastar")),
            usage.flag(
                "preview",
                text!("Only show the preview, as --json does", "Solo muestra la vista previa, como --json"),
            ),
            usage.flag(
                "odds",
                text!("Only show the odds of each outcome", "Solo muestra la probabilidad de cada resultado"),
            ),
            yes(usage),
            usage.option("confirm", text!("TICKET", "RESGUARDO"), confirm),
            usage.json(),
        ])
        .group(ArgGroup::new("how").args(["preview", "odds", "yes", "confirm"]))
}

pub(super) fn run(given: &ArgMatches, page: &mut Page) -> Result<Status, Error> {
    let (mut player, book) = open(given)?;
    let parents = named(&mut player, given, "creature")?.try_into().map_err(|ids: Vec<u32>| {
        let id = ids[0];
        Error::with_help(
            text!("a fusion takes two creatures", "una fusión necesita dos criaturas"),
            text!(
                "`liza domsters collection --mates {id}` lists those that fit",
                "`liza domsters collection --mates {id}` muestra las que encajan"
            ),
        )
    })?;
    let order = Order { parents, stone: given.get_one("stone").cloned() };
    if given.get_flag("odds") {
        return answer(given, page, player.odds(&order), |page, it| odds(&book, it, page));
    }
    let preview = player.preview(&order).map_err(Error)?;
    let (ticket, is_json) = (given.get_one::<String>("confirm"), given.get_flag("json"));
    let is_decided = ticket.is_some() || given.get_flag("yes");
    if !is_decided {
        if is_json || given.get_flag("preview") {
            return answer(given, page, Ok(preview), |page, preview| show(&book, preview, page));
        }
        if let Some(obstacle) = preview.obstacle {
            return Err(Error::with_help(
                obstacle,
                text!("`--preview` shows the child anyway", "`--preview` muestra la cría de todos modos"),
            ));
        }
        show(&book, &preview, page);
        if !agrees(page, text!("Fuse? Both parents go.", "¿Fusionar? Los dos padres desaparecen."))? {
            page.line(text!("Cancelled: nothing was spent.", "Cancelada: no se ha gastado nada."));
            return Ok(Status::Done);
        }
    }
    answer(given, page, player.fuse(&order, ticket.unwrap_or(&preview.ticket)), |page, done| {
        if is_decided {
            card::show(&book, &done.child, page);
        }
        page.gap();
        let left = text!(" is born. You have {it} left.", " ha nacido. Saldo: {it}.", it = card::coins(done.coins));
        page.paragraph(0, 0, card::name(&done.child) + left);
    })
}

fn title(mode: FusionMode) -> Text {
    match mode {
        FusionMode::Basic => text!("Basic fusion", "Fusión básica"),
        FusionMode::Rarity => text!("Rarity fusion", "Fusión de rareza"),
        FusionMode::Special => text!("Special fusion", "Fusión especial"),
    }
}

fn caution(caution: &Option<Text>, page: &mut Page) {
    for words in caution.iter() {
        page.gap();
        page.paragraph(0, 0, Tone::Caution.of(text!("Careful: {it}.", "Cuidado: {it}.", it = words)));
    }
}

fn show(book: &Book, preview: &Preview, page: &mut Page) {
    page.heading(title(preview.mode));
    card::list_kept(book, &preview.parents, page);
    card::show(book, &preview.child, page);
    let purse = text!(" (you have {it})", " (tienes {it})", it = count(preview.coins.into()));
    let purse = if preview.obstacle.is_some() { Tone::Bad } else { Tone::Faint }.of(purse);
    let stone = preview.stone.iter().map(|id| (text!("Stone", "Piedra"), Entry::name_in(&book.stones, id).into()));
    let rows = stone.chain([
        (text!("Fusions today", "Fusiones de hoy"), status::fusions(preview.day)),
        (text!("Price", "Precio"), Words::from(card::coins(preview.price)) + purse),
    ]);
    page.gap();
    page.table("lw", rows.map(|(title, value)| vec![Tone::Faint.of(title), value]));
    caution(&preview.caution, page);
}

fn odds(book: &Book, odds: &FusionOdds, page: &mut Page) {
    let shares = |shares: &[Share], name: &dyn Fn(&str) -> Words| {
        let words = Words::join(shares.iter().map(|share| name(&share.id) + " " + percent(share.chance, 1)), ", ");
        if words.is_empty() { "-".into() } else { words }
    };
    let rarity = |id: &str| card::rarity(book, id);
    let perks = odds.perks.iter().map(|id| Words::from(Entry::name_in(&book.perks, id)));
    let rows = [
        (text!("Normal price", "Precio normal"), card::coins(odds.coins).into()),
        (text!("Generation", "Generación"), odds.generation.to_string().into()),
        (text!("Type", "Tipo"), shares(&odds.types, &|id| Entry::name_in(&book.types, id).into())),
        (text!("Rarity", "Rareza"), shares(&odds.rarities, &rarity)),
        (text!("Variant", "Variante"), shares(&odds.variants, &|id| Entry::name_in(&book.variants, id).into())),
        (Text::same("Perks"), Words::join(perks.chain(odds.synergy.map(card::synergy)), ", ")),
        (text!("Each perk", "Cada perk"), shares(&odds.perk_rarities, &rarity)),
        (text!("The best perk", "El mejor perk"), shares(&odds.best_perk, &rarity)),
    ];
    page.heading(title(odds.mode));
    page.table("lw", rows.map(|(title, value)| vec![Tone::Faint.of(title), value]));
    let titles = [Text::default(), text!("Lowest", "Mínimo"), text!("Typical", "Típico"), text!("Highest", "Máximo")];
    let range = book.stat_names.iter().enumerate().map(|(stat, named)| {
        let figures = [odds.lowest, odds.typical, odds.highest].map(|stats| stats.each()[stat].to_string().into());
        std::iter::once(Words::from(&named.name)).chain(figures).collect()
    });
    page.gap();
    page.table("lr", std::iter::once(titles.map(|title| Tone::Faint.of(title)).into()).chain(range));
    caution(&odds.caution, page);
}
