//! Plays more matchups than could stay linked, each on dice of its own.

use super::roster::Roster;
use crate::Stop;
use crate::report::{FaultCause, Unmodelled};
use crate::study::{Paired, Runner, Score, Setup, Variant};
use liza_lang::{Language, text};
use liza_rules::{Error, Scenario};
use serde::Serialize;

/// Each matchup owns a run of dice longer than this.
pub const MAX_MATCHUP_FIGHTS: u64 = 1_000_000_000;
const MOST_FAULT_CAUSES: usize = 8;

/// What the fights of an answer came to in all.
#[derive(Clone, Debug, PartialEq, Serialize, ts_rs::TS)]
pub struct Run {
    pub seed: u64,
    pub fights: u64,
    pub stopped: Stop,
    /// No rate counts them.
    pub faults: u64,
    /// The first few, each at a different place.
    pub fault_causes: Vec<MatchupFault>,
    pub unmodelled: Vec<Unmodelled>,
}

#[derive(Clone, Debug, PartialEq, Serialize, ts_rs::TS)]
pub struct MatchupFault {
    pub matchup: String,
    #[serde(flatten)]
    pub cause: FaultCause,
}

#[derive(Clone, Debug, PartialEq, Serialize, ts_rs::TS)]
pub struct LeftOut {
    pub id: String,
    pub name: String,
    pub reason: String,
}

/// Two teams of a roster's members, and how the first fared.
pub(super) struct Bout {
    pub teams: [Vec<usize>; 2],
    pub score: Score,
    pub refusal: Option<Error>,
}

pub(super) struct Arena<'a> {
    pub runner: Runner<'a>,
    language: Language,
    run: Run,
}

impl<'a> Arena<'a> {
    pub fn new(seed: Option<u64>, setup: &Setup<'a>) -> Result<Self, Error> {
        let seed = seed.unwrap_or(1);
        let run = Run {
            seed,
            fights: 0,
            stopped: Stop::Complete,
            faults: 0,
            fault_causes: Vec::new(),
            unmodelled: Vec::new(),
        };
        Ok(Self { runner: Runner::new(seed, setup.threads, setup.watch)?, language: setup.language, run })
    }

    pub fn play(&mut self, variants: &mut [Variant], fights: u64, pairs: &[(usize, usize)]) -> Vec<Paired> {
        let paired = self.runner.play(variants, 0..fights, pairs);
        for variant in variants {
            self.run.faults += variant.score().faults;
            variant.note_unmodelled(&mut self.run.unmodelled, self.language);
            let known = &mut self.run.fault_causes;
            if let Some(cause) = variant.fault(self.language)
                && known.len() < MOST_FAULT_CAUSES
                && known.iter().all(|it| it.cause.place != cause.place)
            {
                known.push(MatchupFault { matchup: variant.scenario().name.get(self.language).into(), cause });
            }
        }
        paired
    }

    /// Stops at Ctrl-C, so there may be fewer bouts than matchups.
    pub fn play_bouts(
        &mut self,
        matchups: &[[Vec<usize>; 2]],
        fights: u64,
        mut variant: impl FnMut(&[Vec<usize>; 2]) -> Variant,
    ) -> Vec<Bout> {
        let mut bouts = Vec::new();
        for matchups in matchups.chunks(self.runner.at_once()) {
            if self.runner.is_cancelled() {
                break;
            }
            let mut variants: Vec<_> = matchups.iter().map(&mut variant).collect();
            self.play(&mut variants, fights, &[]);
            bouts.extend(matchups.iter().zip(variants).map(|(teams, variant)| Bout {
                teams: teams.clone(),
                score: variant.score(),
                refusal: variant.refusal().cloned(),
            }));
        }
        bouts
    }

    pub fn finish(self) -> Run {
        let stopped = if self.runner.is_cancelled() { Stop::Interrupted } else { Stop::Complete };
        Run { fights: self.runner.played(), stopped, ..self.run }
    }
}

/// On dice that no matchup with another number has. Number 0 has those of a plain batch.
pub(super) fn numbered(scenario: Scenario, side: usize, number: u64) -> Variant {
    Variant::new(scenario, side).on_dice_from(number * MAX_MATCHUP_FIGHTS.next_power_of_two())
}

