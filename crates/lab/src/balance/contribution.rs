//! Shares the results of team fights out among those who fought them.

use super::bouts::Bout;
use super::regression::{Fit, Observation};
use super::share::points;
use super::{Effect, Entrant};
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Serialize, ts_rs::TS)]
pub struct Contribution {
    #[serde(flatten)]
    pub entrant: Entrant,
    pub cost: Option<f64>,
    /// The teams that it was in.
    pub teams: usize,
    /// The win rate that a team gains with it in place of an average preset. `None` if the matchups cannot tell.
    pub contribution: Option<Effect>,
    /// The same, less what presets of its cost tend to contribute.
    pub for_cost: Option<Effect>,
}

/// Regresses each bout's result on who was in it. The last term is the first side's own win rate.
pub(super) fn rank(
    bouts: &[Bout],
    members: &[usize],
    about: impl Fn(usize) -> (Entrant, Option<f64>),
) -> Vec<Contribution> {
    let appearances = |member: usize| bouts.iter().flat_map(|it| &it.teams).filter(|it| it.contains(&member)).count();
    let mut ranked: Vec<_> = members.iter().map(|member| (*member, appearances(*member), about(*member))).collect();
    // One that no bout had, as after Ctrl-C, is no part of the average.
    ranked.sort_by_key(|(_, teams, _)| *teams == 0);
    let seen = ranked.iter().filter(|(_, teams, _)| *teams > 0).count();
    let observation = |bout: &Bout| {
        let term = |member: &usize| ranked.iter().position(|(it, ..)| it == member);
        let sides = bout.teams.iter().zip([1.0, -1.0]);
        let terms = sides.flat_map(|(team, sign)| team.iter().filter_map(term).map(move |term| (term, sign)));
        Observation {
            terms: terms.chain([(seen, 1.0)]).collect(),
            outcome: points(&bout.score) / bout.score.finished() as f64,
        }
    };
    let fit = Fit::new(bouts.iter().map(observation).collect(), seen + 1);

    let costs: Vec<f64> = ranked[..seen].iter().filter_map(|(.., (_, cost))| *cost).collect();
    let mean_cost = costs.iter().sum::<f64>() / seen as f64;
    let spread: f64 = costs.iter().map(|cost| (cost - mean_cost) * (cost - mean_cost)).sum();
    let has_costs = costs.iter().any(|cost| *cost != costs[0]);
    let contribution = |(own, (_, teams, (entrant, cost))): (usize, (_, _, (_, _)))| {
        let effect = |trend: &dyn Fn(usize) -> f64| {
            let fit = fit.as_ref().filter(|_| own < seen)?;
            let weights: Vec<_> =
                (0..seen).map(|term| f64::from(term == own) - 1.0 / seen as f64 - trend(term)).collect();
            fit.effect(&weights)
        };
        let for_cost = has_costs.then(|| effect(&|term| (costs[own] - mean_cost) * (costs[term] - mean_cost) / spread));
        Contribution { entrant, cost, teams, contribution: effect(&|_| 0.0), for_cost: for_cost.flatten() }
    };
    let mut ranked: Vec<_> = ranked.into_iter().enumerate().map(contribution).collect();
    let merit = |it: &Contribution| it.for_cost.or(it.contribution).map_or(f64::NEG_INFINITY, |effect| effect.delta);
    ranked.sort_by(|one, next| merit(next).total_cmp(&merit(one)));
    ranked
}

#[cfg(test)]
mod tests {
    use super::super::draft::Draft;
    use super::*;
    use crate::study::Score;

    /// Each unit's power, in hundredths of a win. The stronger team does better still, so no line fits exactly.
    const POWERS: [i64; 6] = [0, 0, 1, 2, 6, 15];

    fn wins([first, second]: &[Vec<usize>; 2]) -> i64 {
        let lead = first.iter().map(|it| POWERS[*it]).sum::<i64>() - second.iter().map(|it| POWERS[*it]).sum::<i64>();
        50 + lead + 20 * lead.signum()
    }

    /// In the order of [`POWERS`].
    fn effects(matchups: impl Iterator<Item = [Vec<usize>; 2]>) -> Vec<Effect> {
        let bout = |teams| {
            let wins = wins(&teams) as u64;
            Bout { teams, score: Score { wins, losses: 100 - wins, ..Score::default() }, refusal: None }
        };
        let about = |it: usize| (Entrant { id: it.to_string(), name: String::new(), approximate: false }, None);
        let mut ranked = rank(&matchups.map(bout).collect::<Vec<_>>(), &[0, 1, 2, 3, 4, 5], about);
        ranked.sort_by_key(|it| it.entrant.id.clone());
        ranked.iter().map(|it| it.contribution.unwrap()).collect()
    }

    #[test]
    fn intervals_cover_the_luck_of_the_draw() {
        let teams: Vec<_> = super::super::bouts::round_robin(6).map(|(one, other)| vec![one, other]).collect();
        let every_matchup = || teams.iter().flat_map(|one| teams.iter().map(|other| [one.clone(), other.clone()]));
        // With every team equally likely, the fit is this mean, scaled for drawing 2 of 6 without repeats.
        let truth = |unit: usize| {
            let with_it: Vec<_> =
                every_matchup().filter(|[first, _]| first.contains(&unit)).map(|it| wins(&it)).collect();
            (with_it.iter().sum::<i64>() as f64 / with_it.len() as f64 - 50.0) / 100.0 * 5.0 / 4.0
        };
        let truths: Vec<_> = (0..6).map(truth).collect();
        assert!(
            effects(every_matchup()).iter().zip(&truths).all(|(effect, truth)| (effect.delta - truth).abs() < 1e-4)
        );
        let covered = |seed| {
            let mut draft = Draft::new((0..6).map(|it| (it, 0.0)).collect(), 2, None, false, seed);
            let effects = effects((0..80).map(|_| [draft.team(), draft.team()]));
            effects.iter().zip(&truths).filter(|(effect, truth)| (effect.low..=effect.high).contains(truth)).count()
        };
        let coverage = (0..250).map(covered).sum::<usize>() as f64 / 1500.0;
        assert!((0.93..=0.975).contains(&coverage), "{coverage}");
    }
}
