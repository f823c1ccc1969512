//! What must hold for every ruleset, whatever its game. A verdict depends on the seed alone, so it never flakes.

mod books;
mod fairness;
mod sameness;
#[cfg(test)]
mod tests;

use crate::{Batch, Watch, describe, pairing};
use liza_engine::{Fight, Linking, Log, Matchup};
use liza_lang::{Text, text};
use liza_rules::{Error, Rules, Scenario};
use std::sync::Arc;

const MAX_PAIRINGS: usize = 12;

/// About how many events a ruleset's scenarios may take between them, in a batch and in the fights that are logged.
const BATCH_EVENTS: u64 = 2_000_000;
const LOGGED_EVENTS: u64 = 40_000;

/// What went wrong, if anything did.
type Checked = Result<(), Text>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Check {
    Ends,
    Threads,
    Alone,
    Logging,
    Cloning,
    Specialising,
    Pools,
    Deaths,
    Mirror,
    Swapping,
}

#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub seed: u64,
    /// Fights of each scenario. `None` fits the number to their length.
    pub fights: Option<u64>,
    pub threads: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct Verdict {
    pub check: Check,
    pub scenario: String,
    pub failure: Option<Text>,
}

impl Check {
    pub const ALL: [Self; 10] = [
        Self::Ends,
        Self::Threads,
        Self::Alone,
        Self::Logging,
        Self::Cloning,
        Self::Specialising,
        Self::Pools,
        Self::Deaths,
        Self::Mirror,
        Self::Swapping,
    ];

    pub fn id(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    pub fn claim(self) -> Text {
        match self {
            Self::Ends => text!("every fight ends, without a fault", "todo combate termina, sin fallos"),
            Self::Threads => text!("the number of threads changes nothing", "el número de hilos no cambia nada"),
            Self::Alone => {
                text!("a fight is the same alone as in a batch", "un combate es igual solo que en una tanda")
            }
            Self::Logging => text!("logging a fight does not change it", "registrar un combate no lo cambia"),
            Self::Cloning => text!("a copy of a fight goes on identically", "la copia de un combate sigue igual"),
            Self::Specialising => {
                text!("specialised and plain fights agree event for event", "especializar no cambia ningún suceso")
            }
            Self::Pools => text!("tallies equal what pools lost and gained", "los recuentos cuadran con las reservas"),
            Self::Deaths => text!("a unit falls once a life, and stays down", "una unidad cae una sola vez por vida"),
            Self::Mirror => text!("the mirror scenario is even", "el escenario espejo está igualado"),
            Self::Swapping => text!(
                "when all fall together, the order of the sides decides nothing",
                "si todos caen a la vez, el orden de los bandos no decide nada"
            ),
        }
    }
}

/// For a ruleset without scenarios: each preset against the next.
pub fn pairings(rules: &Arc<Rules>) -> Vec<Scenario> {
    let count = rules.presets.len();
    let pairs = (0..count).map(|first| pairing(rules, first, (first + 1) % count));
    pairs
        .filter(|pair| pair.validate().and_then(|()| Matchup::link(pair, &Linking::default())).is_ok())
        .take(MAX_PAIRINGS)
        .collect()
}

/// The verdict of each check on each scenario that it applies to. Once `watch` has cancelled it, they mean nothing.
pub fn run(scenarios: &[Scenario], plan: Plan, watch: Watch) -> Result<Vec<Verdict>, Error> {
    let mut verdicts = Vec::new();
    for scenario in scenarios.iter().take_while(|_| !watch.is_cancelled()) {
        let checked = Subject::new(scenario, scenarios.len() as u64, plan)?.check(watch)?;
        verdicts.extend(checked.into_iter().map(|(check, it)| Verdict {
            check,
            scenario: scenario.id.clone(),
            failure: it.err(),
        }));
    }
    Ok(verdicts)
}

/// One scenario, linked each way that is compared.
struct Subject<'a> {
    scenario: &'a Scenario,
    plan: Plan,
    fast: Series,
    logged: Series,
    /// The first fight's, as the measure of a fight's cost.
    events: u64,
    batch: Batch,
    sample: u64,
}

