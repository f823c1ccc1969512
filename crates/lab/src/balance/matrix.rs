//! Every preset against every other, from both sides.

use super::bouts::{Arena, Chosen, checked_fights, duel_number, numbered, round_robin};
use super::roster::Roster;
use super::share::turned;
use super::{Entrant, LeftOut, Run, Share};
use crate::study::{Score, Setup};
use liza_rules::{Error, Rules};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

pub const MATRIX_FIGHTS: u64 = 2000;

#[derive(Clone, Debug, Default, Deserialize, ts_rs::TS)]
#[serde(default, deny_unknown_fields)]
pub struct Matrix {
    /// Presets or tags. With none, every preset that is not a summon.
    pub presets: Vec<String>,
    pub without: Vec<String>,
    /// `PATH=VALUE`, where a unit goes by its preset's id, and `*` is all of them.
    pub set: Vec<String>,
    /// Of each pair, half from each side.
    pub fights: Option<u64>,
    pub seed: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, ts_rs::TS)]
pub struct Duels {
    pub rules: String,
    pub name: String,
    pub mode: Option<String>,
    #[serde(flatten)]
    pub run: Run,
    /// The strongest first.
    pub presets: Vec<Standing>,
    /// How the first side fared, whoever stood there.
    pub first_side: Option<Share>,
    pub left_out: Vec<LeftOut>,
}

#[derive(Clone, Debug, PartialEq, Serialize, ts_rs::TS)]
pub struct Standing {
    #[serde(flatten)]
    pub entrant: Entrant,
    /// Against all the others. `None` if it finished no fight.
    pub overall: Option<Share>,
    /// The opponents that it clearly beats.
    pub beats: usize,
    pub loses_to: usize,
    /// It clearly beats every other.
    pub dominates: bool,
    /// It clearly loses to every other.
    pub dominated: bool,
    /// Against each of `presets`, in their order. `None` for itself, and for a pair that was not played.
    pub against: Vec<Option<Share>>,
}

impl Matrix {
    pub fn answer(&self, rules: &Arc<Rules>, setup: &Setup) -> Result<Duels, Error> {
        let each_side = checked_fights(self.fights.unwrap_or(MATRIX_FIGHTS))?.div_ceil(2);
        let roster = Roster::new(rules, &self.set)?;
        let mut chosen = Chosen::new(&roster, &self.presets, &self.without, setup.language)?;
        let pairs = round_robin(chosen.members.len()).map(|(one, other)| (chosen.members[one], chosen.members[other]));
        let matchups: Vec<_> = pairs.flat_map(|(a, b)| [[vec![a], vec![b]], [vec![b], vec![a]]]).collect();
        let mut arena = Arena::new(self.seed, setup)?;
        arena.runner.expect(matchups.len() as u64 * each_side);
        let bouts = arena.play_bouts(&matchups, each_side, |[first, second]| {
            numbered(roster.scenario([first, second]), 0, duel_number(first[0], second[0]))
        });
        chosen.drop_refused(&roster, &bouts, setup.language)?;

        let scores: BTreeMap<_, _> = bouts.iter().map(|it| ((it.teams[0][0], it.teams[1][0]), it.score)).collect();
        // One side alone would flatter whoever stood on the better one.
        let both_sides = |one: usize, other: usize| -> Option<[Score; 2]> {
            let both = [*scores.get(&(one, other))?, turned(*scores.get(&(other, one))?)];
            both.iter().all(|score| score.finished() > 0).then_some(both)
        };
        let overall = |one: usize| Share::over(chosen.members.iter().filter_map(|it| both_sides(one, *it)).flatten());
        let mut ranked: Vec<_> = chosen.members.iter().map(|member| (*member, overall(*member))).collect();
        let rate = |share: &Option<Share>| share.map_or(-1.0, |share| share.win_rate);
        ranked.sort_by(|(_, one), (_, next)| rate(next).total_cmp(&rate(one)));
        let standing = |&(member, overall): &(usize, _)| {
            let against = ranked.iter().map(|(other, _)| Share::over(both_sides(member, *other)?));
            Standing::new(roster.entrant(member, setup.language), overall, against.collect())
        };
        let played_both_ways = scores.iter().filter(|((one, other), _)| both_sides(*one, *other).is_some());
        Ok(Duels {
            rules: rules.id.clone(),
            name: rules.game.about.name.get(setup.language).into(),
            mode: rules.mode_id().map(String::from),
            run: arena.finish(),
            presets: ranked.iter().map(standing).collect(),
            first_side: Share::over(played_both_ways.map(|(_, score)| *score)),
            left_out: chosen.left_out,
        })
    }
}

impl Standing {
    fn new(entrant: Entrant, overall: Option<Share>, against: Vec<Option<Share>>) -> Self {
        let beats = against.iter().flatten().filter(|share| share.low > 0.5).count();
        let loses_to = against.iter().flatten().filter(|share| share.high < 0.5).count();
        let [dominates, dominated] = [beats, loses_to].map(|count| count + 1 == against.len());
        Self { entrant, overall, beats, loses_to, dominates, dominated, against }
    }
}
