//! Which stat is worth raising?

use super::decimal::{parse, significant, stepped, tidy};
use super::session::{Effort, Session};
use super::{Difference, Rate, Setup, Summary, Variant, check, find_unit};
use crate::MAX_FIGHTS;
use liza_lang::{Type, text};
use liza_rules::{Error, Kind, Rules, Scenario, Setting, Unit};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Of a stat's value, or in points for a percentage.
const USUAL_SHARE: f64 = 0.05;
/// A stat that nobody has gets the least power of ten that changes the result of one trial fight in [`NOTICED`].
const TRIAL_FIGHTS: u64 = 400;
const NOTICED: u64 = 100;
const TRIAL_STEPS: [f64; 7] = [1.0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6];

#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
#[ts(optional_fields)]
pub struct Weigh {
    pub unit: String,
    /// Only these. Without any, every number on the unit's sheet.
    pub stats: Vec<String>,
    /// Each is `STAT=AMOUNT`, or an amount for all. `5%` is a share of the stat, or points of a percentage.
    pub steps: Vec<String>,
    pub against: Vec<String>,
    /// For each stat; with `error`, the most.
    pub fights: Option<u64>,
    pub seed: Option<u64>,
    /// Stops once every weight's interval is this tight either way.
    pub error: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Weights {
    #[serde(flatten)]
    pub summary: Summary,
    pub unit: String,
    pub unit_name: String,
    /// Of the unit's side, as every difference is.
    pub baseline: Rate,
    /// The greatest gain first.
    pub weights: Vec<Weight>,
    pub skipped: Vec<Unweighed>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Weight {
    pub stat: String,
    pub name: String,
    /// Shown as a percentage.
    pub percent: bool,
    /// On the unit's sheet.
    pub value: f64,
    /// Downwards for a stat that is at its maximum.
    pub step: f64,
    /// Nothing says how large this stat comes, so the step is only one that shows, and is no match for the others.
    pub step_is_guessed: bool,
    #[serde(flatten)]
    pub difference: Difference,
    /// With the step.
    pub rate: Rate,
}

/// A stat whose step the rules do not allow.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Unweighed {
    pub stat: String,
    pub name: String,
    pub reason: String,
}

#[derive(Clone, Copy)]
enum Amount {
    Flat(f64),
    Share(f64),
}

/// One stat of the unit, and how far to move it.
struct Plan<'a> {
    unit: &'a Unit,
    setting: &'a Setting,
    value: f64,
    /// `None` until a trial finds one.
    step: Option<f64>,
    /// The question gave this stat's step, so it is never bent to fit.
    is_given: bool,
    is_guessed: bool,
}

impl Weigh {
    pub fn answer(&self, scenario: &Scenario, setup: &Setup) -> Result<Weights, Error> {
        let (side, at) = find_unit(scenario, &self.unit)?;
        let (unit, language) = (&scenario.sides[side].units[at], setup.language);
        let mut plans = self.plans(scenario, unit)?;
        let effort = Effort { fights: self.fights, seed: self.seed, error: self.error };
        let session = Session::new(scenario, side, effort, &self.against, setup)?;
        let mut variants = vec![session.changed(Vec::new())?];
        session.admit(&mut variants)?;
        find_steps(&mut plans, &variants[0], &session)?;
        for plan in &plans {
            variants.push(plan.variant(plan.step(), &session)?);
        }
        session.runner.play(&mut variants, 0..0, &[]);
        check(&plans.iter().zip(&variants[1..]).filter(|(plan, _)| plan.is_given).map(|it| it.1).collect::<Vec<_>>())?;
        let (pairs, stopped) = session.measure(&mut variants);
        let (mut weights, mut skipped) = (Vec::new(), Vec::new());
        for ((plan, variant), pair) in plans.iter().zip(&variants[1..]).zip(&pairs[1..]) {
            let Plan { setting: Setting { about, percent, .. }, value, .. } = *plan;
            let (stat, name) = (about.id.clone(), about.name.get(language).into());
            match variant.refusal() {
                Some(refusal) => skipped.push(Unweighed { stat, name, reason: refusal.message().get(language).into() }),
                None => {
                    let (difference, rate) = (pair.difference(), variant.score().rate());
                    let (step, step_is_guessed) = (plan.step(), plan.is_guessed);
                    weights.push(Weight {
                        stat,
                        name,
                        percent: *percent,
                        value,
                        step,
                        step_is_guessed,
                        difference,
                        rate,
                    })
                }
            }
        }
        weights.sort_by(|one, other| other.difference.delta.total_cmp(&one.difference.delta));
        Ok(Weights {
            summary: session.summary(&variants, stopped),
            unit: unit.id.clone(),
            unit_name: unit.display_name(&scenario.rules).get(language).into(),
            baseline: variants[0].score().rate(),
            weights,
            skipped,
        })
    }

