//! `liza domsters shop` and `missions`: spending coins, and earning them.

use super::{answer, card, hint, open};
use crate::Error;
use crate::command::arguments::{Given, Usage, whole};
use crate::command::numbers::count;
use crate::command::page::{Tone, Words, gauge};
use crate::command::{Page, Status};
use clap::{ArgMatches, Command};
use liza_domsters::{Book, Entry, Mission, Purchase, Shop, Ware, WareKind};
use liza_lang::{Text, text};

pub(super) fn define(usage: Usage) -> Command {
    let about = text!("See or buy items, stones and Scrolls", "Mira o compra objetos, piedras y pergaminos");
    let examples = [
        ("domsters shop potion 2", text!("Buy two Potions", "Compra dos pociones")),
        ("domsters shop autosave", text!("Buy a perk's Scroll", "Compra el pergamino de un perk")),
    ];
    let item = text!("What to buy, and then how many (default 1)", "Qué comprar, y después cuántos (1 por defecto)");
    let item = usage.positional("item", text!("ITEM", "ARTÍCULO"), item).required(false);
    usage.command("shop", about, &examples).args([item.num_args(1..).allow_negative_numbers(true), usage.json()])
}

pub(super) fn run(given: &ArgMatches, page: &mut Page) -> Result<Status, Error> {
    let (mut player, book) = open(given)?;
    let mut words: Vec<_> = given.words("item").collect();
    if words.is_empty() {
        return answer(given, page, player.shop(), |page, shop| show(&book, shop, page));
    }
    let has_name = words.len() > 1;
    let typed = words.pop_if(|last| has_name && last.parse::<f64>().is_ok()).unwrap_or("1");
    let number = whole(typed).map_err(|_| {
        Error::new(text!(
            "cannot buy `{typed}` of a thing: give a whole number",
            "no se pueden comprar `{typed}` unidades: da un número entero"
        ))
    })?;
    let purchase = player.buy(&words.join(" "), number);
    answer(given, page, purchase, |page, Purchase { ware, count, paid, coins }| {
        let bought = text!(
            "Bought {count} × {name} for {paid}. You have {left} left.",
            "Has comprado {count} × {name} por {paid}. Saldo: {left}.",
            name = ware.name,
            paid = card::coins(*paid),
            left = card::coins(*coins)
        );
        page.paragraph(0, 0, bought);
    })
}

fn show(book: &Book, shop: &Shop, page: &mut Page) {
    let row = |ware: &Ware| {
        let (price, owned) = (ware.coins.unwrap_or_default(), ware.owned);
        let name = ware.id.strip_prefix("scroll_").map_or(ware.name.clone(), |perk| Entry::name_in(&book.perks, perk));
        let owned = if owned > 0 { text!(" (you have {owned})", " (tienes {owned})") } else { Text::default() };
        let price = if price > shop.coins { Tone::Faint } else { Tone::Good }.of(count(price.into()));
        vec![Words::from(name) + Tone::Faint.of(owned), price, ware.description.clone().unwrap_or_default().into()]
    };
    page.line(text!("You have {it}.", "Tienes {it}.", it = card::coins(shop.coins)));
    let shelves = [
        (WareKind::Item, text!("Items", "Objetos")),
        (WareKind::Stone, text!("Fusion stones", "Piedras de fusión")),
        (WareKind::Scroll, text!("Mastery Scrolls", "Pergaminos de Maestría")),
    ];
    for (kind, title) in shelves {
        let wares = shop.wares.iter().filter(|ware| ware.kind == kind);
        page.heading(title);
        page.table("lrw", wares.clone().filter(|ware| ware.mastery <= shop.mastery).map(row));
        if let Some(next) = wares.map(|ware| ware.mastery).filter(|needed| *needed > shop.mastery).min() {
            page.paragraph(
                1,
                0,
                Tone::Faint.of(text!("More arrive at mastery {next}.", "Llegan más con maestría {next}.")),
            );
        }
    }
    hint(
        page,
        text!("Buy by name: `liza domsters shop potion 2`.", "Compra por su nombre: `liza domsters shop poción 2`."),
    );
}

pub(super) fn define_missions(usage: Usage) -> Command {
    let about = text!("See your missions, or claim their rewards", "Mira tus misiones, o cobra sus recompensas");
    let examples = [("domsters missions --claim", text!("Claim all that are done", "Cobra todas las cumplidas"))];
    let claim = text!("Claim this mission, or all that are done", "Cobra esta misión, o todas las cumplidas");
    usage
        .command("missions", about, &examples)
        .args([usage.option("claim", text!("MISSION", "MISIÓN"), claim).num_args(0..=1), usage.json()])
}

pub(super) fn missions(given: &ArgMatches, page: &mut Page) -> Result<Status, Error> {
    let (mut player, book) = open(given)?;
    if !given.contains_id("claim") {
        return answer(given, page, player.missions(), |page, missions| {
            let titles = [text!("Until 00:00 UTC", "Hasta las 00:00 UTC"), text!("Missions", "Misiones")];
            for (daily, title) in [true, false].into_iter().zip(titles) {
                page.heading(title);
                page.table("llwl", missions.iter().filter(|it| it.daily == daily).map(|it| mission(&book, it)));
            }
            if missions.iter().any(|mission| mission.is_claimable) {
                hint(
                    page,
                    text!(
                        "Claim with `liza domsters missions --claim`.",
                        "Cobra con `liza domsters missions --claim`."
                    ),
                );
            }
        });
    }
    answer(given, page, player.claim(given.words("claim").next()), |page, claims| {
        for claim in claims {
            let stone = claim.stone.iter().map(|id| Entry::name_in(&book.stones, id));
            page.line(
                Words::from(&claim.name)
                    + ": +"
                    + Words::join([card::coins(claim.coins)].into_iter().chain(stone), ", +"),
            );
        }
        if claims.is_empty() {
            page.line(text!("There is nothing to claim now.", "Ahora no hay nada que cobrar."));
        }
    })
}

fn mission(book: &Book, mission: &Mission) -> Vec<Words> {
    let Mission { progress, goal, mastery, .. } = mission;
    let stone = mission
        .stone
        .iter()
        .map(|id| text!("a stone ({it})", "una piedra de rango {it}", it = Entry::name_in(&book.rarities, id)));
    let state = match mission {
        _ if mission.is_claimed => Tone::Faint.of(text!("claimed", "cobrada")),
        _ if mission.is_claimable => Tone::Good.of(text!("done!", "¡cumplida!")),
        _ if mission.is_locked => Tone::Faint.of(text!("mastery {mastery}", "maestría {mastery}")),
        _ => Words::default(),
    };
    let bar = gauge(f64::from(*progress) / f64::from((*goal).max(1)), 6, Tone::Good) + format!(" {progress}/{goal}");
    vec![(&mission.name).into(), bar, Words::join([card::coins(mission.coins)].into_iter().chain(stone), ", "), state]
}
