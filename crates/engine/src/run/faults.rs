//! Puts a failure into words.

use super::Failure;
use super::agenda::MAX_WAITING;
use super::chains::MAX_CHAIN;
use super::piles::MAX_CANDIDATES;
use super::state::{MAX_JOBS, MAX_JOBS_AT_ONCE, MAX_LOOPS, State};
use crate::Fault;
use crate::program::{Cause, Program, TriggerId};
use crate::tallies::MAX_AMOUNT;
use liza_lang::{Text, text};

#[cold]
pub(super) fn fault(program: &Program, state: &State, failure: &Failure) -> Fault {
    let (rules, site) = (&program.scenario.rules, failure.at.map(|at| program.sites[at]));
    let nest = |nest: Option<u32>| nest.map(|nest| program.tables.nests[nest as usize]);
    let inlined = std::iter::successors(nest(site.and_then(|site| site.nest)), |(_, outer)| nest(*outer));
    let describe = |TriggerId { status, index }| {
        let status = &rules.statuses[status as usize];
        let (id, trigger) = (&status.card.about.id, &status.triggers[index as usize]);
        let hook = rules.words.hooks.get_index(trigger.hook).map_or("", |(name, _)| name);
        Text::same(format!("{id}.{}.{hook}", if trigger.before { "before" } else { "on" }))
    };
    let mut chain: Vec<Text> = inlined.map(|(id, _)| id).chain(state.chains.triggers()).map(describe).collect();
    chain.reverse();
    Fault { message: message(program, failure.cause), place: site.map(|site| rules.sources.place(site.span)), chain }
}

fn message(program: &Program, cause: Cause) -> Text {
    match cause {
        Cause::DivisionByZero => text!("division by zero", "división entre cero"),
        Cause::NotFinite => text!("a value is not a finite number", "un valor no es un número finito"),
        Cause::TooLarge => {
            text!("an amount passes the limit of {MAX_AMOUNT:e}", "una cantidad supera el límite de {MAX_AMOUNT:e}")
        }
        Cause::NoEntry { table } => {
            let id = &program.scenario.rules.tables[table as usize].about.id;
            text!("the table `{id}` has no entry for this key", "la tabla `{id}` no tiene entrada para esta clave")
        }
        Cause::NoItem { items } => text!(
            "this list has no such item: they run from 1 to {items}",
            "esta lista no tiene ese elemento: van del 1 al {items}"
        ),
        Cause::ImpossibleOdds => text!("this roll has impossible odds", "esta tirada tiene probabilidades imposibles"),
        Cause::Interval => text!("this interval must be above 0", "este intervalo debe ser mayor que 0"),
        Cause::NothingLeft => text!(
            "nothing is left to happen, and the fight has not ended",
            "no queda nada por ocurrir y el combate no ha terminado"
        ),
        Cause::LongChain => text!(
            "a chain of triggers passed the limit of {MAX_CHAIN}",
            "una cadena de disparadores superó el límite de {MAX_CHAIN}"
        ),
        Cause::BusyInstant => text!(
            "one instant passed the limit of {MAX_JOBS_AT_ONCE} jobs",
            "un instante superó el límite de {MAX_JOBS_AT_ONCE} tareas"
        ),
        Cause::LongFight => text!(
            "the fight passed the limit of {MAX_JOBS} jobs without ending",
            "el combate superó el límite de {MAX_JOBS} tareas sin terminar"
        ),
        Cause::LongLoops => text!(
            "the fight passed the limit of {MAX_LOOPS} turns of loops",
            "el combate superó el límite de {MAX_LOOPS} vueltas de bucle"
        ),
        Cause::ManyCandidates => text!(
            "a selector passed the limit of {MAX_CANDIDATES} candidates",
            "un selector superó el límite de {MAX_CANDIDATES} candidatos"
        ),
        Cause::ManyWaiting => text!(
            "the jobs waiting on the clock passed the limit of {MAX_WAITING}",
            "las tareas que esperan en el reloj superaron el límite de {MAX_WAITING}"
        ),
        Cause::Refused(refusal) => program.tables.refusals[refusal as usize].message.clone(),
    }
}
