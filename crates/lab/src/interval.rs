//! How sure a win rate is, and a difference between two.

/// The standard normal's 97.5th percentile.
pub(crate) const Z: f64 = 1.959_963_984_540_054;

/// Wilson's 95% interval for a rate. Unlike the usual one, it holds near 0 and 1.
pub fn wilson(successes: u64, trials: u64) -> (f64, f64) {
    if trials == 0 {
        return (0.0, 1.0);
    }
    let (hits, all) = (successes as f64, trials as f64);
    let centre = (hits + Z * Z / 2.0) / (all + Z * Z);
    let reach = Z * (hits * (all - hits) / all + Z * Z / 4.0).sqrt() / (all + Z * Z);
    (if successes == 0 { 0.0 } else { centre - reach }, if successes == trials { 1.0 } else { centre + reach })
}

/// How far the interval reaches from the rate, on its longer side.
pub(crate) fn margin(successes: u64, trials: u64) -> f64 {
    let (low, high) = wilson(successes, trials);
    let rate = successes as f64 / trials.max(1) as f64;
    (rate - low).max(high - rate)
}

/// Tango's score interval for a difference between paired rates, `z` standard errors wide either way. Of so many
/// `pairs`, only the second succeeded in `gained`, and only the first in `lost`. It holds when both are few, or 0.
pub(crate) fn tango(gained: u64, lost: u64, pairs: u64, z: f64) -> (f64, f64) {
    if pairs == 0 {
        return (-1.0, 1.0);
    }
    let all = pairs as f64;
    let highest = |gained: f64, lost: f64| {
        let seen = (gained - lost) / all;
        let is_plausible = |delta: f64| {
            // The likeliest share of losses, were `delta` the true difference.
            let linear = (2.0 * all - gained + lost) * delta - gained - lost;
            let root = (linear * linear + 8.0 * all * lost * delta * (1.0 - delta)).max(0.0).sqrt();
            let losses = (root - linear) / (4.0 * all);
            delta - seen <= z * ((2.0 * losses + delta * (1.0 - delta)).max(0.0) / all).sqrt()
        };
        let (mut inside, mut outside) = (seen, 1.0);
        for _ in 0..52 {
            let middle = (inside + outside) / 2.0;
            *(if is_plausible(middle) { &mut inside } else { &mut outside }) = middle;
        }
        inside
    };
    (-highest(lost as f64, gained as f64), highest(gained as f64, lost as f64))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Newcombe (1998), "Two-sided confidence intervals for the single proportion", the score method.
    #[test]
    fn intervals_match_the_published_examples() {
        for (successes, trials, low, high) in
            [(81, 263, 0.2553, 0.3662), (15, 148, 0.0624, 0.1605), (0, 20, 0.0, 0.1611), (1, 29, 0.0061, 0.1718)]
        {
            let found = wilson(successes, trials);
            assert!((found.0 - low).abs() < 5e-5 && (found.1 - high).abs() < 5e-5, "{found:?}");
        }
    }

    /// Fagerland, Lydersen and Laake (2014), "Recommended tests and confidence intervals for paired binomial
    /// proportions": 21 children, of whom 1 and 7 changed.
    #[test]
    fn a_paired_interval_matches_the_published_example() {
        let (low, high) = tango(1, 7, 21, Z);
        assert!((low + 0.517).abs() < 5e-4 && (high + 0.026).abs() < 5e-4, "{low} {high}");
    }

    /// With many pairs, the gains and the losses are two Poisson counts, so the coverage is a sum.
    #[test]
    fn a_paired_interval_holds_when_few_pairs_differ() {
        const PAIRS: u64 = 100_000;
        let chances = |mean: f64| {
            let weights = (0..40).scan(1.0, move |weight, count| {
                let next = *weight * mean / f64::from(count + 1);
                Some(std::mem::replace(weight, next))
            });
            let total: f64 = weights.clone().sum();
            (0..).zip(weights.map(move |weight| weight / total))
        };
        for (gains, losses) in [(0.5, 0.0), (1.0, 0.0), (3.0, 0.0), (2.0, 1.0), (3.0, 3.0), (8.0, 0.5), (10.0, 4.0)] {
            let (truth, mut coverage) = ((gains - losses) / PAIRS as f64, 0.0);
            for (gained, chance) in chances(gains) {
                for (lost, other_chance) in chances(losses) {
                    let (low, high) = tango(gained, lost, PAIRS, Z);
                    coverage += if (low..=high).contains(&truth) { chance * other_chance } else { 0.0 };
                }
            }
            assert!(coverage > 0.93, "{gains} gains and {losses} losses: {coverage}");
        }
    }

    #[test]
    fn the_ends_are_exact() {
        assert_eq!((wilson(0, 7).0, wilson(7, 7).1, wilson(0, 0)), (0.0, 1.0, (0.0, 1.0)));
        assert_eq!((tango(7, 0, 7, Z).1, tango(0, 7, 7, Z).0, tango(0, 0, 0, Z)), (1.0, -1.0, (-1.0, 1.0)));
    }
}
