//! How sure a win rate is.

/// The standard normal's 97.5th percentile.
const Z: f64 = 1.959_963_984_540_054;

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

    #[test]
    fn the_ends_are_exact() {
        assert_eq!((wilson(0, 7).0, wilson(7, 7).1, wilson(0, 0)), (0.0, 1.0, (0.0, 1.0)));
    }
}
