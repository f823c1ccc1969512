//! The captures, coins and days that a goal takes, starting from nothing.

use crate::dice::Dice;
use crate::{Book, Entry, Stone};
use liza_lang::text;
use liza_rules::Error;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// How many players are simulated when the goal depends on upgrades.
const TRIALS: usize = 4000;
const MAX_FUSIONS: usize = 100_000;

#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
#[ts(rename = "FusionGoal")]
pub struct Goal {
    /// The last one, if no rarity is wanted either.
    pub generation: Option<u32>,
    pub rarity: Option<String>,
    /// The child must have a variant.
    pub variant: bool,
    /// Used in the last fusion; a stone that passes a variant on, in each fusion of the variant's line.
    pub stone: Option<String>,
    /// A further pace to work out, in fusions a day.
    pub per_day: Option<u32>,
    /// The coins earned in a day, if they are to limit the pace.
    pub income: Option<u32>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "FusionPlan")]
pub struct Plan {
    pub generation: u32,
    pub rarity: Option<String>,
    pub variant: bool,
    /// 1 where nothing is left to chance.
    pub trials: usize,
    pub routes: Vec<Route>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "FusionRoute")]
pub struct Route {
    pub stone: Option<String>,
    pub stones: u32,
    /// `None` for everything in one day.
    pub per_day: Option<u32>,
    pub captures: Estimate,
    /// The captures that must have a variant, or the lowest rarity that can be upgraded.
    pub choice_captures: Estimate,
    pub fusions: Estimate,
    /// With the stones bought from the shop.
    pub coins: Estimate,
    pub days: Estimate,
}

/// Eight players in ten fall between `low` and `high`.
#[derive(Clone, Copy, Debug, Serialize, TS)]
#[ts(rename = "FusionEstimate")]
pub struct Estimate {
    pub mean: f64,
    pub low: f64,
    pub high: f64,
}

/// One player's way to the goal.
#[derive(Clone, Default)]
struct Journey {
    /// The normal price of each fusion, in order.
    prices: Vec<u32>,
    captures: u32,
    choice_captures: u32,
    /// Of the creature that it has led to so far.
    generation: u32,
}

impl Book {
    pub fn plan(&self, goal: &Goal) -> Result<Plan, Error> {
        let tier =
            goal.rarity.as_ref().map(|name| self.tier(&Entry::find(&self.rarities, name, None)?.id)).transpose()?;
        let generation = goal.generation.unwrap_or(if tier.is_some() { 0 } else { self.max_generation });
        let least = self.economy.by_rarity.iter().position(Option::is_some).unwrap_or_default();
        self.check_goal(goal, generation, tier, least)?;
        let passing = self.stones.iter().find(|stone| goal.variant && stone.single_parent);
        let named = goal.stone.as_ref().map(|name| self.stone(name)).transpose()?;
        let mut dice = Dice::new("plan", "upgrade");
        let starts = match tier {
            Some(tier) => (0..TRIALS).map(|_| self.upgrade(least, tier, &mut dice)).collect::<Result<_, _>>()?,
            None => vec![Journey { captures: 1, choice_captures: goal.variant.into(), ..Journey::default() }],
        };
        let mut paces = vec![Some(self.economy.fusion.cheap_per_day.max(1)), goal.per_day, None];
        paces.dedup();
        let mut routes = Vec::new();
        for stone in [None].into_iter().chain(named.or(passing).map(Some)) {
            let passes = goal.variant && stone.is_some_and(|stone| stone.single_parent);
            let journeys: Vec<_> =
                starts.iter().map(|it| self.raise(it.clone(), generation, goal.variant, passes)).collect();
            let stones = if passes { generation } else { stone.is_some().into() };
            routes.extend(paces.iter().map(|pace| self.route(&journeys, stone, stones, *pace, goal.income)));
        }
        let rarity = tier.map(|tier| self.rarities[tier].id.clone());
        Ok(Plan { generation, rarity, variant: goal.variant, trials: starts.len(), routes })
    }

