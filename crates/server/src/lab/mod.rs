//! The lab's questions. Each is the command's own, so the answers are the same.

mod bounds;
mod survey;

pub(crate) use survey::survey;

use crate::draft::Draft;
use crate::problem::Problem;
use crate::run::Run;
use crate::typescript::Files;
use crate::{Answer, Context};
use bounds::{Size, capped};
use liza_lab::Watch;
use liza_lab::balance::{Duels, Matrix};
use liza_lab::optimize::{Optimize, Optimum, legal};
use liza_lab::study::{Compare, Comparison, Field, Runner, Setup, Solution, Solve, Sweep, Swept, Weigh, Weights};
use liza_lang::{Diagnostic, text};
use liza_rules::{Error, Scenario};
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Asked<Q> {
    scenario: Draft,
    question: Q,
}

pub(crate) fn types(files: &mut Files) {
    files.with::<survey::Survey>().with::<Compare>().with::<Comparison>().with::<Weigh>().with::<Weights>();
    files.with::<Sweep>().with::<Swept>().with::<Solve>().with::<Solution>();
    files.with::<Optimize>().with::<Optimum>().with::<Matrix>().with::<Duels>();
}

pub(crate) fn compare(context: &Context, asked: Asked<Compare>, run: &Run<()>) -> Answer<Comparison> {
    let Compare { fights, against, with, scenarios, set, .. } = &asked.question;
    Size { fights: *fights, lists: &[against, with, scenarios, set] }.check()?;
    let scenario = asked.fightable(context)?;
    for (index, changes) in with.iter().enumerate() {
        let mut changed = scenario.clone();
        let mut changes = Compare::changes(changes);
        let made = changes.try_for_each(|change| changed.set_typed(change)).and_then(|()| legal(&changed));
        made.map_err(|error| blame(error, &["with", &index.to_string()]))?;
    }
    ask(context, run, &scenario, against, |setup| asked.question.answer(&scenario, setup))
}

pub(crate) fn weights(context: &Context, asked: Asked<Weigh>, run: &Run<()>) -> Answer<Weights> {
    let Weigh { fights, against, stats, steps, .. } = &asked.question;
    Size { fights: *fights, lists: &[against, stats, steps] }.check()?;
    let scenario = asked.fightable(context)?;
    ask(context, run, &scenario, against, |setup| asked.question.answer(&scenario, setup))
}

pub(crate) fn sweep(context: &Context, asked: Asked<Sweep>, run: &Run<()>) -> Answer<Swept> {
    let Sweep { fights, against, .. } = &asked.question;
    Size { fights: *fights, lists: &[against] }.check()?;
    let scenario = asked.fightable(context)?;
    ask(context, run, &scenario, against, |setup| asked.question.answer(&scenario, setup))
}

pub(crate) fn solve(context: &Context, asked: Asked<Solve>, run: &Run<()>) -> Answer<Solution> {
    let Solve { fights, against, .. } = &asked.question;
    Size { fights: *fights, lists: &[against] }.check()?;
    let scenario = asked.fightable(context)?;
    ask(context, run, &scenario, against, |setup| asked.question.answer(&scenario, setup))
}

pub(crate) fn optimize(context: &Context, asked: Asked<Optimize>, run: &Run<()>) -> Answer<Optimum> {
    let Optimize { fights, against, lock, own, .. } = &asked.question;
    Size { fights: *fights, lists: &[against, lock, own.as_deref().unwrap_or_default()] }.check()?;
    let scenario = asked.fightable(context)?;
    ask(context, run, &scenario, against, |setup| asked.question.answer(&scenario, setup))
}

/// Of the scenario, only its rules count: the game, the mode and its own cards.
pub(crate) fn matrix(context: &Context, asked: Asked<Matrix>, run: &Run<()>) -> Answer<Duels> {
    let Matrix { fights, presets, without, set, .. } = &asked.question;
    Size { fights: *fights, lists: &[presets, without, set] }.check()?;
    let scenario = asked.scenario.load(context)?;
    ask(context, run, &scenario, &[], |setup| asked.question.answer(&scenario.rules, setup))
}

impl<Q> Asked<Q> {
    /// Checked first, so that the scenario's own mistake is not blamed on the question.
    fn fightable(&self, context: &Context) -> Answer<Scenario> {
        let scenario = self.scenario.load(context)?;
        legal(&scenario).map_err(|error| self.scenario.locate(error))?;
        Ok(scenario)
    }
}

fn ask<A>(
    context: &Context,
    run: &Run<()>,
    scenario: &Scenario,
    against: &[String],
    answer: impl FnOnce(&Setup) -> Result<A, Error>,
) -> Answer<A> {
    let load = &|name: &str| ready_made(context, name);
    let setup = Setup { threads: None, watch: Watch::default(), language: context.language, load };
    run.watch(|watch| capped(watch, |watch| answer(&Setup { watch, ..setup })))?.map_err(|error| {
        let field = Runner::new(1, Some(1), setup.watch).and_then(|it| Field::new(scenario, 0, against, &it, &setup));
        let is_the_field_s = field.is_err_and(|refusal| refusal.message() == error.message());
        blame(error, if is_the_field_s { &["against"] } else { &[] })
    })
}

/// `GAME/NAME`, among the scenarios of the games on offer.
fn ready_made(context: &Context, name: &str) -> Result<Scenario, Error> {
    let known = name.rsplit_once('/').filter(|(game, _)| context.lab.game(game, None).is_ok_and(|it| it.id == *game));
    let Some((game, stem)) = known else {
        let message = text!(
            "`{name}` is not a scenario of one of this lab's games, and it reads no file",
            "`{name}` no es un escenario de ningún juego de este laboratorio, que no lee archivos"
        );
        let help = text!("name a preset, or GAME/SCENARIO", "indica una plantilla o JUEGO/ESCENARIO");
        return Err(Diagnostic::nowhere(message).help(help).into());
    };
    context.lab.library.scenario_of(&*context.lab.rules(game)?, stem)
}

/// Points at a part of the question. A line of the scenario's TOML would mean nothing to someone who never saw it.
fn blame(error: Error, keys: &[&str]) -> Problem {
    let path = ["question"].iter().chain(keys).map(|key| key.to_string()).collect();
    Problem { place: None, path: Some(path), ..error.into() }
}
