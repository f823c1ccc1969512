//! What only fights show. Each scenario gets a glance, and a longer look while something in it is still in doubt.
//! The budgets count events, so the warnings are the same on every machine.

use super::{Finding, Subject, address, chances, scripts, silent_trigger, subject, trigger_subject};
use crate::{Watch, wilson};
use indexmap::IndexMap;
use liza_engine::{Event, EventKind, Fault, Fight, Linking, Log, Luck, Matchup, Outcome, Roll, Until};
use liza_lang::ir::{Expr, ExprKind, RollKind};
use liza_lang::{Span, text};
use liza_rules::{Concern, Fallback, Holder, LIMIT, Rules, Scenario, Tally};
use rustc_hash::FxHashSet;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

const SEED: u64 = 1;

/// The fights and the events of one scenario, whichever comes first.
const GLANCE: (u64, u64) = (100, 15_000);
const LOOK: (u64, u64) = (1_000, 400_000);

/// What took part in fewer fights than this may only have been unlucky.
const FAIR_TRIAL: u64 = 20;

pub(super) fn find(scenarios: &[Scenario], watch: Watch) -> Vec<Finding> {
    let mut samples: Vec<Sample> = scenarios.iter().filter(|_| !watch.is_cancelled()).filter_map(Sample::new).collect();
    let mut acted = FxHashSet::default();
    for sample in &mut samples {
        while sample.may_play(GLANCE, watch) {
            sample.play(&mut acted);
        }
    }
    for sample in &mut samples {
        while sample.may_play(LOOK, watch) && (sample.idle(&acted).next().is_some() || sample.may_end_at_limit()) {
            sample.play(&mut acted);
        }
    }
    let idle = |sample: &Sample| {
        let tried = sample.idle(&acted).filter(|(_, fights)| *fights >= FAIR_TRIAL);
        tried.map(|(part, fights)| sample.idleness(part, fights)).collect::<Vec<_>>()
    };
    let all =
        |sample: &Sample| sample.fault().into_iter().chain(sample.limit()).chain(sample.chances()).chain(idle(sample));
    samples.iter().flat_map(all).collect()
}

/// What `[meant]` calls a scenario.
pub(super) fn stem(scenario: &Scenario) -> &str {
    scenario.id.rsplit('/').next().unwrap_or_default()
}

/// Something that should act.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    Ability(usize),
    Trigger { status: usize, hook: usize },
}

impl Part {
    fn charge(self, rules: &Rules) -> (Concern, Subject) {
        match self {
            Self::Ability(ability) => (Concern::NeverCast, subject(&address(Holder::Ability(ability), rules))),
            Self::Trigger { status, hook } => (Concern::NeverFires, trigger_subject(status, hook, rules)),
        }
    }

    fn triggers(status: usize, rules: &Rules) -> impl Iterator<Item = Self> {
        rules.statuses[status].triggers.iter().map(move |trigger| Self::Trigger { status, hook: trigger.hook })
    }
}

/// Sees every roll, and changes none.
#[derive(Default)]
struct Onlooker {
    /// The fight being played, and so the number of those before it.
    fight: u64,
    /// By the roll's name: the first impossible chance, and its fight.
    impossible: IndexMap<String, (f64, u64)>,
}

impl Luck for Onlooker {
    fn force(&mut self, roll: Roll) -> Option<f64> {
        if roll.kind == RollKind::Chance
            && !chances::is_possible(roll.odds[0])
            && !self.impossible.contains_key(roll.name)
        {
            self.impossible.insert(roll.name.into(), (roll.odds[0], self.fight));
        }
        None
    }
}

/// The fights of one scenario so far.
struct Sample {
    matchup: Matchup,
    rules: Arc<Rules>,
    fight: Fight,
    onlooker: Onlooker,
    events: u64,
    at_limit: u64,
    fault: Option<Box<Fault>>,
    acted: BTreeSet<Part>,
    /// What has not acted, and the fights in which it could have.
    waiting: BTreeMap<Part, u64>,
}

impl Sample {
    fn new(scenario: &Scenario) -> Option<Self> {
        let linking = Linking { log: Log::Events, keep_rolls: true, ..Linking::default() };
        let matchup = Matchup::link(scenario, &linking).ok()?;
        Some(Self {
            rules: scenario.rules.clone(),
            fight: matchup.fight(SEED, 0),
            matchup,
            onlooker: Onlooker::default(),
            events: 0,
            at_limit: 0,
            fault: None,
            acted: BTreeSet::new(),
            waiting: BTreeMap::new(),
        })
    }

    fn may_play(&self, (fights, events): (u64, u64), watch: Watch) -> bool {
        self.onlooker.fight < fights && self.events < events && self.fault.is_none() && !watch.is_cancelled()
    }

