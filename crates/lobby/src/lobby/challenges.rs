//! A friend's challenge: a DOMsters fight that two players opt in to. It never touches a collection.

use super::Lobby;
use super::instance::{Instance, Member};
use crate::protocol::{self, Activity, FightKind, MAX_APPRAISED, Pick, PlayerId, Portrayed, Report};
use crate::{Outcome, refuse};
use liza_domsters::portrait::portrait;
use liza_domsters::{Book, Card, Creature};
use liza_lang::text;
use liza_rules::{Error, Scenario, Side};

/// Milliseconds for which a creature waits for its player, while the others' bars go on filling.
const PATIENCE: u64 = 30_000;

pub(super) struct Challenge {
    /// The challenger first.
    players: [PlayerId; 2],
    size: usize,
    /// Each is a secret until both are there.
    teams: [Vec<Portrayed>; 2],
}

impl Challenge {
    pub fn shown(&self) -> protocol::Challenge {
        let ready = self.players.iter().zip(&self.teams).filter(|(_, team)| !team.is_empty());
        let [from, to] = self.players;
        protocol::Challenge { from, to, size: self.size, ready: ready.map(|(id, _)| *id).collect() }
    }
}

fn no_challenge() -> Error {
    Error::new(text!("you have no challenge", "no tienes ningún desafío"))
}

fn portray(book: &Book, creature: Creature, starter: Option<String>) -> Outcome<Portrayed> {
    book.check(&creature).map_err(|cause| {
        let name = super::chat::plain(&creature.name);
        Error::new(text!("{name} is not legal: {why}", "{name} no es legal: {why}", why = cause.message()))
    })?;
    Ok(Portrayed { portrait: portrait(&creature), card: Card::new(book, 0, creature), starter })
}

fn starters(book: &Book, level: Option<u32>) -> Outcome<impl Iterator<Item = (String, Creature)>> {
    Ok(book.starters()?.into_iter().map(move |(id, it)| (id, Creature { level: level.unwrap_or(it.level), ..it })))
}

impl Lobby {
    pub(super) fn challenge_of(&self, id: PlayerId) -> Option<usize> {
        self.challenges.iter().position(|challenge| challenge.players.contains(&id))
    }

    pub(super) fn challenge(&mut self, id: PlayerId, other: PlayerId, size: usize) -> Outcome {
        let name = &self.reachable(id, other)?.name;
        if !(1..=2).contains(&size) {
            return refuse(text!("a challenge is 1v1 or 2v2", "un desafío es 1v1 o 2v2"));
        }
        self.check_free(id).and(self.check_free(other))?;
        if self.challenge_of(id).is_some() {
            return refuse(text!("you have a challenge already", "ya tienes un desafío"));
        }
        if self.challenge_of(other).is_some() || self.has_muted(other, id) {
            return refuse(text!("{name} cannot take a challenge now", "{name} no puede aceptar un desafío ahora"));
        }
        self.challenges.push(Challenge { players: [id, other], size, teams: Default::default() });
        Ok(())
    }

    pub(super) fn decline_challenge(&mut self, id: PlayerId) -> Outcome {
        let challenge = self.challenges.remove(self.challenge_of(id).ok_or_else(no_challenge)?);
        // Not the other way round, or challenging and withdrawing would be a way to fill somebody's chat.
        if let [from, to] = challenge.players
            && to == id
        {
            let name = &self.players[&id].name;
            let message = text!("{name} has declined your challenge.", "{name} ha rechazado tu desafío.");
            self.tell(from, &Report::Notice { message });
        }
        Ok(())
    }

    pub(super) fn drop_challenge(&mut self, id: PlayerId) {
        self.challenges.retain(|challenge| !challenge.players.contains(&id));
    }

    pub(super) fn pick(&mut self, id: PlayerId, team: Vec<Pick>) -> Outcome {
        let (at, book) = (self.challenge_of(id).ok_or_else(no_challenge)?, &self.settings.book);
        let challenge = &mut self.challenges[at];
        let (size, count) = (challenge.size, team.len());
        if count != size {
            return refuse(text!(
                "this challenge is {size}v{size}, and the team has {count}",
                "este desafío es {size}v{size}, y el equipo tiene {count}"
            ));
        }
        let member = |pick| match pick {
            Pick::Brought { creature } => portray(book, *creature, None),
            Pick::Borrowed { starter, level } => match starters(book, level)?.find(|(id, _)| *id == starter) {
                Some((id, creature)) => portray(book, creature, Some(id)),
                None => refuse(text!("the host lends no `{starter}`", "el anfitrión no presta `{starter}`")),
            },
        };
        let team: Vec<_> = team.into_iter().map(member).collect::<Outcome<_>>()?;
        if matches!(&team[..], [lead, ally] if lead.card == ally.card) {
            return refuse(text!("a team is two different creatures", "un equipo son dos criaturas distintas"));
        }
        challenge.teams[usize::from(challenge.players[1] == id)] = team;
        if challenge.teams.iter().any(Vec::is_empty) {
            return Ok(());
        }
        let challenge = self.challenges.remove(at);
        self.start_challenge(challenge)
    }

    fn start_challenge(&mut self, Challenge { players, teams, .. }: Challenge) -> Outcome {
        let (book, name) = (&self.settings.book, text!("A friend's challenge", "Desafío de un amigo"));
        let (mut scenario, mut members) = (Scenario { name: name.clone(), ..Scenario::empty(&book.rules) }, Vec::new());
        for (side, prefix) in ["a", "b"].into_iter().enumerate() {
            let unit = |(place, it): (u32, &Portrayed)| book.unit(&format!("{prefix}{place}"), &it.card.creature);
            let units: Vec<_> = (1..).zip(&teams[side]).map(unit).collect::<Outcome<_>>()?;
            members.push(Member::new(players[side], side, units.iter().map(|unit| unit.id.clone()).collect()));
            scenario.sides.push(Side { name: self.players[&players[side]].name.clone(), units });
        }
        crate::campaign::tell_sides_apart(&mut scenario);
        let activity = Activity { kind: FightKind::Challenge, name };
        let instance = Instance { activity, party: None, members, creatures: teams.concat(), running: None };
        self.begin(instance, move || Ok(scenario), PATIENCE, "pick");
        Ok(())
    }

    pub(super) fn lend(&self, id: PlayerId, level: Option<u32>) -> Outcome {
        self.show_creatures(id, starters(&self.settings.book, level)?.map(|(starter, it)| (Some(starter), it)))
    }

    pub(super) fn appraise(&self, id: PlayerId, creatures: Vec<Creature>) -> Outcome {
        if creatures.len() > MAX_APPRAISED {
            return refuse(text!(
                "the limit is {MAX_APPRAISED} creatures at once",
                "el límite es de {MAX_APPRAISED} criaturas a la vez"
            ));
        }
        self.show_creatures(id, creatures.into_iter().map(|creature| (None, creature)))
    }

    fn show_creatures(&self, id: PlayerId, creatures: impl Iterator<Item = (Option<String>, Creature)>) -> Outcome {
        let book = &self.settings.book;
        let creatures =
            creatures.map(|(starter, creature)| portray(book, creature, starter)).collect::<Outcome<_>>()?;
        self.tell(id, &Report::Creatures { book, creatures });
        Ok(())
    }
}
