//! Numbers as people type them, so that three steps of 0.1 make 0.3.

use liza_lang::{Diagnostic, text};
use liza_rules::Error;

/// A finite number, and whether it was written as a percentage. `15%` is 0.15.
pub(super) fn parse(typed: &str) -> Result<(f64, bool), Error> {
    let typed = typed.trim();
    let digits = typed.trim_end_matches('%').trim_end();
    match digits.parse::<f64>() {
        Ok(number) if number.is_finite() && digits == typed => Ok((number, false)),
        Ok(number) if number.is_finite() => Ok((tidy(number / 100.0), true)),
        _ => {
            let message = text!("`{typed}` is not a number", "`{typed}` no es un número");
            let help = text!(
                "write decimals with a point, and thousands without a separator: 1500, 0.25 or 25%",
                "escribe los decimales con punto y los miles sin separador: 1500, 0.25 o 25%"
            );
            Err(Diagnostic::nowhere(message).help(help).into())
        }
    }
}

/// Rounded to so many significant digits.
pub(super) fn significant(number: f64, digits: usize) -> f64 {
    format!("{number:.0$e}", digits - 1).parse().map_or(number, |rounded: f64| rounded + 0.0)
}

/// Without the last bits that arithmetic gets wrong.
pub(super) fn tidy(number: f64) -> f64 {
    significant(number, 15)
}

/// `from + steps × step`, with no more decimals than those two have.
pub(super) fn stepped(from: f64, step: f64, steps: f64) -> f64 {
    let decimals = |number: f64| number.to_string().split_once('.').map_or(0, |(_, decimals)| decimals.len());
    let (sum, decimals) = (from + steps * step, decimals(from).max(decimals(step)));
    format!("{sum:.decimals$}").parse().map_or(sum, |rounded: f64| rounded + 0.0)
}

/// The number with the fewest digits in the middle third of the range.
pub(super) fn round_middle(low: f64, high: f64) -> f64 {
    let (middle, reach) = (low / 2.0 + high / 2.0, (high - low) / 6.0);
    let mut candidates = [0.0].into_iter().chain((1..=15).map(|digits| significant(middle, digits)));
    candidates.find(|candidate| (candidate - middle).abs() <= reach).unwrap_or(middle)
}

/// The least of 1, 2 or 5 times a power of ten that is no smaller.
pub fn round_step(least: f64) -> f64 {
    let written = format!("{least:e}");
    let exponent = written.split_once('e').map_or("0", |(_, exponent)| exponent);
    let mut steps = [1, 2, 5, 10].into_iter().filter_map(|digit| format!("{digit}e{exponent}").parse().ok());
    steps.find(|step: &f64| *step >= least * (1.0 - 1e-9)).unwrap_or(least)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_do_not_drift() {
        assert_eq!([1.0, 3.0, 6.0].map(|steps| stepped(-0.3, 0.1, steps).to_string()), ["-0.2", "0", "0.3"]);
        assert_eq!(stepped(494_000.0, 0.07, 100.0), 494_007.0);
        assert_eq!(parse(" 0.7 %").unwrap(), (0.007, true));
    }

    #[test]
    fn middles_are_round() {
        let ranges = [(80.0, 103.0), (-4.0, 5.0), (0.121, 0.1276), (493_100.0, 495_700.0)];
        assert_eq!(ranges.map(|(low, high)| round_middle(low, high)), [90.0, 0.0, 0.124, 494_000.0]);
    }
}