    /// Adds what acts for the first time to `everywhere`.
    fn play(&mut self, everywhere: &mut FxHashSet<(Concern, Subject)>) {
        self.fight.restart(SEED, self.onlooker.fight);
        self.fight.advance_with(Until::End, &mut self.onlooker);
        match self.fight.outcome() {
            Some(Outcome::Fault(fault)) => return self.fault = Some(fault.clone()),
            Some(Outcome::Ended { ending: LIMIT, .. }) => self.at_limit += 1,
            _ => {}
        }
        self.onlooker.fight += 1;
        self.events += self.fight.events().len() as u64 + self.fight.omitted();
        let (present, acting) = self.parts();
        for part in acting.into_iter().filter(|part| self.acted.insert(*part)) {
            self.waiting.remove(&part);
            everywhere.insert(part.charge(&self.rules));
        }
        for part in present.difference(&self.acted) {
            *self.waiting.entry(*part).or_default() += 1;
        }
    }

    /// What could have acted in the last fight, and what did.
    fn parts(&self) -> (BTreeSet<Part>, Vec<Part>) {
        let (rules, units) = (&*self.rules, self.matchup.scenario().units().map(|(_, unit)| unit));
        let mut has_fought: Vec<bool> = units.clone().map(|unit| !unit.benched && unit.summoner.is_none()).collect();
        let (mut borne, mut acting) = (BTreeSet::new(), Vec::new());
        for Event { origin, kind, .. } in self.fight.events() {
            match (kind, *origin) {
                (&EventKind::Trigger { hook, .. }, Some(Holder::Status(status))) => {
                    acting.push(Part::Trigger { status, hook })
                }
                (&EventKind::Applied { status, .. }, _) => _ = borne.insert(status),
                (&(EventKind::Entered { unit: Some(unit) } | EventKind::Summoned { unit: Some(unit) }), _) => {
                    has_fought[unit] = true;
                }
                _ => {}
            }
        }
        for (key, _) in self.matchup.read(self.fight.tallies()) {
            match (key.tally, key.origin) {
                (Tally::CASTS, Some(Holder::Ability(ability))) => acting.push(Part::Ability(ability)),
                // The log does not say which of them it was.
                (Tally::TRIGGERS, Some(Holder::Status(status)))
                    if rules.statuses[status].quiet || self.fight.omitted() > 0 =>
                {
                    acting.extend(Part::triggers(status, rules));
                }
                _ => {}
            }
        }
        let mut present = BTreeSet::new();
        for (unit, _) in units.zip(has_fought).filter(|(_, has_fought)| *has_fought) {
            present.extend(unit.abilities(rules).iter().map(|slot| Part::Ability(slot.holds)));
            borne.extend(unit.equipment(rules).iter().map(|slot| slot.holds));
        }
        present.extend(borne.into_iter().flat_map(|status| Part::triggers(status, rules)));
        (present, acting)
    }

    /// What has acted in no scenario, with the fights that it has had here.
    fn idle(&self, acted: &FxHashSet<(Concern, Subject)>) -> impl Iterator<Item = (Part, u64)> {
        self.waiting.iter().map(|(part, fights)| (*part, *fights)).filter(|(part, _)| {
            let charge = part.charge(&self.rules);
            !acted.contains(&charge) && !self.rules.is_meant(charge.0, &charge.1)
        })
    }

    fn idleness(&self, part: Part, fights: u64) -> Finding {
        let (rules, scenario) = (&self.rules, self.matchup.scenario());
        let name = &scenario.id;
        let ability = match part {
            Part::Ability(ability) => ability,
            Part::Trigger { status, hook } => {
                let why =
                    text!("never fired in {fights} fights of `{name}`", "no saltó en {fights} combates de `{name}`");
                let help = text!(
                    "look at its `if`, `every` and `of`, and at whom the hook is raised on",
                    "revisa sus `if`, `every` y `of`, y sobre quién se lanza el gancho"
                );
                return silent_trigger(status, hook, rules, why, help);
            }
        };
        let about = &rules.abilities[ability].card.about;
        let id = &about.id;
        let message = text!(
            "`{id}` was never cast in {fights} fights of `{name}`",
            "`{id}` no se usó en {fights} combates de `{name}`"
        );
        let help = match self.always_ahead_of(ability) {
            Some(other) => text!(
                "its unit takes the first ready ability, and `{other}` is always ready: put `{id}` before it, or give the unit a policy",
                "su unidad elige la primera habilidad disponible, y `{other}` siempre lo está: pon `{id}` antes, o dale una táctica a la unidad"
            ),
            None => text!(
                "look at its `if`, `cost` and `target`, and at its unit's policy",
                "revisa sus `if`, `cost` y `target`, y la táctica de su unidad"
            ),
        };
        Finding::new(Concern::NeverCast, part.charge(rules).1, rules, about.span, (message, help))
    }

