//! Prices, stones, missions and mastery: the rule groups of `economy.toml`.

use super::values::Values;
use super::{CLASS, Named, RARITY};
use liza_lang::{Text, text};
use liza_rules::{Error, Rules};
use serde::Serialize;
use ts_rs::TS;

#[derive(Debug)]
pub(crate) struct Economy {
    pub fusion: Fusing,
    pub basic: Terms,
    pub special: Terms,
    /// By rarity. `None` for those that are too low for a rarity fusion.
    pub by_rarity: Vec<Option<Terms>>,
    pub stone_drop: f64,
    /// The lowest rarity that can drop a stone.
    pub stone_drop_from: usize,
    /// By the rarity of the perk.
    pub scroll_coins: Vec<u32>,
    pub scroll_mastery: Vec<u32>,
    pub missions: Vec<Task>,
    /// The points that a deed gives.
    pub mastery: Vec<(Deed, u32)>,
    pub mastery_step: u32,
    pub max_mastery: u32,
    pub start: Start,
    /// The level of each page that exploring offers, as a share of the lead's.
    pub explore: Vec<f64>,
}

#[derive(Debug)]
pub(crate) struct Fusing {
    pub cheap_per_day: u32,
    pub later_price: u32,
    pub inherited_perks: usize,
    pub synergy: f64,
    /// The weight of each rarity.
    pub reroll: Vec<f64>,
}

/// What one mode of fusion costs and gives.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Terms {
    pub coins: u32,
    pub bonus: f64,
    pub ivs: u32,
    /// The chance that the child is one rarity higher.
    pub upgrade: f64,
}

#[derive(Debug)]
pub(crate) struct Start {
    pub coins: u32,
    pub iv: u32,
    pub bag: Vec<(String, u32)>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Stone {
    pub id: String,
    pub name: Text,
    pub description: Option<Text>,
    pub coins: u32,
    pub rarity: String,
    /// The only class of perk that is inherited.
    pub only: Option<String>,
    pub sustain_first: bool,
    /// The child's speed is the faster parent's times this.
    pub speed: Option<f64>,
    pub synergy: Option<f64>,
    /// One parent is enough to pass a variant on.
    pub single_parent: bool,
}

#[derive(Debug)]
pub(crate) struct Task {
    pub id: String,
    pub name: Text,
    pub deed: Deed,
    pub goal: u32,
    pub coins: u32,
    /// The rarity of the stone that it gives.
    pub stone: Option<String>,
    pub mastery: u32,
    pub daily: bool,
}

/// What missions and mastery count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Deed(pub &'static str);

impl Deed {
    pub const WINS: Self = Self("wins");
    pub const CAPTURES: Self = Self("captures");
    pub const FUSIONS: Self = Self("fusions");
    pub const PAIR_WINS: Self = Self("pair_wins");
    pub const BOSS_WINS: Self = Self("boss_wins");
    pub const SCROLLS: Self = Self("scrolls");
    /// The highest reached, not a count.
    pub const GENERATION: Self = Self("generation");
    pub const ALL: [Self; 7] =
        [Self::WINS, Self::CAPTURES, Self::FUSIONS, Self::PAIR_WINS, Self::BOSS_WINS, Self::SCROLLS, Self::GENERATION];