    fn check_goal(&self, goal: &Goal, generation: u32, tier: Option<usize>, least: usize) -> Result<(), Error> {
        let (last, least_name) = (self.max_generation, &self.rarities[least].name);
        Err(Error::new(match tier {
            _ if generation > last || goal.generation == Some(0) => {
                text!("a fusion's generation is from 1 to {last}", "la generación de una fusión va de 1 a {last}")
            }
            _ if goal.per_day == Some(0) || goal.income == Some(0) => {
                text!(
                    "a day's fusions and income must be above 0",
                    "las fusiones y los ingresos de un día deben ser mayores que 0"
                )
            }
            Some(_) if goal.variant => text!(
                "fusing a variant never raises rarity: plan for one or the other",
                "fusionar una variante nunca sube la rareza: planea una cosa o la otra"
            ),
            Some(tier) if tier <= least => text!(
                "fusion only leads to rarities above {least}: capture the others",
                "la fusión solo lleva a rarezas por encima de {least}: las demás se capturan",
                least = least_name
            ),
            _ => return Ok(()),
        }))
    }

    /// Captures creatures of rarity `least`, and fuses any two of one generation and rarity, until one is of `wanted`.
    fn upgrade(&self, least: usize, wanted: usize, dice: &mut Dice) -> Result<Journey, Error> {
        let (mut journey, mut waiting) = (Journey::default(), Vec::new());
        while journey.prices.len() < MAX_FUSIONS {
            journey.captures += 1;
            let (mut generation, mut tier) = (0, least);
            while let Some(mate) = waiting.iter().position(|it| *it == (generation, tier))
                && let Some(terms) = self.economy.by_rarity[tier]
            {
                waiting.swap_remove(mate);
                journey.prices.push(terms.coins);
                generation = (generation + 1).min(self.max_generation);
                tier += usize::from(dice.chance(terms.upgrade));
            }
            if tier >= wanted {
                return Ok(Journey { choice_captures: journey.captures, generation, ..journey });
            }
            waiting.push((generation, tier));
        }
        Err(Error::new(text!(
            "this goal takes more than the limit of {MAX_FUSIONS} fusions",
            "este objetivo supera el límite de {MAX_FUSIONS} fusiones"
        )))
    }

    /// Brings a creature up to `generation`. Each step needs a mate, bred from wild ones by the cheapest mode.
    fn raise(&self, mut journey: Journey, generation: u32, variant: bool, passes: bool) -> Journey {
        let price = |is_special| if is_special { self.economy.special.coins } else { self.economy.basic.coins };
        let mates_need_it = variant && !passes;
        for step in journey.generation..generation {
            let wild = 1_u32 << step;
            journey.prices.extend((1..wild).map(|_| price(mates_need_it)).chain([price(variant)]));
            journey.captures += wild;
            journey.choice_captures += if mates_need_it { wild } else { 0 };
        }
        journey
    }

    fn route(
        &self,
        all: &[Journey],
        stone: Option<&Stone>,
        stones: u32,
        per_day: Option<u32>,
        income: Option<u32>,
    ) -> Route {
        let pace = per_day.unwrap_or(u32::MAX);
        let coins = |journey: &Journey| {
            let prices = (0..).zip(&journey.prices).map(|(earlier, coins)| self.economy.price(*coins, earlier % pace));
            prices.map(f64::from).sum::<f64>() + stone.map_or(0.0, |stone| f64::from(stone.coins) * f64::from(stones))
        };
        let days = |journey: &Journey| {
            let saving = income.map_or(0.0, |income| coins(journey) / f64::from(income));
            (journey.prices.len() as f64 / f64::from(pace)).max(saving).ceil()
        };
        Route {
            stone: stone.map(|stone| stone.id.clone()),
            stones,
            per_day,
            captures: Estimate::of(all, |journey| journey.captures.into()),
            choice_captures: Estimate::of(all, |journey| journey.choice_captures.into()),
            fusions: Estimate::of(all, |journey| journey.prices.len() as f64),
            coins: Estimate::of(all, coins),
            days: Estimate::of(all, days),
        }
    }
}

impl Estimate {
    fn of(journeys: &[Journey], figure: impl Fn(&Journey) -> f64) -> Self {
        let mut all: Vec<f64> = journeys.iter().map(figure).collect();
        all.sort_by(f64::total_cmp);
        Self {
            mean: all.iter().sum::<f64>() / all.len() as f64,
            low: all[all.len() / 10],
            high: all[all.len() * 9 / 10],
        }
    }
}
