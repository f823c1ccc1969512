//! `liza domsters explore` and `fight`.

use super::{answer, ask, card, hint, named, open, open_with, scan, status, transfer};
use crate::Error;
use crate::command::arguments::{Given, Usage};
use crate::command::numbers::count;
use crate::command::page::{Tone, Words};
use crate::command::{Page, Status, play};
use clap::{ArgGroup, ArgMatches, Command, ValueHint};
use liza_domsters::{Book, CombatMode, Entry, Filter, Foe, Player, Sort, Spoils, Tactic, VenueKind, Verdict};
use liza_lang::{Text, text};

/// How many creatures the team picker lists.
const PICKER_ROWS: usize = 20;

pub(super) fn define_explore(usage: Usage) -> Command {
    let about = text!("Find pages near your level", "Encuentra páginas de tu nivel");
    let examples = [("domsters explore --further", text!("Look somewhere else", "Busca en otro sitio"))];
    let further = usage.flag("further", text!("Leave these pages for others", "Cambia estas páginas por otras"));
    usage.command("explore", about, &examples).args([further, usage.json()])
}

pub(super) fn explore(given: &ArgMatches, page: &mut Page) -> Result<Status, Error> {
    let (mut player, book) = open(given)?;
    answer(given, page, player.explore(given.get_flag("further")), |page, finds| {
        page.heading(text!("Wild creatures nearby", "Criaturas salvajes cercanas"));
        card::list(&book, finds.iter().map(|find| (find.number, &find.card)), page);
        hint(page, text!("Fight one with `liza domsters fight 1`.", "Combate con una: `liza domsters fight 1`."));
    })
}

pub(super) fn define(usage: Usage) -> Command {
    let about = text!(
        "Fight a page's creature, an arena, a boss or a friend",
        "Combate con la criatura de una página, una arena, un jefe o un amigo"
    );
    let examples = [
        ("domsters fight", text!("The first that `explore` finds", "La primera que encuentra `explore`")),
        ("domsters fight saved.html", text!("A page of your own", "Una página tuya")),
        ("domsters fight --arena split_screen --team 1,2", text!("Two against two", "Dos contra dos")),
    ];
    let foe = text!(
        "A number from `explore` (default 1), an HTML file, an http(s) address, or - with --auto",
        "Un número de `explore` (1 por defecto), un archivo HTML, una dirección http(s), o - con --auto"
    );
    let venue = |kind: VenueKind| {
        usage.option(
            kind.section(),
            text!("NAME", "NOMBRE"),
            text!("One that `arenas` lists", "Uno de los que muestra `arenas`"),
        )
    };
    let friend = text!("The team in a friend's export, for fun alone", "El equipo de la copia de un amigo, sin premio");
    let team = text!("Who fights, in place of your team", "Quién combate, en lugar de tu equipo");
    usage
        .command("fight", about, &examples)
        .arg(usage.positional("page", text!("PAGE", "PÁGINA"), foe).required(false).value_hint(ValueHint::FilePath))
        .args(VenueKind::ALL.map(venue))
        .arg(usage.option("friend", text!("FILE", "ARCHIVO"), friend).value_hint(ValueHint::FilePath))
        .group(ArgGroup::new("foe").args(["page", "arena", "boss", "event", "friend"]))
        .arg(usage.option("team", text!("LEAD[,ALLY]", "LÍDER[,ALIADO]"), team).value_delimiter(','))
        .args(play::manners(usage))
        .arg(usage.flag(
            "no-capture",
            text!("On auto, knock a wild creature out", "En automático, debilita a la criatura salvaje"),
        ))
        .args([usage.mode(), super::seed(usage), usage.json()])
}

pub(super) fn run(given: &ArgMatches, page: &mut Page) -> Result<Status, Error> {
    let book = super::book_in(given.words("mode").next())?;
    let foe = foe(&book, given, page)?;
    let (mut player, book) = open_with(book, given)?;
    check_kind(&mut player, &foe)?;
    let mut team = named(&mut player, given, "team")?;
    if team.len() > 2 {
        return Err(Error::new(text!("a team is one creature or two", "un equipo es de una o dos criaturas")));
    }
    if team.is_empty() && !given.get_flag("json") && !given.get_flag("auto") {
        team = pick_team(&mut player, &foe, page)?;
    }
    let tactic = if given.get_flag("no-capture") { Tactic::KnockOut } else { Tactic::Catch };
    let mut encounter = player.encounter(foe, &team, tactic).map_err(Error)?;
    if !given.get_flag("json") {
        page.heading(&encounter.title);
        encounter.foes.iter().for_each(|foe| page.paragraph(1, 1, card::headline(&book, foe)));
        page.gap();
    }
    play::converse(&mut encounter.game, given, page)?;
    let spoils = encounter.game.outcome().is_some().then(|| player.settle(&mut encounter)).transpose();
    answer(given, page, spoils, |page, spoils| match spoils {
        Some(spoils) => show(&book, spoils, page),
        None => page.line(text!("Nothing was won or used up.", "No se ha ganado ni gastado nada.")),
    })
}

