//! A fight whose clock waits for nobody. People give orders at any moment, and each decision takes the latest.

mod file;
mod orders;
mod panel;

pub use file::Recorded;
pub use orders::{Order, Panel, Readiness, Skill};

use crate::Replay;
use crate::play::Readings;
use crate::replay::{Event, Glossary};
use liza_engine::{Choice, Control, Fight, Linking, Log, Matchup, Outcome, Pause, TallyKey, Until};
use liza_lang::text;
use liza_rules::{Error, Scenario};
use orders::Recording;

/// For each unit, so that a recording stays small.
const MAX_ORDERS: usize = 5_000;

/// Fight 0 of its seed. It has no clock of its own: see [`Live::advance_to`].
#[derive(Debug)]
pub struct Live {
    /// As it was given, with no places for summons.
    given: Scenario,
    matchup: Matchup,
    fight: Fight,
    cooldowns: Readings,
    seats: Vec<Seat>,
    recording: Recording,
    /// In milliseconds.
    now: u64,
    /// How many of the fight's events [`Live::news`] has been through, and the names that they mention.
    told: usize,
    names: Glossary,
}

#[derive(Debug, Default)]
struct Seat {
    unit: usize,
    is_auto: bool,
    target: Option<usize>,
    /// An ability and its target.
    queued: Option<(usize, usize)>,
    /// The millisecond at which its open decision is made without its player.
    deadline: Option<u64>,
    orders: usize,
}

fn seconds(milliseconds: u64) -> f64 {
    milliseconds as f64 / 1000.0
}

fn position(scenario: &Scenario, id: &str) -> Result<usize, Error> {
    let found = scenario.units().position(|(_, unit)| unit.id == id);
    found.ok_or_else(|| Error::new(text!("this fight has no unit `{id}`", "este combate no tiene la unidad `{id}`")))
}

impl Live {
    /// People play `units`. A decision stays open for `patience` milliseconds, and then the unit attacks.
    pub fn start(scenario: &Scenario, seed: u64, units: &[String], patience: u64) -> Result<Self, Error> {
        let played = units.iter().map(|id| position(scenario, id)).collect::<Result<Vec<_>, _>>()?;
        if let Some(id) = units.iter().enumerate().find_map(|(at, id)| units[..at].contains(id).then_some(id)) {
            return Err(Error::new(text!(
                "two people play the unit `{id}`",
                "dos personas juegan con la unidad `{id}`"
            )));
        }
        let (cooldowns, probes) = Readings::plan_cooldowns(scenario, &played)?;
        let matchup =
            Matchup::link(scenario, &Linking { interactive: true, log: Log::Events, probes, ..Linking::default() })?;
        let fight = matchup.fight(seed, 0);
        let mut live = Self {
            names: Replay::record(matchup.scenario(), &fight, 0, 0).names,
            given: scenario.clone(),
            matchup,
            fight,
            cooldowns,
            seats: played.into_iter().map(|unit| Seat { unit, ..Seat::default() }).collect(),
            recording: Recording { seed, units: units.into(), patience, orders: Vec::new() },
            now: 0,
            told: 0,
        };
        (0..live.seats.len()).try_for_each(|seat| live.hand_over(seat, false))?;
        live.advance_to(0);
        Ok(live)
    }

    /// Plays all that is due by this millisecond. How the time is cut into calls changes nothing.
    pub fn advance_to(&mut self, millisecond: u64) {
        self.now = self.now.max(millisecond);
        while self.outcome().is_none() {
            let stop = self.seats.iter().filter_map(|seat| seat.deadline).fold(self.now, u64::min);
            let pause = self.fight.advance(if stop == u64::MAX { Until::End } else { Until::Time(seconds(stop)) });
            let asked = self.fight.deciding();
            let is_new = |seat: &Seat| asked.contains(&seat.unit) && seat.deadline.is_none();
            // A unit that is asked again before it has answered would hold the clock up.
            let is_held_up = matches!(pause, Pause::Decide(_)) && !self.seats.iter().any(is_new);
            let deadline = ((self.fight.seconds() * 1000.0) as u64).saturating_add(self.recording.patience);
            let mut is_settled = pause == Pause::Reached && stop == self.now;
            for at in 0..self.seats.len() {
                let seat = &mut self.seats[at];
                if !asked.contains(&seat.unit) {
                    seat.deadline = None;
                    continue;
                }
                let is_late = *seat.deadline.get_or_insert(deadline) <= stop && pause == Pause::Reached;
                if is_late || is_held_up || seat.queued.is_some() || self.recording.patience == 0 {
                    self.answer(at);
                    is_settled = false;
                }
            }
            if is_settled {
                return;
            }
        }
    }

    /// With the order if that can still be followed; else with the plain attack; else by passing.
    fn answer(&mut self, seat: usize) {
        let (plain, seat) = (self.plain_attack(self.seats[seat].unit), &mut self.seats[seat]);
        let choices = self.fight.choices(seat.unit);
        let ordered = seat.queued.take().and_then(|(ability, target)| seat.best(&choices, ability, Some(target)));
        let choice = ordered.or_else(|| seat.best(&choices, plain?, None));
        if let Some((_, target)) = choice.filter(|(ability, _)| Some(*ability) == plain) {
            seat.target = Some(target);
        }
        seat.deadline = None;
        self.fight.choose(seat.unit, choice).expect("the unit is asked, and the choice is one of its own");
    }

