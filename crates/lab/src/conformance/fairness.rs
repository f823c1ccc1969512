//! Being listed first must not be an advantage.

use super::{Checked, Series};
use crate::Totals;
use liza_engine::{Log, Outcome};
use liza_lang::text;
use liza_rules::Scenario;

/// In standard deviations. Fair rules are this far out for about one ruleset in two million.
const TOO_FAR: f64 = 5.0;

/// Whether two counts that should be equal on average are too far apart.
fn is_uneven(one: u64, other: u64) -> bool {
    one.abs_diff(other) as f64 > TOO_FAR * ((one + other) as f64).sqrt()
}

pub(super) fn mirror(scenario: &Scenario, totals: &Totals) -> Checked {
    let wins = || scenario.sides.iter().enumerate().map(|(index, side)| (totals.wins(Some(index)), &side.name));
    match wins().max().zip(wins().min()) {
        Some(((most, best), (least, worst))) if is_uneven(most, least) => Err(text!(
            "`{best}` won {most} fights and `{worst}` {least}",
            "`{best}` ganó {most} combates y `{worst}` {least}"
        )),
        _ => Ok(()),
    }
}

/// `None` where no fight leaves everyone down, or the sides cannot change places.
pub(super) fn swapping(series: &Series, fights: u64) -> Option<Checked> {
    let listed = wins_when_all_fall(series, fights)?;
    let mut swapped = series.matchup.scenario().clone();
    swapped.sides.reverse();
    let swapped = wins_when_all_fall(&Series::link(&swapped, series.seed, false, Log::Off).ok()?, fights)?;
    let mut sides = series.matchup.scenario().sides.iter().zip(listed.into_iter().zip(swapped.into_iter().rev()));
    Some(sides.find(|(_, (listed, swapped))| is_uneven(*listed, *swapped)).map_or(
        Ok(()),
        |(side, (listed, swapped))| {
            let name = &side.name;
            Err(text!(
                "`{name}` won {listed} such fights, and {swapped} with the sides swapped",
                "`{name}` ganó {listed} de esos combates, y {swapped} con los bandos cambiados"
            ))
        },
    ))
}

fn wins_when_all_fall(Series { matchup, seed }: &Series, fights: u64) -> Option<Vec<u64>> {
    let (scenario, mut fight) = (matchup.scenario(), matchup.fight(*seed, 0));
    let mut wins = None;
    for index in 0..fights {
        fight.restart(*seed, index);
        let &Outcome::Ended { winner, .. } = fight.run() else { break };
        if !(0..scenario.units().count()).any(|unit| fight.is_alive(unit)) {
            let wins = wins.get_or_insert_with(|| vec![0; scenario.sides.len()]);
            winner.into_iter().for_each(|side| wins[side] += 1);
        }
    }
    wins
}
