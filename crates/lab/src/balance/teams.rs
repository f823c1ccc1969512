//! What each preset adds to a team, over many random teams.

use super::bouts::{Arena, Bout, Chosen, checked_fights, numbered};
use super::contribution::rank;
use super::draft::Draft;
use super::placing::Placing;
use super::regression::Fit;
use super::roster::{Roster, refusal};
use super::{Contribution, LeftOut, Run};
use crate::study::Setup;
use liza_lang::{Language, Type, text};
use liza_rules::{Error, Kind, MAX_UNITS, Rules};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Few, since the teams that were drawn vary far more than the dice do.
pub const TEAM_FIGHTS: u64 = 200;
pub const MAX_MATCHUPS: usize = 100_000;
const MAX_TEAM: usize = MAX_UNITS / 2;
/// For each matchup that is wanted, where the rules refuse most teams.
const MOST_DRAWS: usize = 10;
/// If not one of these is legal, the rules do not allow such teams.
const FIRST_DRAWS: usize = 256;

#[derive(Clone, Debug, Default, Deserialize, ts_rs::TS)]
#[serde(default, deny_unknown_fields)]
pub struct Teams {
    /// Units a side.
    pub size: usize,
    /// The most that a team may cost.
    pub budget: Option<f64>,
    /// The stat that is a unit's cost. With a budget, `cost` unless given.
    pub cost: Option<String>,
    /// On a board, units with more of this stat stand further back. `range` unless given, if there is one.
    pub depth: Option<String>,
    /// Whether a team may have a preset twice. It always may where there are too few for two different teams.
    pub repeats: bool,
    /// Pairs of teams to draw.
    pub matchups: Option<usize>,
    /// These three are as in [`super::Matrix`].
    pub presets: Vec<String>,
    pub without: Vec<String>,
    pub set: Vec<String>,
    /// Of each matchup.
    pub fights: Option<u64>,
    pub seed: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, ts_rs::TS)]
pub struct Contributions {
    pub rules: String,
    pub name: String,
    pub mode: Option<String>,
    #[serde(flatten)]
    pub run: Run,
    pub size: usize,
    pub budget: Option<f64>,
    pub repeats: bool,
    /// The name of the stat that placed the units.
    pub depth: Option<String>,
    /// Those that were played.
    pub matchups: usize,
    /// Those that the rules did not allow.
    pub refused: usize,
    /// The best first: for its cost, where there are costs.
    pub presets: Vec<Contribution>,
    pub left_out: Vec<LeftOut>,
}

impl Teams {
    pub fn answer(&self, rules: &Arc<Rules>, setup: &Setup) -> Result<Contributions, Error> {
        let (language, fights) = (setup.language, checked_fights(self.fights.unwrap_or(TEAM_FIGHTS))?);
        let roster = Roster::new(rules, &self.set)?;
        let mut chosen = Chosen::new(&roster, &self.presets, &self.without, language)?;
        let (cost, depth) = (self.cost_stat(rules)?, self.depth_stat(rules)?);
        let cost_of = |member: usize| cost.map(|stat| roster.unit(member).base_stat(stat, rules));
        let repeats = self.repeats || chosen.members.len() <= self.size;
        let pool = chosen.members.iter().map(|it| (*it, cost_of(*it).unwrap_or_default())).collect();
        let mut draft = Draft::new(pool, self.checked_size()?, self.budget, repeats, self.seed.unwrap_or(1));
        self.keep_to_budget(&draft, &mut chosen, &roster, language)?;
        let wanted = self.checked_matchups(chosen.members.len())?;
        let placing = depth.and_then(|stat| Placing::new(&roster, &chosen.members, stat));

        let (mut arena, mut bouts, mut number) = (Arena::new(self.seed, setup)?, Vec::<Bout>::new(), 0);
        arena.runner.expect(wanted as u64 * fights);
        let mut legal = 0;
        let most_draws = |legal| if legal == 0 { FIRST_DRAWS } else { MOST_DRAWS * wanted };
        while legal < wanted && bouts.len() < most_draws(legal) && !arena.runner.is_cancelled() {
            let count = arena.runner.at_once().min(wanted - legal).min(most_draws(legal) - bouts.len());
            let drawn: Vec<_> = (0..count).map(|_| [draft.team(), draft.team()]).collect();
            let played = arena.play_bouts(&drawn, fights, |[first, second]| {
                let mut scenario = roster.scenario([first, second]);
                placing.iter().for_each(|placing| placing.place(&mut scenario));
                number += 1;
                numbered(scenario, 0, number)
            });
            legal += played.iter().filter(|bout| bout.refusal.is_none()).count();
            bouts.extend(played);
        }
        chosen.drop_refused(&roster, &bouts, language).map_err(|cause| self.no_legal_team(&cause, rules))?;

        let refused = bouts.len() - legal;
        bouts.retain(|bout| bout.score.finished() > 0);
        Ok(Contributions {
            rules: rules.id.clone(),
            name: rules.game.about.name.get(setup.language).into(),
            mode: rules.mode_id().map(String::from),
            run: arena.finish(),
            size: self.size,
            budget: self.budget,
            repeats,
            depth: depth.filter(|_| placing.is_some()).map(|it| rules.stats[it].about().name.get(language).into()),
            matchups: bouts.len(),
            refused,
            presets: rank(&bouts, &chosen.members, |member| (roster.entrant(member, language), cost_of(member))),
            left_out: chosen.left_out,
        })
    }

