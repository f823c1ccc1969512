//! From a logged fight to a replay: positions become ids, and what the rules call quiet is dropped.

use super::{Board, Mark, Unit, UnitId, Value, Word};
use super::{Dice, Event, FORMAT, Fault, Glossary, Kind, MAX_EVENTS, Named, Origin, Pool, Replay, Side, Timeline};
use liza_engine::{EventKind, Fight, Linking, Log, Matchup, Outcome, Who};
use liza_lang::ir::RollKind;
use liza_lang::{Names, Text, Type, id_index};
use liza_rules::{About, Cell, Clock, Error, Holder, Rules, Scenario};

impl Replay {
    /// Plays fight `index` of the batch with this seed.
    pub fn play(scenario: &Scenario, seed: u64, index: u64, explained: bool) -> Result<Self, Error> {
        let log = if explained { Log::Factors } else { Log::Events };
        let matchup = Matchup::link(scenario, &Linking { plain: explained, log, ..Linking::default() })?;
        let mut fight = matchup.fight(seed, index);
        fight.run();
        let replay = Self::record(matchup.scenario(), &fight, seed, index);
        Ok(Self { explained, formulas: super::formulas::of(&replay.events, &scenario.rules), ..replay })
    }

    /// A logged fight as far as it has gone. The scenario is its matchup's, which lists the summons.
    pub fn record(scenario: &Scenario, fight: &Fight, seed: u64, index: u64) -> Self {
        let rules = &*scenario.rules;
        let mut recorder = Recorder { rules, ids: unit_ids(scenario), names: Glossary::default() };
        let sides = (0..scenario.sides.len()).map(|side| recorder.side(side, scenario)).collect();
        let mut logged = fight.events().iter().filter(|event| !is_quiet(event, rules));
        let mut events: Vec<_> = logged.by_ref().take(MAX_EVENTS).map(|event| recorder.event(event)).collect();
        super::blows::close(&mut events, fight.events(), rules);
        let named = |about: &About| Named { id: about.id.clone(), name: about.name.clone() };
        let (winner, ending, fault) = match fight.outcome() {
            Some(Outcome::Ended { winner, ending }) => (*winner, Some(named(&rules.endings[*ending])), None),
            Some(Outcome::Fault(fault)) => {
                let place = fault.place.as_ref().map(crate::cite);
                (None, None, Some(Fault { message: fault.message.clone(), place, chain: fault.chain.clone() }))
            }
            None => (None, None, None),
        };
        let pool = |pool: &liza_rules::Pool| {
            let Named { id, name } = named(rules.stats[pool.max].about());
            Pool { id, name, vital: pool.vital }
        };
        let has_bar = |clock: &&Clock| !clock.on_field && clock.meter.as_ref().is_some_and(|meter| !meter.quiet);
        let meters = rules.clocks.iter().filter(has_bar);
        Self {
            format: FORMAT,
            rules: Named { id: rules.id.clone(), name: rules.game.about.name.clone() },
            scenario: Named { id: scenario.id.clone(), name: scenario.name.clone() },
            seed,
            fight: index,
            explained: false,
            timeline: if rules.game.real_time { Timeline::Real } else { Timeline::Turn },
            board: rules.board.as_ref().map(Board::of),
            sides,
            winner: winner.map(|side| scenario.sides[side].name.clone()),
            ending,
            fault,
            rounds: fight.rounds(),
            seconds: fight.seconds(),
            pools: rules.pools.iter().map(pool).collect(),
            meters: meters.map(|clock| mention(&mut recorder.names.clocks, &clock.about)).collect(),
            names: recorder.names,
            formulas: Names::default(),
            omitted: logged.count() as u64 + fight.omitted(),
            events,
        }
    }
}

fn unit_ids(scenario: &Scenario) -> Vec<&str> {
    scenario.units().map(|(_, unit)| unit.id.as_str()).collect()
}

impl Event {
    pub(crate) fn of(event: &liza_engine::Event, scenario: &Scenario) -> Self {
        Recorder { rules: &scenario.rules, ids: unit_ids(scenario), names: Glossary::default() }.event(event)
    }

    /// A stretch of a running fight's log, and whether it has added to `names`.
    pub(crate) fn tell(logged: &[liza_engine::Event], scenario: &Scenario, names: &mut Glossary) -> (Vec<Self>, bool) {
        let size = |it: &Glossary| it.abilities.len() + it.statuses.len() + it.tallies.len() + it.clocks.len();
        let (rules, before) = (&*scenario.rules, size(names));
        let mut recorder = Recorder { rules, ids: unit_ids(scenario), names: std::mem::take(names) };
        let told = logged.iter().filter(|event| !is_quiet(event, rules));
        let mut events: Vec<_> = told.map(|event| recorder.event(event)).collect();
        super::blows::close(&mut events, logged, rules);
        *names = recorder.names;
        (events, size(names) > before)
    }
}