impl<'a> Subject<'a> {
    fn new(scenario: &'a Scenario, among: u64, plan: Plan) -> Result<Self, Error> {
        let logged = Series::link(scenario, plan.seed, false, Log::Events)?;
        let events = logged.played(0).events().len().max(1) as u64;
        let fights = plan.fights.unwrap_or((BATCH_EVENTS / among / events).clamp(16, 1000));
        Ok(Self {
            scenario,
            plan,
            fast: Series::link(scenario, plan.seed, false, Log::Off)?,
            logged,
            events,
            batch: Batch { threads: plan.threads, ..Batch::new(fights, plan.seed) },
            sample: plan.fights.unwrap_or((LOGGED_EVENTS / among / events).clamp(3, 40)),
        })
    }

    fn check(&self, watch: Watch) -> Result<Vec<(Check, Checked)>, Error> {
        let (fast, logged) = (&self.fast, &self.logged);
        let play = |batch: Batch| batch.run(&fast.matchup, watch);
        let batch = play(Batch { threads: Some(self.batch.threads.unwrap_or(3).max(2)), ..self.batch })?;
        if let Some((seen, fault)) = batch.totals.causes().first() {
            // The other checks would only meet the same fault, slowly.
            return Ok(vec![(Check::Ends, Err(in_fight(seen.first, describe(fault))))]);
        }
        if watch.is_cancelled() {
            return Ok(Vec::new());
        }
        let explained = |plain| Series::link(self.scenario, self.plan.seed, plain, Log::Factors);
        let (specialised, plain) = (explained(false)?, explained(true)?);
        let each = |check: &dyn Fn(u64) -> Checked| {
            let mut wanted = (0..self.sample).take_while(|_| !watch.is_cancelled());
            wanted.try_for_each(|index| check(index).map_err(|failure| in_fight(index, failure)))
        };
        let alone = |series| sameness::after_others(series, self.sample, watch, Fight::restart);
        let mut checked = vec![
            (Check::Ends, Ok(())),
            (Check::Threads, sameness::batches(&batch, &play(Batch { threads: Some(1), ..self.batch })?)),
            (Check::Alone, alone(fast).and(alone(logged))),
            (
                Check::Logging,
                each(&|index| sameness::results(fast, logged, index).and(sameness::results(fast, &plain, index))),
            ),
            (Check::Cloning, each(&|index| sameness::clones(logged, index, Fight::clone_from))),
            (
                Check::Specialising,
                each(&|index| {
                    sameness::events(&plain, &specialised, index).and(sameness::compiled(fast, &plain, index))
                }),
            ),
            (Check::Pools, each(&|index| books::pools(&books::Books::of(logged, index)))),
            (Check::Deaths, each(&|index| books::deaths(&books::Books::of(logged, index)))),
        ];
        if self.scenario.id.ends_with("/mirror") {
            let fights = self.plan.fights.unwrap_or((2 * BATCH_EVENTS / self.events).clamp(400, 20_000));
            let totals = play(Batch { fights, ..self.batch })?.totals;
            checked.push((Check::Mirror, fairness::mirror(self.scenario, &totals)));
        }
        checked.extend(fairness::swapping(fast, self.batch.fights).map(|it| (Check::Swapping, it)));
        Ok(checked)
    }
}

/// The fights of one matchup and seed.
struct Series {
    matchup: Matchup,
    seed: u64,
}

impl Series {
    fn link(scenario: &Scenario, seed: u64, plain: bool, log: Log) -> Result<Self, Error> {
        Ok(Self { matchup: Matchup::link(scenario, &Linking { plain, log, ..Linking::default() })?, seed })
    }

    fn played(&self, index: u64) -> Fight {
        let mut fight = self.matchup.fight(self.seed, index);
        fight.run();
        fight
    }
}

fn in_fight(index: u64, failure: Text) -> Text {
    text!("fight {index}: {failure}", "combate {index}: {failure}", failure = failure)
}
