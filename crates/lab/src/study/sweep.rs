//! How does the win rate follow one value, or two?

use super::naming::{check_survives, find_side};
use super::session::{Effort, Session};
use super::{Difference, Paired, Parameter, Rate, Setup, Summary, check};
use liza_lang::{Diagnostic, text};
use liza_rules::{Error, Scenario};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub const MAX_POINTS: usize = 10_000;
/// Of each of two parameters. A whole row's fights are remembered, to pair them with the next row's.
pub const MAX_GRID_SIDE: usize = 250;
/// For each point of a grid of two, unless the question says otherwise.
pub const GRID_FIGHTS: u64 = 2000;

/// A breakpoint is this many times the steps beside it, even after taking off [`DOUBT`] standard errors.
const STEEPER: f64 = 3.0;
const DOUBT: f64 = 3.5;

#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
#[ts(optional_fields)]
pub struct Sweep {
    /// One or two of `PATH=FROM..TO:STEP`. Without a step, a round one is chosen.
    pub vary: Vec<String>,
    /// Whose wins count: its name, its place from 1, or one of its units. Without it, the first.
    pub side: Option<String>,
    pub against: Vec<String>,
    /// For each point.
    pub fights: Option<u64>,
    pub seed: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Swept {
    #[serde(flatten)]
    pub summary: Summary,
    pub axes: Vec<SweptAxis>,
    /// With two axes, the second runs fastest.
    pub points: Vec<SweptPoint>,
    pub breakpoints: Vec<Breakpoint>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct SweptAxis {
    #[serde(flatten)]
    pub parameter: Parameter,
    pub values: Vec<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct SweptPoint {
    /// One for each axis.
    pub values: Vec<f64>,
    #[serde(flatten)]
    pub rate: Rate,
    /// For each axis, the difference from the point before on it.
    pub changes: Vec<Option<Difference>>,
}

/// A step at which the win rate moves far more than at the steps on either side.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Breakpoint {
    pub axis: usize,
    pub from: f64,
    pub to: f64,
    /// The position in `points` of the one after the jump.
    pub point: usize,
    #[serde(flatten)]
    pub difference: Difference,
}

/// Where the points of a grid are in one list.
struct Grid<'a>(&'a [SweptAxis]);

impl Grid<'_> {
    fn points(&self) -> usize {
        self.0.iter().map(|axis| axis.values.len()).product()
    }

    fn stride(&self, axis: usize) -> usize {
        Grid(&self.0[axis + 1..]).points()
    }

    fn values(&self, point: usize) -> Vec<f64> {
        (0..self.0.len()).map(|axis| self.0[axis].values[self.place(point, axis)]).collect()
    }

    fn place(&self, point: usize, axis: usize) -> usize {
        point / self.stride(axis) % self.0[axis].values.len()
    }

    /// The point so many steps further along an axis.
    fn along(&self, point: usize, axis: usize, steps: isize) -> Option<usize> {
        self.place(point, axis).checked_add_signed(steps).filter(|place| *place < self.0[axis].values.len())?;
        point.checked_add_signed(steps * self.stride(axis) as isize)
    }

    fn before(&self, point: usize, axis: usize) -> Option<usize> {
        self.along(point, axis, -1)
    }
}