    fn given(values: Values) -> Result<Vec<(Self, u32)>, Error> {
        let given = Self::ALL.into_iter().filter(|deed| values.card.values.contains_key(deed.0));
        given.map(|deed| Ok((deed, values.whole(deed.0)?))).collect()
    }
}

impl Economy {
    pub(super) fn read(rules: &Rules, rarities: &[Named], items: &[super::Item]) -> Result<Self, Error> {
        let rule = |id| Values::of_rule(rules, id);
        let tier = |values: Values, key| {
            let id = values.id(key, RARITY)?;
            Ok::<_, Error>(rarities.iter().position(|rarity| rarity.id == id).unwrap_or_default())
        };
        let (fusion, drops, scrolls) = (rule("fusion")?, rule("drops")?, rule("scrolls")?);
        let (mastery, start, explore) = (rule("mastery")?, rule("new_player")?, rule("explore")?);
        let by_rarity = rule("fusion_rarity")?;
        let bag = items.iter().map(|item| Ok((item.id.clone(), start.optional(&item.id, Values::whole)?.unwrap_or(0))));
        Ok(Self {
            fusion: Fusing {
                cheap_per_day: fusion.whole("cheap_per_day")?,
                later_price: fusion.whole("later_price")?,
                inherited_perks: fusion.whole("inherited_perks")? as usize,
                synergy: fusion.number("synergy")?,
                reroll: fusion.list("reroll", rarities.len())?.into(),
            },
            basic: Terms::read(rule("fusion_basic")?)?,
            special: Terms::read(rule("fusion_special")?)?,
            by_rarity: Terms::by_rarity(by_rarity, tier(by_rarity, "least")?, rarities.len())?,
            stone_drop: drops.number("stone")?,
            stone_drop_from: tier(drops, "least")?,
            scroll_coins: scrolls.wholes("coins", rarities.len())?,
            scroll_mastery: scrolls.wholes("mastery", rarities.len())?,
            missions: Values::of_rules(rules, "mission_").map(Task::read).collect::<Result<_, _>>()?,
            mastery: Deed::given(mastery)?,
            mastery_step: mastery.whole("step")?,
            max_mastery: mastery.whole("max_level")?,
            start: Start {
                coins: start.whole("coins")?,
                iv: start.whole("iv")?,
                bag: bag.collect::<Result<_, Error>>()?,
            },
            explore: explore.list("levels", explore.card.values.get("levels").map_or(1, |it| it.items.len()))?.into(),
        })
    }

    /// The price of a day's fusion that `earlier` others came before.
    pub fn price(&self, coins: u32, earlier: u32) -> u32 {
        coins.saturating_mul(if earlier < self.fusion.cheap_per_day { 1 } else { self.fusion.later_price })
    }
}

impl Terms {
    fn read(values: Values) -> Result<Self, Error> {
        let ivs = values.optional("ivs", Values::whole)?.unwrap_or(0);
        Ok(Self { coins: values.whole("coins")?, bonus: values.number("bonus")?, ivs, upgrade: 0.0 })
    }

    fn by_rarity(values: Values, least: usize, tiers: usize) -> Result<Vec<Option<Self>>, Error> {
        let (coins, bonus) = (values.wholes("coins", tiers - least)?, values.number("bonus")?);
        let (first, step, cap) =
            (values.number("upgrade")?, values.number("upgrade_per_tier")?, values.number("upgrade_cap")?);
        let terms = |tier: usize| {
            let upgrade = if tier + 1 < tiers { (first + step * tier as f64).min(cap).min(1.0) } else { 0.0 };
            Some(Self { coins: coins[tier.checked_sub(least)?], bonus, ivs: 0, upgrade })
        };
        Ok((0..tiers).map(terms).collect())
    }
}

impl Stone {
    pub(super) fn read(values: Values) -> Result<Self, Error> {
        let about = &values.card.about;
        Ok(Self {
            id: about.id.clone(),
            name: about.name.clone(),
            description: about.description.clone(),
            coins: values.whole("coins")?,
            rarity: values.id("rarity", RARITY)?,
            only: values.optional("only", |values, key| values.id(key, CLASS))?,
            sustain_first: values.flag("sustain_first"),
            speed: values.optional("speed", Values::number)?,
            synergy: values.optional("synergy", Values::number)?,
            single_parent: values.flag("single_parent"),
        })
    }
}

impl Task {
    fn read(values: Values) -> Result<Self, Error> {
        let [(deed, goal)] = Deed::given(values)?[..] else {
            let all = Deed::ALL.map(|deed| deed.0).join("`, `");
            return Err(values.wrong(&all, text!("exactly one of them", "exactamente uno de ellos")));
        };
        Ok(Self {
            id: values.card.about.id.trim_start_matches("mission_").into(),
            name: values.card.about.name.clone(),
            deed,
            goal,
            coins: values.whole("coins")?,
            stone: values.optional("stone", |values, key| values.id(key, RARITY))?,
            mastery: values.optional("mastery", Values::whole)?.unwrap_or(1),
            daily: values.flag("daily"),
        })
    }
}