impl Value {
    /// A script's value in the words of the rules.
    pub fn of(ty: Type, value: f64, scenario: &Scenario) -> Self {
        Self::among(ty, value, &scenario.rules, &unit_ids(scenario))
    }

    fn among(ty: Type, value: f64, rules: &Rules, units: &[&str]) -> Self {
        match ty {
            Type::Bool => Self::Bool(value != 0.0),
            Type::Number if value.is_finite() => Self::Number(value + 0.0),
            Type::Unit => Self::Name(id_index(value).map_or("none", |unit| units.get(unit).unwrap_or(&"field")).into()),
            Type::Cell if rules.board.is_none() => Self::among(Type::Unit, value, rules, units),
            Type::Cell => Self::Name(id_index(value).map_or("none".into(), |cell| Cell::from_index(cell).to_string())),
            _ => Self::Name(rules.spell(ty, value)),
        }
    }
}

impl std::fmt::Display for Value {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Bool(truth) => truth.fmt(formatter),
            Self::Number(number) => number.fmt(formatter),
            Self::Name(name) => name.fmt(formatter),
        }
    }
}

pub(super) fn is_quiet(event: &liza_engine::Event, rules: &Rules) -> bool {
    match (&event.kind, event.origin) {
        (EventKind::Turn { clock }, _) => rules.clocks[*clock].meter.as_ref().is_some_and(|meter| meter.quiet),
        (EventKind::Tally { tally, .. }, _) => rules.tallies[*tally].untold,
        (&EventKind::Applied { status, .. } | &EventKind::Removed { status, .. }, _)
        | (&EventKind::Ground { status, .. }, _)
        | (EventKind::Trigger { .. }, Some(Holder::Status(status))) => rules.statuses[status].quiet,
        _ => false,
    }
}

struct Recorder<'a> {
    rules: &'a Rules,
    ids: Vec<&'a str>,
    names: Glossary,
}

/// Puts a thing in the glossary, and gives its id.
fn mention(names: &mut Names<Text>, about: &About) -> String {
    if !names.contains_key(&about.id) {
        names.insert(about.id.clone(), about.name.clone());
    }
    about.id.clone()
}

/// JSON has no infinity. One can be logged just before the fault that it causes.
fn storable(number: f64) -> f64 {
    if number.is_nan() { 0.0 } else { number.clamp(f64::MIN, f64::MAX) + 0.0 }
}

