//! A fight that people play.

mod hint;
mod readings;
mod view;

pub use hint::{Hint, HintEnding, MAX_HINT_FIGHTS};
pub(crate) use readings::{Reading, Readings};
pub use view::{Action, Borne, Cooldown, Level, Meter, Preview, Standing, Turn, View};
pub(crate) use view::{target_id, whole_cooldown};

use crate::Replay;
use crate::replay::{Event, Glossary};
use liza_engine::{Choice, Control, Fight, Linking, Log, Matchup, Outcome, Pause, TallyKey, Until};
use liza_lang::text;
use liza_rules::{Error, Scenario};

/// Fight 0 of its seed, with some units' choices left to the caller.
#[derive(Clone, Debug)]
pub struct Game {
    matchup: Matchup,
    /// The twin's.
    quiet: Matchup,
    fight: Fight,
    /// The same fight without its log, which would slow the play-outs of a hint.
    twin: Fight,
    seed: u64,
    players: Vec<usize>,
    readings: Readings,
    choices_made: u64,
    /// How many of the fight's events [`Game::news`] has been through.
    told: usize,
}

impl Game {
    /// `players` are positions in [`Scenario::units`]. Nothing has happened yet.
    pub fn start(scenario: &Scenario, seed: u64, players: &[usize]) -> Result<Self, Error> {
        let quiet = Matchup::link(scenario, &Linking { interactive: true, ..Linking::default() })?;
        let (readings, probes) = Readings::plan(&quiet)?;
        let matchup =
            Matchup::link(scenario, &Linking { interactive: true, log: Log::Events, probes, ..Linking::default() })?;
        Self::begin(matchup, quiet, readings, seed, players.into())
    }

    /// The same game from its beginning, on other dice and with no linking.
    pub fn again(&self, seed: u64) -> Self {
        let (matchup, quiet) = (self.matchup.clone(), self.quiet.clone());
        Self::begin(matchup, quiet, self.readings.clone(), seed, self.players.clone()).expect("it has begun before")
    }

    fn begin(
        matchup: Matchup,
        quiet: Matchup,
        readings: Readings,
        seed: u64,
        players: Vec<usize>,
    ) -> Result<Self, Error> {
        let (mut fight, mut twin) = (matchup.fight(seed, 0), quiet.fight(seed, 0));
        for &unit in &players {
            fight.control(unit, Control::Blocking)?;
            twin.control(unit, Control::Blocking)?;
        }
        Ok(Self { matchup, quiet, fight, twin, seed, players, readings, choices_made: 0, told: 0 })
    }

    /// With the places for its summons.
    pub fn scenario(&self) -> &Scenario {
        self.matchup.scenario()
    }

    /// Whether the rules can ever ask one of the players to choose.
    pub fn has_decisions(&self) -> bool {
        self.players.iter().any(|unit| self.matchup.may_decide(*unit))
    }

    /// Plays until a player has something to choose, or the fight is over.
    pub fn advance(&mut self) {
        self.play(Until::End);
    }

    /// As [`Game::advance`], for so many seconds at most.
    pub fn advance_by(&mut self, seconds: f64) {
        self.play(Until::Time(self.fight.seconds() + seconds));
    }

    fn play(&mut self, until: Until) {
        loop {
            self.twin.advance(until);
            let is_asked = matches!(self.fight.advance(until), Pause::Decide(_));
            if !is_asked || self.awaited().is_none_or(|(_, choices)| !choices.is_empty()) {
                return;
            }
            self.choose(None).expect("a unit that is asked may pass");
        }
    }

    /// The unit that must choose, and what it may. The first ability that every unit has, its plain
    /// attack as a rule, is always the first choice.
    fn awaited(&mut self) -> Option<(usize, Vec<Choice>)> {
        let unit = *self.fight.deciding().first()?;
        let mut choices = self.fight.choices(unit);
        choices.sort_by_key(|choice| self.scenario().rules.game.abilities.first() != Some(&choice.ability));
        Some((unit, choices))
    }

    /// Takes the action at this position of [`Turn::actions`], or passes. [`Game::advance`] plays it.
    pub fn choose(&mut self, action: Option<usize>) -> Result<(), Error> {
        let Some((unit, choices)) = self.awaited() else {
            return Err(Error::new(text!("there is nothing to choose now", "ahora no hay nada que elegir")));
        };
        let count = choices.len();
        let find = |action: usize| {
            choices.get(action).map(|choice| (choice.ability, choice.target)).ok_or_else(|| {
                Error::new(text!(
                    "there is no such action: {count} are on offer",
                    "no existe esa acción: hay {count} disponibles"
                ))
            })
        };
        let choice = action.map(find).transpose()?;
        self.choices_made += 1;
        self.fight.choose(unit, choice).and_then(|()| self.twin.choose(unit, choice))
    }

    /// The units' policies play the rest.
    pub fn finish(&mut self) {
        self.fight.run();
        self.twin.run();
    }

    /// `None` while the fight goes on.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.fight.outcome()
    }

    pub fn tallies(&self) -> Vec<(TallyKey, f64)> {
        self.matchup.read(self.fight.tallies())
    }

    /// The events since the last call.
    pub fn news(&mut self) -> Vec<Event> {
        let logged = &self.fight.events()[self.told..];
        self.told += logged.len();
        Event::tell(logged, self.matchup.scenario(), &mut Glossary::default()).0
    }

    /// The fight so far.
    pub fn replay(&self) -> Replay {
        Replay::record(self.scenario(), &self.fight, self.seed, 0)
    }
}