    fn plans<'a>(&self, scenario: &'a Scenario, unit: &'a Unit) -> Result<Vec<Plan<'a>>, Error> {
        let rules = &*scenario.rules;
        let chosen = self.stats.iter().map(|name| weighable(name, rules)).collect::<Result<Vec<_>, _>>()?;
        let (mut for_all, mut own) = (Amount::Share(USUAL_SHARE), vec![None; rules.stats.len()]);
        for typed in &self.steps {
            match typed.split_once('=') {
                Some((name, amount)) => own[weighable(name.trim(), rules)?] = Some(Amount::parse(amount)?),
                None => for_all = Amount::parse(typed)?,
            }
        }
        let is_wanted = |stat: &usize| {
            let Setting { min, max, .. } = rules.stats[*stat].setting;
            let is_on_sheet = is_weighable(*stat, rules) && !rules.stats[*stat].hidden && min < max;
            chosen.contains(stat) || own[*stat].is_some() || chosen.is_empty() && is_on_sheet
        };
        let plan = |stat: usize| {
            let (setting, value) = (&rules.stats[stat].setting, unit.base_stat(stat, rules));
            let size = if value == 0.0 { size_among_others(stat, scenario) } else { Some(value.abs()) };
            let step = match (own[stat], for_all) {
                (Some(Amount::Flat(step)), _) => Some(step),
                (Some(Amount::Share(share)), _) | (None, Amount::Share(share)) if setting.percent => Some(share),
                (None, Amount::Flat(_)) if setting.percent => Some(USUAL_SHARE),
                (None, Amount::Flat(step)) => Some(step),
                (Some(Amount::Share(share)), _) | (None, Amount::Share(share)) => {
                    size.map(|size| share_of(size, share, setting))
                }
            };
            Plan { unit, setting, value, step, is_given: own[stat].is_some(), is_guessed: step.is_none() }
        };
        Ok((0..rules.stats.len()).filter(is_wanted).map(plan).collect())
    }
}

impl Amount {
    fn parse(typed: &str) -> Result<Self, Error> {
        match parse(typed)? {
            (0.0, _) => Err(Error::new(text!("a step cannot be 0", "un paso no puede ser 0"))),
            (share, true) => Ok(Self::Share(share)),
            (amount, false) => Ok(Self::Flat(amount)),
        }
    }
}

fn is_weighable(stat: usize, rules: &Rules) -> bool {
    rules.stats[stat].setting.ty == Type::Number && rules.stats[stat].formula.is_none()
}

fn weighable(name: &str, rules: &Rules) -> Result<usize, Error> {
    Some(rules.find(Kind::Stat, name, None)?).filter(|stat| is_weighable(*stat, rules)).ok_or_else(|| {
        Error::new(text!(
            "`{name}` cannot be weighed: it is not a number that a sheet gives",
            "no se puede pesar `{name}`: no es un número que dé una hoja"
        ))
    })
}

/// For a stat that the unit lacks: the most that another unit has, else a preset, else the rules.
fn size_among_others(stat: usize, scenario: &Scenario) -> Option<f64> {
    let (rules, setting) = (&*scenario.rules, &scenario.rules.stats[stat].setting);
    let in_fight = scenario.units().map(|(_, unit)| unit.base_stat(stat, rules).abs()).fold(0.0, f64::max);
    let in_presets =
        rules.presets.iter().filter_map(|it| it.sheet.stats.get(&stat)).fold(0.0, |most, it| it.abs().max(most));
    [in_fight, in_presets, setting.default.abs(), setting.max].into_iter().find(|size| *size > 0.0 && *size < f64::MAX)
}

/// A whole value stays whole if it can, since rules often round it.
fn share_of(size: f64, share: f64, setting: &Setting) -> f64 {
    let step = significant(size * share, 3);
    let stays_whole = setting.whole || size.fract() == 0.0 && step.abs() >= 1.0;
    if stays_whole { step.abs().round().max(1.0).copysign(step) } else { step }
}

impl Plan<'_> {
    fn step(&self) -> f64 {
        self.fitted(self.step.unwrap_or(1.0))
    }

    /// Shortened to stay within the stat's bounds, or turned round where there is no room at all.
    fn fitted(&self, step: f64) -> f64 {
        let Setting { min, max, whole, .. } = *self.setting;
        let room = |bound: f64| if bound.abs() < f64::MAX { stepped(bound, self.value, -1.0) } else { bound };
        let within = |step: f64| step.max(room(min)).min(room(max));
        match if whole { step.abs().round().max(1.0).copysign(step) } else { step } {
            _ if self.is_given => step,
            step if within(step) == 0.0 => within(-step),
            step => within(step),
        }
    }

    fn variant(&self, step: f64, session: &Session) -> Result<Variant, Error> {
        let (unit, stat, value) = (&self.unit.id, &self.setting.about.id, tidy(stepped(self.value, step, 1.0)));
        let value = if self.is_given { value } else { value.clamp(self.setting.min, self.setting.max) };
        session.changed(vec![format!("unit.{unit}.stats.{stat}={value}")])
    }
}

/// Gives a step to the stats that nothing gives a size for. The trials have dice of their own, so they bias no weight.
fn find_steps(plans: &mut [Plan], baseline: &Variant, session: &Session) -> Result<(), Error> {
    let mut open: Vec<&mut Plan> = plans.iter_mut().filter(|plan| plan.step.is_none()).collect();
    let (mut trials, fights) = (vec![baseline.clone()], session.field.share(TRIAL_FIGHTS));
    for step in TRIAL_STEPS {
        if open.is_empty() {
            break;
        }
        trials.truncate(1);
        for plan in &open {
            trials.push(plan.variant(plan.fitted(step), session)?);
        }
        let pairs = session.runner.against_first(&mut trials, MAX_FIGHTS..MAX_FIGHTS + fights);
        let mut pairs = pairs.into_iter().skip(1);
        open.retain_mut(|plan| {
            let Some(pair) = pairs.next().filter(|pair| pair.fights > 0 && !pair.twins) else { return false };
            plan.step = ((pair.gained + pair.lost) * NOTICED >= pair.fights).then_some(step);
            plan.step.is_none()
        });
    }
    Ok(())
}
