//! `liza domsters collection` and `card`.

use super::{answer, card, creature, named, open};
use crate::Error;
use crate::command::arguments::{Expected, Given, Usage, whole};
use crate::command::numbers::counted;
use crate::command::{Page, Status};
use clap::{ArgMatches, Command};
use liza_domsters::{Filter, Sort};
use liza_lang::{Text, text};

const SORTS: &str = "id, name, level, rarity, generation, power";

pub(super) fn define(usage: Usage) -> Command {
    let examples = [
        ("domsters collection --sort power", text!("The strongest first", "Primero las más fuertes")),
        (
            "domsters collection --mates 1",
            text!("Those that can be fused with #1", "Las que se pueden fusionar con la #1"),
        ),
    ];
    let sort = |typed: &str| {
        serde_json::from_value::<Sort>(typed.to_lowercase().into())
            .map_err(|_| Expected(text!("one of: {SORTS}", "uno de: {SORTS}")))
    };
    let mates = text!("Only those that can be fused with this one", "Solo las que se pueden fusionar con esta");
    usage.command("collection", text!("List your creatures", "Muestra tus criaturas"), &examples).args([
        usage.option("type", text!("TYPE", "TIPO"), text!("Only this type", "Solo este tipo")),
        usage.option("rarity", text!("RARITY", "RAREZA"), text!("Only this rarity", "Solo esta rareza")),
        usage
            .option("generation", Text::same("N"), text!("Only this generation", "Solo esta generación"))
            .value_parser(whole::<u32>),
        usage.option("mates", text!("CREATURE", "CRIATURA"), mates),
        usage.option("sort", text!("ORDER", "ORDEN"), text!("By {SORTS}", "Por {SORTS}")).value_parser(sort),
        usage.json(),
    ])
}

pub(super) fn run(given: &ArgMatches, page: &mut Page) -> Result<Status, Error> {
    let (mut player, book) = open(given)?;
    let filter = Filter {
        page_type: given.get_one("type").cloned(),
        rarity: given.get_one("rarity").cloned(),
        generation: given.get_one("generation").copied(),
        mate_of: named(&mut player, given, "mates")?.pop(),
        sort: given.get_one("sort").copied().unwrap_or_default(),
    };
    answer(given, page, player.collection(&filter), |page, cards| {
        page.heading(counted(cards.len() as u64, text!("creature", "criatura"), text!("creatures", "criaturas")));
        if !cards.is_empty() {
            card::list_kept(&book, cards, page);
        } else if filter.mate_of.is_some() {
            let mates = text!(
                "A mate has the same generation, and the same type or the same high rarity, unless either has a variant.",
                "Una pareja tiene la misma generación, y el mismo tipo o la misma rareza alta, salvo que una tenga variante."
            );
            super::hint(page, mates);
        }
    })
}

pub(super) fn define_card(usage: Usage) -> Command {
    let examples = [("domsters card 1", text!("Your starter", "Tu primera criatura"))];
    usage
        .command("card", text!("Show one creature", "Muestra una criatura"), &examples)
        .args([creature(usage), usage.json()])
}

pub(super) fn card(given: &ArgMatches, page: &mut Page) -> Result<Status, Error> {
    let (mut player, book) = open(given)?;
    let found = player.find(given.word("creature")).and_then(|id| player.card(id));
    answer(given, page, found, |page, found| card::show(&book, found, page))
}