    /// The commonest cause: an earlier ability that nothing ever holds back.
    fn always_ahead_of(&self, ability: usize) -> Option<&str> {
        let rules = &*self.rules;
        self.matchup.scenario().units().find_map(|(_, unit)| {
            let (slots, policy) = (unit.abilities(rules), &rules.policies[unit.policy(rules)]);
            let earlier = &slots[..slots.iter().position(|slot| slot.holds == ability)?];
            let mut earlier = earlier.iter().filter(|slot| self.acted.contains(&Part::Ability(slot.holds)));
            let free = earlier.find_map(|slot| {
                let it = &rules.abilities[slot.holds];
                let is_free =
                    it.costs.is_empty() && [&it.condition, &it.cooldown, &it.uses].iter().all(|it| it.is_none());
                is_free.then_some(it.card.about.id.as_str())
            });
            free.filter(|_| {
                policy.preferences.is_empty() && policy.score.is_none() && policy.otherwise == Fallback::First
            })
        })
    }

    fn may_end_at_limit(&self) -> bool {
        let (low, high) = wilson(self.at_limit, self.onlooker.fight);
        self.at_limit > 0 && low <= 0.5 && 0.5 < high
    }

    fn limit(&self) -> Option<Finding> {
        let (scenario, at_limit, fights) = (self.matchup.scenario(), self.at_limit, self.onlooker.fight);
        let limit = self.rules.game.limit.as_ref().filter(|_| at_limit > 0 && wilson(at_limit, fights).0 > 0.5)?;
        let name = &scenario.id;
        let words = (
            text!(
                "{at_limit} of {fights} fights of `{name}` ran into the round limit",
                "{at_limit} de {fights} combates de `{name}` llegaron al límite de rondas"
            ),
            text!(
                "damage may be too low or healing too high; `liza replay` shows such a fight",
                "puede que falte daño o sobre curación; `liza replay` muestra uno de esos combates"
            ),
        );
        Some(Finding::new(Concern::AtLimit, subject(&[stem(scenario)]), &self.rules, limit.body.span, words))
    }

    fn fault(&self) -> Option<Finding> {
        let (fault, scenario, fight) = (self.fault.as_ref()?, self.matchup.scenario(), self.onlooker.fight);
        let name = &scenario.id;
        let words = (
            text!(
                "fight {fight} of `{name}` faults: {why}",
                "el combate {fight} de `{name}` falla: {why}",
                why = fault.message
            ),
            text!(
                "`liza replay` with `--fight {fight}` shows what led to it",
                "`liza replay` con `--fight {fight}` muestra cómo se llegó a eso"
            ),
        );
        let finding =
            Finding::new(Concern::Fault, subject(&[stem(scenario)]), &self.rules, self.rules.game.about.span, words);
        Some(Finding { place: fault.place.clone(), ..finding })
    }

    fn chances(&self) -> Vec<Finding> {
        let name = &self.matchup.scenario().id;
        let finding = |(roll, (chance, fight)): (&String, &(f64, u64))| {
            let (chance, subject) = (chances::rounded(*chance), subject(&[roll]));
            let message = text!(
                "the roll `{roll}` had a chance of {chance} in fight {fight} of `{name}`",
                "la tirada `{roll}` tuvo una probabilidad de {chance} en el combate {fight} de `{name}`"
            );
            let span = (!self.rules.is_meant(Concern::Chance, &subject)).then(|| self.rolled_at(roll, *fight))??;
            Some(Finding::new(Concern::Chance, subject, &self.rules, span, (message, chances::range_help())))
        };
        self.onlooker.impossible.iter().filter_map(finding).collect()
    }

    /// Rolls may share a name, and then the fight is played again to see whose it was.
    fn rolled_at(&self, roll: &str, index: u64) -> Option<Span> {
        fn collect(expr: &Expr, roll: &str, found: &mut dyn FnMut(Span)) {
            if let ExprKind::Roll { kind: RollKind::Chance, name, odds } = &expr.kind
                && name == roll
                && !matches!(odds[0].kind, ExprKind::Constant(_))
            {
                found(odds[0].span);
            }
            scripts::parts(expr, &mut |part| collect(part, roll, found));
        }
        let mut places = Vec::new();
        let routines = self.rules.routines.values().map(|routine| (None, &routine.script));
        for (owner, script) in routines.chain(scripts::entries(&self.rules)).filter(|(_, script)| script.uses.rolls) {
            collect(&script.body, roll, &mut |span| places.push((owner, span)));
        }
        let origin = || {
            let linking = Linking { log: Log::Factors, ..Linking::default() };
            let mut fight = Matchup::link(self.matchup.scenario(), &linking).ok()?.fight(SEED, index);
            fight.run();
            let is_it = |event: &&Event| {
                matches!(&event.kind, EventKind::Roll { name, kind: RollKind::Chance, odds, .. }
                    if name == roll && !chances::is_possible(odds[0]))
            };
            fight.events().iter().find(is_it)?.origin
        };
        let origin = if places.len() > 1 { origin() } else { None };
        places.iter().find(|(owner, _)| *owner == origin).or(places.first()).map(|(_, span)| *span)
    }
}