    fn checked_size(&self) -> Result<usize, Error> {
        match self.size {
            size @ 1..=MAX_TEAM => Ok(size),
            size => Err(Error::new(text!(
                "a team must have from 1 to the limit of {MAX_TEAM} units, not {size}",
                "un equipo debe tener entre 1 y el límite de {MAX_TEAM} unidades, no {size}"
            ))),
        }
    }

    fn checked_matchups(&self, presets: usize) -> Result<usize, Error> {
        let least = Fit::least_observations(presets + 1);
        match self.matchups.unwrap_or((20 * presets).max(400)) {
            matchups if (least..=MAX_MATCHUPS).contains(&matchups) => Ok(matchups),
            matchups => Err(Error::new(text!(
                "with {presets} presets the matchups must be from {least} to the limit of {MAX_MATCHUPS}, not {matchups}",
                "con {presets} plantillas los enfrentamientos deben estar entre {least} y el límite de {MAX_MATCHUPS}, \
                 no {matchups}"
            ))),
        }
    }

    fn cost_stat(&self, rules: &Rules) -> Result<Option<usize>, Error> {
        match (&self.cost, self.budget) {
            (None, None) => Ok(None),
            (Some(name), _) => written_stat(name, rules).map(Some),
            (None, Some(_)) => written_stat("cost", rules).map(Some).map_err(|_| {
                refusal(
                    text!(
                        "a budget needs a cost, and these rules have no stat `cost`",
                        "un presupuesto necesita un coste, y estas reglas no tienen el atributo `cost`"
                    ),
                    text!("name another stat with `--cost`", "indica otro atributo con `--cost`"),
                )
            }),
        }
    }

    fn depth_stat(&self, rules: &Rules) -> Result<Option<usize>, Error> {
        match &self.depth {
            None => Ok(written_stat("range", rules).ok()),
            Some(_) if rules.board.is_none() => Err(Error::new(text!(
                "`--depth` places units on a board, and these rules have none",
                "`--depth` coloca las unidades en un tablero, y estas reglas no tienen ninguno"
            ))),
            Some(name) => written_stat(name, rules).map(Some),
        }
    }

    fn keep_to_budget(
        &self,
        draft: &Draft,
        chosen: &mut Chosen,
        roster: &Roster,
        language: Language,
    ) -> Result<(), Error> {
        let (kept, dear): (Vec<_>, Vec<_>) = chosen.members.iter().partition(|member| draft.can_afford(**member));
        if kept.len() < 2 || self.budget.is_some_and(|budget| !budget.is_finite()) {
            let (budget, size, least) = (self.budget.unwrap_or_default(), self.size, draft.cheapest_team());
            return Err(Error::new(text!(
                "a budget of {budget} leaves no choice of teams: the cheapest team of {size} costs {least}",
                "un presupuesto de {budget} no deja equipos que elegir: el equipo de {size} más barato cuesta {least}"
            )));
        }
        let reason = text!("no team with it fits the budget", "ningún equipo en el que esté cabe en el presupuesto");
        chosen.left_out.extend(dear.into_iter().map(|member| roster.left_out(member, &reason, language)));
        chosen.members = kept;
        Ok(())
    }

    fn no_legal_team(&self, cause: &Error, rules: &Rules) -> Error {
        let size = self.size;
        let message = text!(
            "the rules allowed none of the teams of {size} that were drawn: {cause}",
            "las reglas no admiten ninguno de los equipos de {size} sorteados: {cause}",
            cause = cause.message()
        );
        let others = rules.modes.iter().filter(|mode| Some(mode.id.as_str()) != rules.mode_id());
        match others.map(|mode| format!("`--mode {}`", mode.id)).collect::<Vec<_>>().join(", ") {
            modes if modes.is_empty() => Error::new(message),
            modes => refusal(message, text!("another mode may: {modes}", "puede que otro modo sí: {modes}")),
        }
    }
}

/// A stat whose number stands on a preset's sheet.
fn written_stat(name: &str, rules: &Rules) -> Result<usize, Error> {
    let index = rules.find(Kind::Stat, name, None)?;
    if rules.stats[index].formula.is_none() && rules.stats[index].setting.ty == Type::Number {
        return Ok(index);
    }
    Err(Error::new(text!(
        "`{name}` is not a number that a preset states",
        "`{name}` no es un número que figure en una plantilla"
    )))
}