impl Recorder<'_> {
    fn side(&mut self, side: usize, scenario: &Scenario) -> Side {
        let rules = self.rules;
        let unit = |unit: &liza_rules::Unit| Unit {
            id: unit.id.clone(),
            name: unit.display_name(rules),
            preset: unit.preset.map(|preset| rules.presets[preset].about.id.clone()),
            benched: unit.benched,
            wave: unit.wave.map(|wave| wave as u32),
            owner: unit.summoner.map(|summoner| self.ids[summoner.owner].into()),
            abilities: unit.abilities(rules).iter().map(|slot| self.ability(slot.holds)).collect(),
            equipment: unit.equipment(rules).iter().map(|slot| self.status(slot.holds)).collect(),
        };
        let units = scenario.units().filter(|(of, _)| *of == side).map(|(_, it)| it).map(unit).collect();
        Side { name: scenario.sides[side].name.clone(), units }
    }

    fn event(&mut self, event: &liza_engine::Event) -> Event {
        let origin = match event.origin {
            Some(Holder::Ability(ability)) => Some(Origin::Ability(self.ability(ability))),
            Some(Holder::Status(status)) => Some(Origin::Status(self.status(status))),
            _ => None,
        };
        Event {
            time: event.time,
            round: event.round,
            source: self.unit(event.source),
            origin,
            kind: self.kind(&event.kind),
        }
    }

    fn kind(&mut self, kind: &EventKind) -> Kind {
        let rules = self.rules;
        let pool_id = |pool: usize| rules.stats[rules.pools[pool].max].about().id.clone();
        match *kind {
            EventKind::Round => Kind::Round,
            EventKind::Turn { clock } => Kind::Turn { clock: self.clock(clock) },
            EventKind::Meter { clock, progress, every } => Kind::Meter { clock: self.clock(clock), progress, every },
            EventKind::Chose { ability } => Kind::Chose { ability: ability.map(|ability| self.ability(ability)) },
            EventKind::Cast { target } => Kind::Cast { target: self.unit(target) },
            EventKind::Hit { target, number, moment } => Kind::Hit { target: self.unit(target), number, moment },
            EventKind::Trigger { bearer, hook } => Kind::Trigger {
                unit: self.unit(bearer),
                hook: rules.words.hooks.get_index(hook).map(|(id, _)| id.clone()).unwrap_or_default(),
            },
            EventKind::Pool { unit, pool, before, after, asked } => Kind::Pool {
                unit: self.unit(unit),
                pool: pool_id(pool),
                before: storable(before),
                after: storable(after),
                asked: storable(asked),
            },
            EventKind::Resized { unit, pool, value, max } => {
                Kind::Resized { unit: self.unit(unit), pool: pool_id(pool), value: storable(value), max: storable(max) }
            }
            EventKind::Applied { unit, status, stacks, duration } => Kind::Applied {
                unit: self.unit(unit),
                status: self.status(status),
                stacks: storable(stacks),
                duration: duration.map(storable),
                clock: self.clock(rules.statuses[status].clock),
            },
            EventKind::Removed { unit, status, stacks, expired } => {
                Kind::Removed { unit: self.unit(unit), status: self.status(status), stacks: storable(stacks), expired }
            }
            EventKind::Shield { unit, status, amount } => {
                Kind::Shield { unit: self.unit(unit), status: self.status(status), amount: storable(amount) }
            }
            EventKind::Tally { tally, amount } => {
                Kind::Tally { tally: self.tally(tally), amount: storable(amount), closes: false }
            }
            EventKind::Death { unit } => Kind::Death { unit: self.unit(unit) },
            EventKind::Revived { unit } => Kind::Revived { unit: self.unit(unit) },
            EventKind::Entered { unit } => Kind::Entered { unit: self.unit(unit) },
            EventKind::Withdrew { unit } => Kind::Withdrew { unit: self.unit(unit) },
            EventKind::Summoned { unit } => Kind::Summoned { unit: self.unit(unit) },
            EventKind::Placed { unit, at } => Kind::Placed { unit: self.unit(unit), at: [at.x, at.y] },
            EventKind::Walked { unit, to, steps } => Kind::Walked { unit: self.unit(unit), to: [to.x, to.y], steps },
            EventKind::Leapt { unit, to } => Kind::Leapt { unit: self.unit(unit), to: [to.x, to.y] },
            EventKind::Pushed { unit, to } => Kind::Pushed { unit: self.unit(unit), to: [to.x, to.y] },
            EventKind::Ground { at, status, stacks } => {
                Kind::Ground { at: [at.x, at.y], status: self.status(status), stacks: storable(stacks) }
            }
            EventKind::Roll { ref name, kind, ref odds, result } => {
                let (kind, ty) = match kind {
                    RollKind::Chance => (Dice::Chance, Type::Bool),
                    RollKind::Whole => (Dice::Whole, Type::Number),
                    RollKind::Uniform => (Dice::Uniform, Type::Number),
                    RollKind::Weighted => (Dice::Weighted, Type::Number),
                };
                let odds = odds.iter().copied().map(storable).collect();
                self.word(name);
                Kind::Roll { name: name.clone(), kind, odds, result: Value::among(ty, result, rules, &self.ids) }
            }
            EventKind::Factor { routine, ref name, ty, value } => {
                let routine = routine.and_then(|routine| rules.routines.get_index(routine)).map(|(id, _)| id.clone());
                let own = routine.as_ref().map(|routine| format!("{routine}.{name}"));
                self.word(own.as_deref().filter(|key| rules.glossary.contains_key(*key)).unwrap_or(name));
                if let Some(about) = crate::figure::about(ty, value, rules) {
                    mention(&mut self.names.values, about);
                }
                Kind::Factor { routine, name: name.clone(), value: Value::among(ty, value, rules, &self.ids) }
            }
        }
    }

    fn word(&mut self, key: &str) {
        if !self.names.words.contains_key(key)
            && let Some(liza_rules::Word { name, description, percent }) = self.rules.word(key)
        {
            self.names.words.insert(key.into(), Word { name, description, percent });
        }
    }

    fn unit(&self, who: Who) -> UnitId {
        who.map(|unit| self.ids[unit].into())
    }

    fn ability(&mut self, ability: usize) -> String {
        mention(&mut self.names.abilities, &self.rules.abilities[ability].card.about)
    }

    fn status(&mut self, status: usize) -> String {
        mention(&mut self.names.statuses, &self.rules.statuses[status].card.about)
    }

    fn tally(&mut self, tally: usize) -> String {
        let tally = &self.rules.tallies[tally];
        if !self.names.marks.contains_key(&tally.about.id) {
            let name = tally.mark.as_ref().unwrap_or(&tally.about.name).clone();
            self.names
                .marks
                .insert(tally.about.id.clone(), Mark { name, strong: tally.strong, color: tally.color.clone() });
        }
        mention(&mut self.names.tallies, &tally.about)
    }

    fn clock(&mut self, clock: usize) -> String {
        mention(&mut self.names.clocks, &self.rules.clocks[clock].about)
    }
}
