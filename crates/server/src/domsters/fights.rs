//! Fights in progress. The server holds them, so that a page can neither foresee the dice nor count a fight twice.

use super::{book, player, player_in};
use crate::problem::Problem;
use crate::{Answer, Context};
use liza_domsters::{Card, Encounter, Export, Foe, Spoils, Tactic, VenueKind, Ware, WareKind, scan};
use liza_lab::Replay;
use liza_lab::play::{Hint, View};
use liza_lang::{Text, text};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use ts_rs::TS;

/// One more drops the one that has gone longest unplayed, since a closed tab says nothing.
const MAX_FIGHTS: usize = 8;
/// For each action.
const HINT_FIGHTS: u64 = 400;

/// By id, the last played at the back.
#[derive(Default)]
pub(super) struct Fights(Mutex<VecDeque<(String, Arc<Mutex<Held>>)>>);

struct Held {
    encounter: Encounter,
    is_wild: bool,
    bag: Vec<Ware>,
    step: u32,
    spoils: Option<Spoils>,
}

#[derive(Serialize, TS)]
#[ts(rename = "FightState")]
pub(super) struct State {
    fight: String,
    /// How many moves have been made.
    step: u32,
    title: Text,
    is_wild: bool,
    /// The units are these and then `foes`.
    team: Vec<Card>,
    foes: Vec<Card>,
    /// The items that were brought to it.
    bag: Vec<Ware>,
    view: View,
    /// Up to the next choice. Its seed is 0 until the fight is over.
    replay: Replay,
    spoils: Option<Spoils>,
    /// Why a fight that is over has not been counted. Asking for its state tries again.
    unsettled: Option<Problem>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Fights {
    fn add(&self, id: String, held: Held) {
        let mut all = lock(&self.0);
        if all.len() == MAX_FIGHTS {
            all.pop_front();
        }
        all.push_back((id, Arc::new(Mutex::new(held))));
    }

    fn with<T>(&self, id: &str, then: impl FnOnce(&mut Held) -> Answer<T>) -> Answer<T> {
        let mut all = lock(&self.0);
        let found = all.iter().position(|(known, _)| known == id).and_then(|at| all.remove(at));
        let (id, held) = found.ok_or_else(|| {
            text!(
                "this fight is gone: Liza keeps the last {MAX_FIGHTS}, until it stops",
                "este combate ya no existe: Liza guarda los {MAX_FIGHTS} últimos, hasta que se detiene"
            )
        })?;
        all.push_back((id, held.clone()));
        drop(all);
        then(&mut lock(&held))
    }
}

impl Held {
    fn state(&mut self, context: &Context, id: &str) -> State {
        let (is_over, mut unsettled) = (self.encounter.game.outcome().is_some(), None);
        if is_over && self.spoils.is_none() {
            match player(context).and_then(|mut player| Ok(player.settle(&mut self.encounter)?)) {
                Ok(spoils) => self.spoils = Some(spoils),
                Err(problem) => unsettled = Some(problem),
            }
        }
        let Encounter { game, title, team, foes, .. } = &mut self.encounter;
        let replay = game.replay();
        State {
            fight: id.into(),
            step: self.step,
            title: title.clone(),
            is_wild: self.is_wild,
            team: team.clone(),
            foes: foes.clone(),
            bag: self.bag.clone(),
            view: game.view(),
            replay: Replay { seed: if is_over { replay.seed } else { 0 }, ..replay },
            spoils: self.spoils.clone(),
            unsettled,
        }
    }
}

fn begin(context: &Context, foe: Foe, team: &[u32], mode: Option<&str>) -> Answer<State> {
    if team.len() > 2 {
        return Err(text!("a team is one creature or two", "un equipo es de una o dos criaturas").into());
    }
    let mut player = player_in(context, mode)?;
    let (is_wild, mut bag) = (matches!(foe, Foe::Wild(_) | Foe::Found(_)), player.status()?.bag);
    bag.retain(|ware| ware.kind == WareKind::Item && !matches!(foe, Foe::Friend(_)));
    let mut encounter = player.encounter(foe, team, Tactic::default())?;
    encounter.game.advance();
    // Not a count, or a page left open over a restart would play somebody else's fight.
    let id = format!("{:016x}", RandomState::new().hash_one("fight"));
    let mut held = Held { encounter, is_wild, bag, step: 0, spoils: None };
    let state = held.state(context, &id);
    context.lab.domsters.fights.add(id, held);
    Ok(state)
}

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub(super) struct Challenge {
    foe: Opponent,
    /// Empty for the chosen team.
    #[serde(default)]
    team: Vec<u32>,
    #[ts(optional)]
    mode: Option<String>,
}

#[derive(Deserialize, TS)]
#[serde(rename_all = "snake_case")]
enum Opponent {
    /// One that exploring has found, by its number.
    Found(usize),
    Venue(VenueKind, String),
}

pub(super) fn start(context: &Context, Challenge { foe, team, mode }: Challenge) -> Answer<State> {
    let foe = match foe {
        Opponent::Found(number) => Foe::Found(number),
        Opponent::Venue(kind, id) => Foe::Venue(kind, id),
    };
    begin(context, foe, &team, mode.as_deref())
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Upload {
    /// What messages call it.
    #[serde(default)]
    file: String,
    mode: Option<String>,
}

/// It takes the page and not its creature, so that only what a scan gives can be captured.
pub(super) fn page(context: &Context, upload: Upload, page: &[u8]) -> Answer<State> {
    let creature = scan::scan(&*book(context)?, page, None)?.creature;
    begin(context, Foe::Wild(creature.into()), &[], upload.mode.as_deref())
}

pub(super) fn friend(context: &Context, upload: Upload, export: &[u8]) -> Answer<State> {
    let export = Export::read(&*book(context)?, &upload.file, export)?;
    begin(context, Foe::Friend(export.into()), &[], upload.mode.as_deref())
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Which {
    fight: String,
}

pub(super) fn state(context: &Context, Which { fight }: Which) -> Answer<State> {
    context.lab.domsters.fights.with(&fight, |held| Ok(held.state(context, &fight)))
}

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(rename = "FightMove")]
pub(super) struct Move {
    fight: String,
    /// The state's, so that a move that is sent twice is made once.
    step: u32,
    play: Play,
}

#[derive(Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "FightPlay")]
enum Play {
    /// A position in the turn's actions.
    Action(usize),
    /// The creatures play the rest by themselves.
    Auto,
}

pub(super) fn act(context: &Context, Move { fight, step, play }: Move) -> Answer<State> {
    context.lab.domsters.fights.with(&fight, |held| {
        let game = &mut held.encounter.game;
        if step != held.step || game.outcome().is_some() {
            return Err(text!("that turn has been played already", "ese turno ya se ha jugado").into());
        }
        match play {
            Play::Action(action) => game.choose(Some(action)).map(|()| game.advance())?,
            Play::Auto => game.finish(),
        }
        held.step += 1;
        Ok(held.state(context, &fight))
    })
}

pub(super) fn hint(context: &Context, Which { fight }: Which) -> Answer<Vec<Hint>> {
    // On a copy, so that a move need not wait for it.
    let mut game = context.lab.domsters.fights.with(&fight, |held| Ok(held.encounter.game.clone()))?;
    Ok(game.hints(HINT_FIGHTS))
}

pub(super) fn leave(context: &Context, Which { fight }: Which) -> Answer<()> {
    lock(&context.lab.domsters.fights.0).retain(|(id, _)| *id != fight);
    Ok(())
}
