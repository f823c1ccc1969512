//! One fight, driven by a game's own loop.

mod event;
mod view;

pub use event::{Event, Happening};
pub use view::{Action, Cooldown, Meter, Pool, Preview, Status, Turn, Unit};

use crate::{Error, Language, Replay, Scenario};
use liza_lab::play::Game;
use liza_lab::study::{find_side, find_unit};
use liza_lang::text;
use std::fmt;
use std::time::Duration;

/// One fight that moves only when it is told to, and waits for its players' choices. A clone meets the same dice.
///
/// ```
/// use liza::{Fight, Outcome, Scenario};
/// use std::time::Duration;
///
/// let mut fight = Fight::start(&Scenario::load("gen5/reference")?, 7, &["ninetales"])?;
/// while fight.outcome().is_none() {
///     fight.advance(Duration::from_millis(16));
///     if let Some(turn) = fight.turn() {
///         let ember = turn.actions.iter().position(|action| action.ability == "ember");
///         fight.choose(ember)?;
///     }
///     for event in fight.take_events() {
///         println!("{:?}", event.what);
///     }
/// }
/// assert!(matches!(fight.outcome(), Some(Outcome::Won { .. })));
/// # Ok::<(), liza::Error>(())
/// ```
#[derive(Clone)]
pub struct Fight {
    game: Game,
    language: Language,
    time: f64,
    round: u32,
    units: Vec<Unit>,
    turn: Option<Turn>,
}

/// How a [`Fight`] ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// One side won.
    #[non_exhaustive]
    Won {
        /// The side's name in the scenario.
        side: String,
        /// `knockout`, `limit`, or the id of one of the ruleset's own endings.
        ending: String,
    },
    /// Nobody won.
    #[non_exhaustive]
    Draw {
        /// As for a win.
        ending: String,
    },
    /// The rules could not go on. [`Fight::replay`] has the place in them.
    #[non_exhaustive]
    Fault {
        /// The cause.
        message: String,
    },
}

impl Fight {
    /// Begins fight 0 of this seed. The caller chooses for `players`, and policies for the rest.
    ///
    /// A player is a unit's id, or a side's name for all its units. Summons follow their own policies. It is an error if
    /// the rules never ask any of the players to choose.
    pub fn start(scenario: &Scenario, seed: u64, players: &[&str]) -> Result<Self, Error> {
        let scenario = &scenario.0;
        scenario.validate().map_err(Error)?;
        let mut played = Vec::new();
        for name in players {
            let side = find_side(scenario, Some(name)).map_err(Error)?;
            let only = find_unit(scenario, name).ok().filter(|_| scenario.sides[side].name != *name);
            let members = (0..).zip(scenario.units()).filter(|(_, (of, _))| *of == side).enumerate();
            let chosen = members.filter(|(place, _)| only.is_none_or(|only| only == (side, *place)));
            played.extend(chosen.map(|(_, (unit, _))| unit));
        }
        let game = Game::start(scenario, seed, &played).map_err(Error)?;
        if !played.is_empty() && !game.has_decisions() {
            let players = players.join("`, `");
            return Err(Error::new(text!(
                "these rules never let `{players}` choose: it fights by itself",
                "estas reglas nunca dejan elegir a `{players}`: lucha por su cuenta"
            )));
        }
        let mut fight = Self { game, language: Language::English, time: 0.0, round: 0, units: Vec::new(), turn: None };
        fight.advance(Duration::ZERO);
        Ok(fight)
    }

    /// Begins again with this seed, as [`Fight::start`] would, but without compiling the rules.
    pub fn restart(&mut self, seed: u64) {
        self.game = self.game.again(seed);
        self.advance(Duration::ZERO);
    }

    /// The language of names and messages, which is English at first.
    #[must_use]
    pub fn language(mut self, language: Language) -> Self {
        self.language = language;
        self.look();
        self
    }

    /// Lets this much time pass, in whole microseconds. It stops early at the end, and at a [turn](Fight::turn), where the
    /// clock stays until the choice is made. How the time is cut into calls changes nothing in the fight.
    pub fn advance(&mut self, time: Duration) {
        self.game.advance_by(time.as_secs_f64());
        self.look();
    }

    /// Goes straight to the next [turn](Fight::turn), or to the end.
    pub fn advance_to_turn(&mut self) {
        self.game.advance();
        self.look();
    }

    /// The choice that the fight waits for. Players who choose at the same time are asked one after another, and
    /// nothing is played until all have answered.
    pub fn turn(&self) -> Option<&Turn> {
        self.turn.as_ref()
    }

    /// Takes the action at this position of [`Turn::actions`], or passes, and plays what follows in the same instant.
    ///
    /// It is an error, which changes nothing, if there is no turn or no such action.
    pub fn choose(&mut self, action: Option<usize>) -> Result<(), Error> {
        self.game.choose(action).map_err(Error)?;
        self.advance(Duration::ZERO);
        Ok(())
    }

    /// Plays to the end, with policies choosing for the players too.
    pub fn finish(&mut self) {
        self.game.finish();
        self.look();
    }

    /// What has happened since the last call, in order. Only the first 500,000 events of a fight are kept.
    pub fn take_events(&mut self) -> Vec<Event> {
        self.game.news().into_iter().filter_map(Event::of).collect()
    }

    /// Everyone as they stand now, in the scenario's order, and then the places that are kept for summons.
    pub fn units(&self) -> &[Unit] {
        &self.units
    }

    /// The fight's clock.
    pub fn seconds(&self) -> f64 {
        self.time
    }

    /// The round that is being played, from 1; 0 before the first.
    pub fn round(&self) -> u32 {
        self.round
    }

    /// `None` while the fight goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        let scenario = self.game.scenario();
        Some(match self.game.outcome()? {
            liza_engine::Outcome::Fault(fault) => Outcome::Fault { message: fault.message.get(self.language).into() },
            liza_engine::Outcome::Ended { winner, ending } => {
                let ending = scenario.rules.endings[*ending].id.clone();
                match winner {
                    Some(side) => Outcome::Won { side: scenario.sides[*side].name.clone(), ending },
                    None => Outcome::Draw { ending },
                }
            }
        })
    }

    /// The fight so far, which `liza replay` and the web lab can show once it is saved.
    pub fn replay(&self) -> Replay {
        Replay(self.game.replay())
    }

    /// Reading the fight runs scripts in it, so it is done once after each change.
    fn look(&mut self) {
        let (view, language) = (self.game.view(), self.language);
        let sides = &self.game.scenario().sides;
        self.units = view.units.into_iter().map(|unit| Unit::of(unit, sides, language)).collect();
        self.turn = view.turn.map(|turn| Turn::of(turn, language));
        (self.time, self.round) = (view.time, view.round);
    }
}

impl fmt::Debug for Fight {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = formatter.debug_struct("Fight");
        fields.field("seconds", &self.time).field("outcome", &self.outcome()).finish_non_exhaustive()
    }
}