    /// Every unit's first ability, or else the first of its own.
    fn plain_attack(&self, unit: usize) -> Option<usize> {
        self.abilities(unit).next()
    }

    fn abilities(&self, unit: usize) -> impl Iterator<Item = usize> {
        let rules = &*self.scenario().rules;
        let own = self.scenario().units().nth(unit).into_iter().flat_map(|(_, unit)| unit.abilities(rules));
        let (first, rest) = rules.game.abilities.split_at(rules.game.abilities.len().min(1));
        first.iter().copied().chain(own.map(|slot| slot.holds)).chain(rest.iter().copied())
    }

    fn hand_over(&mut self, seat: usize, is_auto: bool) -> Result<(), Error> {
        let control = match self.recording.patience {
            _ if is_auto => Control::Policy,
            0 => Control::Blocking,
            _ => Control::Open,
        };
        let seat = &mut self.seats[seat];
        (seat.is_auto, seat.queued) = (is_auto, None);
        self.fight.control(seat.unit, control)
    }

    /// An order that the rules do not allow now is refused, and changes nothing.
    pub fn order(&mut self, id: &str, order: Order) -> Result<(), Error> {
        let at = self.seat(id)?;
        let Seat { unit, is_auto, orders, .. } = self.seats[at];
        let refuse = |why| Err(Error::new(why));
        match &order {
            _ if self.outcome().is_some() => return refuse(text!("the fight is over", "el combate ha terminado")),
            Order::Auto { on } if *on == is_auto => return Ok(()),
            Order::Auto { on: true } => self.hand_over(at, true)?,
            _ if orders >= MAX_ORDERS => {
                return refuse(text!(
                    "the limit is {MAX_ORDERS} orders for a unit in one fight",
                    "el límite es de {MAX_ORDERS} órdenes por unidad en un combate"
                ));
            }
            Order::Auto { on: false } => self.hand_over(at, false)?,
            Order::Cancel => self.seats[at].queued = None,
            Order::Aim { target } => self.seats[at].target = Some(position(self.scenario(), target)?),
            Order::Use { .. } if is_auto => {
                return refuse(text!("this unit is playing by itself", "esta unidad está jugando sola"));
            }
            Order::Use { ability, target } => {
                let ability = self.scenario().rules.words.abilities.get_index_of(ability);
                let target = target.as_ref().map(|id| self.target(id)).transpose()?;
                let choices = self.fight.choices(unit);
                let choice = ability.and_then(|ability| self.seats[at].best(&choices, ability, target));
                match choice {
                    None => return refuse(text!("that cannot be used now", "eso no se puede usar ahora")),
                    Some((_, found)) if target.is_some_and(|wanted| wanted != found) => {
                        return refuse(text!(
                            "that cannot be used on that target",
                            "eso no se puede usar en ese objetivo"
                        ));
                    }
                    Some(_) => self.seats[at].queued = choice,
                }
            }
        }
        self.seats[at].orders += 1;
        self.recording.orders.push((self.now, id.into(), order));
        self.advance_to(self.now);
        Ok(())
    }

    /// The field comes after the units.
    fn target(&self, id: &str) -> Result<usize, Error> {
        let units = self.scenario().units().count();
        position(self.scenario(), id).or_else(|unknown| if id == "field" { Ok(units) } else { Err(unknown) })
    }

    fn seat(&self, id: &str) -> Result<usize, Error> {
        let found = self.recording.units.iter().position(|unit| unit == id);
        found.ok_or_else(|| Error::new(text!("nobody plays the unit `{id}`", "nadie juega con la unidad `{id}`")))
    }

    /// With the places for its summons.
    pub fn scenario(&self) -> &Scenario {
        self.matchup.scenario()
    }

    pub fn seconds(&self) -> f64 {
        self.fight.seconds()
    }

    /// Whether a decision is open.
    pub fn is_asking(&self) -> bool {
        self.seats.iter().any(|seat| seat.deadline.is_some())
    }

    /// `None` while the fight goes on.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.fight.outcome()
    }

    pub fn tallies(&self) -> Vec<(TallyKey, f64)> {
        self.matchup.read(self.fight.tallies())
    }

    /// The events since the last call, and all the names so far if these mention a new one.
    pub fn news(&mut self) -> (Vec<Event>, Option<&Glossary>) {
        let logged = &self.fight.events()[self.told..];
        self.told += logged.len();
        let (events, has_grown) = Event::tell(logged, self.matchup.scenario(), &mut self.names);
        (events, has_grown.then_some(&self.names))
    }

    /// The fight so far. The seed would foretell the dice, so it is 0 until the end.
    pub fn replay(&self) -> Replay {
        Replay::record(self.scenario(), &self.fight, self.outcome().map_or(0, |_| self.recording.seed), 0)
    }
}

impl Seat {
    /// The ability on the first target that it allows of: `wanted`, the one aimed at, the unit itself, and any.
    fn best(&self, choices: &[Choice], ability: usize, wanted: Option<usize>) -> Option<(usize, usize)> {
        let targets = || choices.iter().filter(|choice| choice.ability == ability).map(|choice| choice.target);
        let mut liked = [wanted, self.target, Some(self.unit)].into_iter().flatten();
        let target = liked.find(|liked| targets().any(|target| target == *liked)).or_else(|| targets().next())?;
        Some((ability, target))
    }
}