impl Sweep {
    pub fn answer(&self, scenario: &Scenario, setup: &Setup) -> Result<Swept, Error> {
        let side = find_side(scenario, self.side.as_deref())?;
        let axes = self.axes(scenario, side, setup)?;
        let (grid, dimensions) = (Grid(&axes), axes.len());
        let fights = self.fights.or((dimensions == 2).then_some(GRID_FIGHTS));
        let session =
            Session::new(scenario, side, Effort { fights, seed: self.seed, error: None }, &self.against, setup)?;
        let variant = |point: usize| {
            let changes = axes.iter().zip(grid.values(point)).map(|(axis, value)| axis.parameter.assignment(value));
            session.changed(changes.collect())
        };
        let mut variants = (0..grid.points()).map(variant).collect::<Result<Vec<_>, _>>()?;
        // What is illegal is nearly always a corner, and linking every point first would take as long as the sweep.
        let (row, last) = (grid.stride(0) - 1, grid.points() - 1);
        let mut corners = vec![0, row, last - row, last];
        corners.dedup();
        session.admit(&mut corners.into_iter().map(|point| variants[point].clone()).collect::<Vec<_>>())?;

        let steps = || (0..grid.points()).flat_map(|point| (0..dimensions).map(move |axis| (point, axis)));
        let pairs: Vec<_> = steps().filter_map(|(point, axis)| Some((point, grid.before(point, axis)?))).collect();
        let mut counted = session.runner.play(&mut variants, 0..session.fights, &pairs).into_iter();
        check(&variants)?;
        let counted: Vec<_> =
            steps().map(|(point, axis)| grid.before(point, axis).and_then(|_| counted.next())).collect();
        let step = |point: usize, axis: usize| counted[point * dimensions + axis].filter(|pair| pair.fights > 0);

        let breakpoint = |(point, axis): (usize, usize)| {
            let (pair, before) = (step(point, axis)?, grid.before(point, axis)?);
            let (from, to) = (grid.values(before)[axis], grid.values(point)[axis]);
            let nearby = [-2, -1, 0, 1, 2].map(|offset| step(grid.along(point, axis, offset)?, axis));
            is_jump(nearby).then(|| Breakpoint { axis, from, to, point, difference: pair.difference() })
        };
        let point = |point: usize| SweptPoint {
            values: grid.values(point),
            rate: variants[point].score().rate(),
            changes: (0..dimensions).map(|axis| Some(step(point, axis)?.difference())).collect(),
        };
        Ok(Swept {
            summary: session.summary(&variants, session.runner.stop(&variants)),
            points: (0..grid.points()).map(point).collect(),
            breakpoints: steps().filter_map(breakpoint).collect(),
            axes,
        })
    }

    fn axes(&self, scenario: &Scenario, side: usize, setup: &Setup) -> Result<Vec<SweptAxis>, Error> {
        let count = self.vary.len();
        if !(1..=2).contains(&count) {
            return Err(Error::new(text!(
                "a sweep varies one value or two, not {count}",
                "un barrido varía uno o dos valores, no {count}"
            )));
        }
        let mut planned: Vec<(Parameter, f64)> = Vec::new();
        for typed in &self.vary {
            let mut parameter = Parameter::new(typed, scenario, setup.language)?;
            check_survives(scenario, &parameter.path, side, &self.against)?;
            if planned.iter().any(|(other, _)| other.key == parameter.key) {
                let path = &parameter.path;
                return Err(Error::new(text!("`{path}` is varied twice", "`{path}` se varía dos veces")));
            }
            let step = parameter.step.unwrap_or_else(|| parameter.usual_step(if count == 1 { 25.0 } else { 12.0 }));
            parameter.step = Some(step);
            planned.push((parameter, step));
        }
        let sizes = || planned.iter().map(|(parameter, step)| parameter.steps(*step) + 1.0);
        let (points, longest) = (sizes().product::<f64>(), sizes().fold(0.0, f64::max));
        let too_many = |message| {
            let help = text!("take a longer step or a shorter range", "usa un paso más largo o un rango más corto");
            Err(Diagnostic::nowhere(message).help(help).into())
        };
        if points > MAX_POINTS as f64 {
            let points = if points < 1e15 { points.to_string() } else { format!("{points:.1e}") };
            return too_many(text!(
                "this sweep has {points} points, past the limit of {MAX_POINTS}",
                "este barrido tiene {points} puntos y supera el límite de {MAX_POINTS}"
            ));
        }
        if count == 2 && longest > MAX_GRID_SIDE as f64 {
            return too_many(text!(
                "one side of this grid has {longest} values, past the limit of {MAX_GRID_SIDE}",
                "un lado de esta cuadrícula tiene {longest} valores y supera el límite de {MAX_GRID_SIDE}"
            ));
        }
        let axis = |(parameter, step): (Parameter, f64)| SweptAxis {
            values: (0..=parameter.steps(step) as u32).map(|at| parameter.after(step, at.into())).collect(),
            parameter,
        };
        Ok(planned.into_iter().map(axis).collect())
    }
}

/// Of the middle one of five steps in a row. A jump may take two, as when speeds tie at the value between them.
fn is_jump([earlier, before, this, after, later]: [Option<Paired>; 5]) -> bool {
    let stand_out = |steps: &[Option<Paired>], beside: [Option<Paired>; 2]| {
        let usual = beside.iter().flatten().map(|other| other.delta().abs()).reduce(f64::max);
        let least =
            |step: &Option<Paired>| step.map(|it| it.interval_at(DOUBT)).map_or(0.0, |(low, high)| low.max(-high));
        usual.is_some_and(|usual| steps.iter().all(|step| least(step) > STEEPER * usual))
    };
    stand_out(&[this], [before, after])
        || before.and(later).is_some() && stand_out(&[this, after], [before, later])
        || earlier.and(after).is_some() && stand_out(&[this, before], [earlier, after])
}