/// The number of a duel between two members, which does not depend on who else was chosen.
pub(super) fn duel_number(first: usize, second: usize) -> u64 {
    let (first, second) = (first as u64, second as u64);
    1 + first.max(second).pow(2) + if first < second { first } else { first + second }
}

/// Each pair of `count` things once, in an order that soon gives each of them some opponents.
pub(super) fn round_robin(count: usize) -> impl Iterator<Item = (usize, usize)> {
    let at_gap =
        move |gap: usize| (0..if gap * 2 == count { gap } else { count }).map(move |it| (it, (it + gap) % count));
    (1..=count / 2).flat_map(at_gap).map(|(one, other)| (one.min(other), one.max(other)))
}

pub(super) fn checked_fights(fights: u64) -> Result<u64, Error> {
    if (1..=MAX_MATCHUP_FIGHTS).contains(&fights) {
        return Ok(fights);
    }
    Err(Error::new(text!(
        "the fights of each matchup must be from 1 to the limit of {MAX_MATCHUP_FIGHTS}, not {fights}",
        "los combates de cada enfrentamiento deben estar entre 1 y el límite de {MAX_MATCHUP_FIGHTS}, no {fights}"
    )))
}

/// The members of a question, and those who had to be left out.
pub(super) struct Chosen {
    pub members: Vec<usize>,
    pub left_out: Vec<LeftOut>,
}

impl Chosen {
    pub fn new(roster: &Roster, only: &[String], without: &[String], language: Language) -> Result<Self, Error> {
        let (members, summons) = roster.choose(only, without)?;
        if members.len() < 2 {
            let found =
                if members.is_empty() { text!("none", "no deja ninguna") } else { text!("only one", "solo deja una") };
            return Err(Error::new(text!(
                "at least two presets are needed, and this choice leaves {found}",
                "hacen falta al menos dos plantillas, y esta selección {found}",
                found = found
            )));
        }
        let reason = text!("it is a summon", "es una invocación");
        Ok(Self { members, left_out: summons.into_iter().map(|it| roster.left_out(it, &reason, language)).collect() })
    }

    /// Leaves out whoever the rules refused in every bout, and fails if they refused all.
    pub fn drop_refused(&mut self, roster: &Roster, bouts: &[Bout], language: Language) -> Result<(), Error> {
        let mut is_legal = vec![false; roster.rules().presets.len()];
        bouts.iter().filter(|it| it.refusal.is_none()).flat_map(Bout::members).for_each(|it| is_legal[it] = true);
        if let Some(refusal) = bouts.iter().find_map(|it| it.refusal.as_ref()).filter(|_| !is_legal.contains(&true)) {
            return Err(refusal.clone());
        }
        self.members.retain(|member| {
            // Where the others are known to be legal, the refusal is its own.
            let own = bouts.iter().filter(|bout| !is_legal[*member] && bout.members().any(|it| it == *member));
            let clearest = own.min_by_key(|bout| bout.members().filter(|it| !is_legal[*it]).count());
            let refusal = clearest.and_then(|bout| bout.refusal.as_ref());
            self.left_out.extend(refusal.map(|refusal| roster.left_out(*member, refusal.message(), language)));
            refusal.is_none()
        });
        Ok(())
    }
}

impl Bout {
    pub fn members(&self) -> impl Iterator<Item = usize> {
        self.teams.iter().flatten().copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;

    #[test]
    fn a_round_robin_has_each_pair_once() {
        for count in 0..9 {
            let mut pairs: Vec<_> = round_robin(count).collect();
            pairs.sort_unstable();
            let all: Vec<_> = (0..count).flat_map(|one| (one + 1..count).map(move |other| (one, other))).collect();
            assert_eq!(pairs, all);
        }
    }

    #[test]
    fn no_two_duels_share_a_number() {
        let numbers: BTreeSet<_> = (0..9).flat_map(|one| (0..9).map(move |other| duel_number(one, other))).collect();
        assert_eq!(numbers, (1..=81).collect());
    }
}
