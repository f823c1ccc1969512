//! Least squares, with intervals that hold when some observations are noisier than others (HC3).
//!
//! Written out because a linear algebra library picks its instructions by the processor, which changes the last bits.

use crate::interval::Z;
use serde::Serialize;

/// Added to the diagonal, so that terms which the data cannot tell apart still leave a matrix with an inverse.
const RIDGE: f64 = 1e-5;

/// A difference in win rate, with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, ts_rs::TS)]
pub struct Effect {
    pub delta: f64,
    pub low: f64,
    pub high: f64,
}

pub(super) struct Observation {
    /// The terms that are not 0, by position. One may come more than once.
    pub terms: Vec<(usize, f64)>,
    pub outcome: f64,
}

pub(super) struct Fit {
    observations: Vec<Observation>,
    inverse: Vec<Vec<f64>>,
    coefficients: Vec<f64>,
    /// How far each observation is from what all the others predict.
    misses: Vec<f64>,
}

impl Observation {
    fn times(&self, vector: &[f64]) -> f64 {
        self.terms.iter().map(|(term, value)| value * vector[*term]).sum()
    }
}

fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(a, b)| a * b).sum()
}

impl Fit {
    /// `None` with too few observations for an interval to mean much.
    pub fn new(observations: Vec<Observation>, terms: usize) -> Option<Self> {
        if observations.len() < Self::least_observations(terms) {
            return None;
        }
        let (mut products, mut sums) = (vec![vec![0.0; terms]; terms], vec![0.0; terms]);
        (0..terms).for_each(|term| products[term][term] = RIDGE);
        for observation in &observations {
            for &(row, value) in &observation.terms {
                sums[row] += value * observation.outcome;
                observation.terms.iter().for_each(|&(column, other)| products[row][column] += value * other);
            }
        }
        let inverse = invert(products);
        let coefficients: Vec<_> = inverse.iter().map(|row| dot(row, &sums)).collect();
        let miss = |it: &Observation| {
            let leverage: f64 = it.terms.iter().map(|(term, value)| value * it.times(&inverse[*term])).sum();
            // An observation that alone decides a term says nothing of its own noise, so the worst is assumed.
            if leverage > 0.999 { 1.0 } else { (it.outcome - it.times(&coefficients)) / (1.0 - leverage) }
        };
        Some(Self { misses: observations.iter().map(miss).collect(), observations, inverse, coefficients })
    }

    pub fn least_observations(terms: usize) -> usize {
        20 + 3 * terms
    }

    /// The coefficients added up with these weights. `None` if the observations cannot tell.
    pub fn effect(&self, weights: &[f64]) -> Option<Effect> {
        let solved: Vec<_> = self.inverse.iter().map(|row| dot(row, weights)).collect();
        let influences = self.observations.iter().zip(&self.misses).map(|(it, miss)| it.times(&solved) * miss);
        let (delta, reach) = (dot(weights, &self.coefficients), Z * influences.map(|it| it * it).sum::<f64>().sqrt());
        // Rounding drops what the ridge adds, which would else pass for a finding where there is no noise.
        let rounded = |value: f64| (value * 1e5).round() / 1e5 + 0.0;
        let effect = Effect { delta: rounded(delta), low: rounded(delta - reach), high: rounded(delta + reach) };
        (RIDGE * dot(&solved, &solved).sqrt() < 1e-3).then_some(effect)
    }
}

/// By Gauss and Jordan's method. A positive definite matrix needs no pivoting.
fn invert(mut matrix: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for pivot in 0..matrix.len() {
        let mut line = std::mem::take(&mut matrix[pivot]);
        let divisor = std::mem::replace(&mut line[pivot], 1.0);
        line.iter_mut().for_each(|value| *value /= divisor);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[pivot]);
            row.iter_mut().zip(&line).for_each(|(value, above)| *value -= factor * above);
        }
        matrix[pivot] = line;
    }
    matrix
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Outcomes of 0 and 1 in turn, for each list of terms.
    fn fit(designs: &[(&[(usize, f64)], f64)], terms: usize) -> Fit {
        let observe = |(terms, base): &(&[(usize, f64)], f64), index: u32| Observation {
            terms: terms.to_vec(),
            outcome: base + f64::from(index % 2),
        };
        Fit::new(designs.iter().flat_map(|it| (0..40).map(move |index| observe(it, index))).collect(), terms).unwrap()
    }

    /// For a group's mean, HC3 is the sum of squares over (n - 1)².
    #[test]
    fn a_difference_of_two_means_has_the_textbook_interval() {
        let effect = fit(&[(&[(0, 1.0)], 0.0), (&[(0, 1.0), (1, 1.0)], 3.0)], 2).effect(&[0.0, 1.0]).unwrap();
        let reach = Z * (2.0 * 40.0 * 0.25 / (39.0 * 39.0_f64)).sqrt();
        assert!((effect.delta - 3.0).abs() < 2e-5 && (effect.high - 3.0 - reach).abs() < 2e-5, "{effect:?}");
    }

    #[test]
    fn terms_that_always_come_together_cannot_be_told_apart() {
        let fit = fit(&[(&[(0, 1.0), (1, 1.0)], 0.0)], 2);
        assert_eq!(fit.effect(&[1.0, -1.0]), None);
        assert_eq!(fit.effect(&[1.0, 1.0]).map(|it| it.delta), Some(0.5));
    }
}
