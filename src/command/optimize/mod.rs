//! `liza optimize`: the best loadout for one unit.

mod files;
mod view;

use super::arguments::{Given, Usage, whole};
use super::document::Output;
use super::question::{self, Asked};
use super::{Page, Status};
use crate::Error;
use clap::{ArgAction, ArgMatches, Command, ValueHint};
use files::WinnerFile;
use liza_lab::Stop;
use liza_lab::optimize::{Optimize, USUAL_CANDIDATES, USUAL_FIGHTS};
use liza_lang::{Text, text};

pub(super) fn define(usage: Usage) -> Command {
    let about =
        text!("Find the abilities and equipment that win most", "Busca las habilidades y el equipo que más ganan");
    let examples = [
        (
            "optimize tft/giant --unit carry_b --own \"2x Deathblade, Giant Slayer, Swift Bow\"",
            text!("The best items among those that you have", "Los mejores objetos entre los que tienes"),
        ),
        (
            "optimize sword-x-staff/duel --unit paladin --swaps 1 --lock techniques",
            text!("Which one Charm should I change?", "¿Qué Amuleto debería cambiar?"),
        ),
        (
            "optimize gen5/reference --unit venusaur --against all --out best.toml",
            text!("The best moves against everyone, as a file", "Los mejores movimientos contra todos, en un archivo"),
        ),
    ];
    let unit = text!(
        "The unit to equip (default: the first side's, if it has only one)",
        "La unidad que equipar (por defecto, la del primer bando si solo tiene una)"
    );
    let swaps = text!(
        "Make at most so many changes; 1 ranks every single change",
        "Haz como mucho estos cambios; con 1 se ordenan todos los cambios sueltos"
    );
    let lock = text!(
        "Leave this as it is; repeatable. `abilities`, `equip`, a slot group, a slot such as `equip.2`, or a name",
        "Deja esto como está; se puede repetir. `abilities`, `equip`, un grupo de huecos, un hueco como `equip.2` o un \
         nombre"
    );
    let own = text!(
        "Use only these, and what the unit has on; repeatable. A list such as `2x Deathblade, Swift Bow`, or a file",
        "Usa solo esto y lo que la unidad lleva; se puede repetir. Una lista como `2x Espada Mortal, Arco Veloz`, o un \
         archivo"
    );
    let candidates = text!(
        "The most loadouts to play (default {USUAL_CANDIDATES}, fewer against several opponents)",
        "Máximo de combinaciones que jugar ({USUAL_CANDIDATES} por defecto, menos contra varios rivales)"
    );
    let fights = text!(
        "Fights for each finalist (default {USUAL_FIGHTS}); the search's grow in step",
        "Combates de cada finalista ({USUAL_FIGHTS} por defecto); los de la búsqueda crecen a la par"
    );
    let out = text!("Write the scenario with the best loadout", "Escribe el escenario con la mejor combinación");
    let force = text!("Let --out replace any file", "Permite que --out sustituya cualquier archivo");
    usage
        .command("optimize", about, &examples)
        .args([
            usage.scenario(),
            usage.unit(unit),
            usage.option("swaps", Text::same("N"), swaps).value_parser(whole::<usize>),
            usage.option("lock", text!("SLOTS", "HUECOS"), lock).action(ArgAction::Append),
            usage.option("own", text!("LIST|FILE", "LISTA|ARCHIVO"), own).action(ArgAction::Append),
            usage.against(),
            usage.option("candidates", Text::same("N"), candidates).value_parser(whole::<usize>),
        ])
        .args(usage.playing(fights))
        .arg(usage.option("out", text!("FILE", "ARCHIVO"), out).value_hint(ValueHint::FilePath))
        .arg(usage.flag("force", force))
        .args(usage.outputs())
}

pub(super) fn run(given: &ArgMatches, page: &mut Page) -> Result<Status, Error> {
    let (scenario, output) = (given.scenario()?, Output::new(given)?);
    let file = given.words("out").next().map(|path| WinnerFile::new(path, given)).transpose()?;
    let owned = given.words("own").map(files::owned).collect::<Result<Vec<_>, _>>()?;
    let asked = Optimize {
        unit: given.get_one("unit").cloned(),
        swaps: given.value("swaps"),
        lock: given.all("lock"),
        own: given.contains_id("own").then_some(owned),
        against: given.all("against"),
        candidates: given.value("candidates"),
        fights: given.value("fights"),
        seed: Some(given.seed()),
    };
    let optimum = question::ask(given, page, |setup| asked.answer(&scenario.0, setup))?;
    question::warn_of_lost_changes(given, page, &scenario.0, &optimum.summary);
    let written = match file {
        Some(_) if optimum.summary.stopped != Stop::Complete => {
            page.warn(text!(
                "the search did not finish, so no scenario was written",
                "la búsqueda no terminó, así que no se escribió el escenario"
            ));
            Ok(None)
        }
        file => file.map(|file| file.write(&scenario, &optimum.best.set)).transpose(),
    };
    let document = view::optimum(&optimum, given, written.as_ref().ok().and_then(Option::as_deref), page.language);
    output.deliver(page, &optimum, &document)?;
    // A full disk must not cost the answer of a long run.
    written.or_else(|error| super::print(page).and(Err(error)))?;
    Ok(question::status(optimum.summary.stopped, optimum.summary.faults))
}