fn foe(book: &Book, given: &ArgMatches, page: &Page) -> Result<Foe, Error> {
    if let Some(kind) = VenueKind::ALL.into_iter().find(|kind| given.contains_id(kind.section())) {
        return Ok(Foe::Venue(kind, given.word(kind.section()).into()));
    }
    if let Some(file) = given.words("friend").next() {
        return Ok(Foe::Friend(transfer::read(book, file)?.into()));
    }
    let source = given.words("page").next().unwrap_or("1");
    if source == "-" && !given.get_flag("auto") {
        return Err(Error::with_help(
            text!(
                "standard input cannot give both the page and your moves",
                "la entrada estándar no puede dar la página y también tus jugadas"
            ),
            text!("add `--auto`, or save the page to a file", "añade `--auto`, o guarda la página en un archivo"),
        ));
    }
    source.parse().map(Foe::Found).or_else(|_| Ok(Foe::Wild(scan::read(book, source, page)?.creature.into())))
}

/// Says so if a venue was asked for as another kind, such as a boss as an arena.
fn check_kind(player: &mut Player, foe: &Foe) -> Result<(), Error> {
    let Foe::Venue(asked, name) = foe else { return Ok(()) };
    let lists = |kind| player.venues().read(kind).map(|venues| Entry::find(&venues, name, None).is_ok());
    if lists(*asked).map_err(Error)? {
        return Ok(());
    }
    let Some(kind) = VenueKind::ALL.into_iter().find(|kind| lists(*kind).unwrap_or(false)) else { return Ok(()) };
    let (asked, kind) = (asked.section(), kind.section());
    Err(Error::new(text!(
        "`{name}` needs `--{kind}`, not `--{asked}`",
        "`{name}` va con `--{kind}`, no con `--{asked}`"
    )))
}

/// Asks for two creatures when the fight is 2v2 and the lead has no ally. Otherwise the chosen team stands.
fn pick_team(player: &mut Player, foe: &Foe, page: &mut Page) -> Result<Vec<u32>, Error> {
    let Foe::Venue(kind, name) = foe else { return Ok(Vec::new()) };
    let (status, bill) = (player.status().map_err(Error)?, player.bill(*kind).map_err(Error)?);
    let venues: Vec<_> = bill.iter().filter(|it| it.obstacle.is_none()).map(|it| it.venue.clone()).collect();
    let is_pairs = Entry::find(&venues, name, None).is_ok_and(|venue| venue.combat_mode() == CombatMode::Pairs);
    if !is_pairs || status.team.len() > 1 || status.creatures < 2 {
        return Ok(Vec::new());
    }
    let cards = player.collection(&Filter { sort: Sort::Power, ..Filter::default() }).map_err(Error)?;
    page.heading(text!("This fight is 2v2. Your strongest:", "Este combate es 2v2. Tus criaturas más fuertes:"));
    card::list_kept(player.book(), &cards[..cards.len().min(PICKER_ROWS)], page);
    let reply = ask(page, text!("Type the numbers of two:", "Escribe los números de dos:"))?;
    let typed = reply.split([' ', ',']).filter(|word| !word.is_empty());
    typed.map(|word| player.find(word).map_err(Error)).collect()
}

fn show(book: &Book, spoils: &Spoils, page: &mut Page) {
    page.heading(match spoils.verdict {
        Verdict::Won => text!("You win!", "¡Has ganado!"),
        Verdict::Captured => text!("Captured!", "¡Capturada!"),
        Verdict::Lost => text!("You lose. Your creatures recover.", "Has perdido. Tus criaturas se recuperan."),
        Verdict::Drawn => text!("A draw.", "Empate."),
    });
    let mut lines: Vec<Words> = spoils.captured.iter().map(|it| card::headline(book, it)).collect();
    for growth in spoils.team.iter().filter(|growth| growth.exp > 0) {
        let level = growth.card.creature.level;
        let rise = if level > growth.level_before {
            text!(", and is now level {level}", ", y sube al nivel {level}")
        } else {
            Text::default()
        };
        lines.push(
            card::name(&growth.card)
                + text!(" gains {exp} EXP", " gana {exp} de EXP", exp = count(growth.exp))
                + Tone::Good.of(rise),
        );
    }
    if spoils.coins > 0 {
        let prize = (spoils.prize > 0)
            .then(|| text!(" (today's prize: {it})", " (premio de hoy: {it})", it = count(spoils.prize.into())));
        lines.push(Words::from("+") + card::coins(spoils.coins) + prize.unwrap_or_default());
    }
    let found = |id: &String| text!("You find a {it}!", "¡Encuentras una {it}!", it = Entry::name_in(&book.stones, id));
    lines.extend(spoils.stone.iter().map(|id| Tone::Caution.of(found(id))));
    let used = |(id, count): (&String, &u32)| {
        text!("Used: {count} × {it}", "Gastado: {count} × {it}", it = Entry::name_in(&book.items, id))
    };
    lines.extend(spoils.used.iter().map(used).map(Words::from));
    let level = spoils.mastery.level;
    lines.extend(
        (level > spoils.mastery_before.level)
            .then(|| Tone::Good.of(text!("Your mastery is now {level}", "Tu maestría sube a {level}"))),
    );
    lines.into_iter().for_each(|line| page.paragraph(1, 1, line));
    status::rewards(&spoils.rewards, page);
}
