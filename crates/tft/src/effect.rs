//! What a description was understood to say.

use crate::data::tidy;

/// A figure for each star level or tier, or one for all.
#[derive(Clone, Debug, PartialEq)]
pub struct Number {
    /// The file's variable, unless the figure was written out in the description.
    pub variable: Option<String>,
    pub values: Vec<f64>,
}

/// What a number is multiplied by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    Flat,
    Ap,
    Ad,
    /// The owner's AD over what it has without bonuses.
    AdGrowth,
    OwnHp,
    OwnMana,
    TheirHp,
    TheirCurrentHp,
    TheirMissingHp,
}

/// The terms of a sum.
pub type Amount = Vec<(Number, Scale)>;

/// A stat of `tft`, and the layer in which a bonus changes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stat {
    pub layer: &'static str,
    pub id: &'static str,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    Damage {
        amount: Amount,
        kind: &'static str,
    },
    Shield {
        amount: Amount,
        seconds: Option<Number>,
    },
    Heal(Amount),
    Mana((Number, Scale)),
    Revive(Number),
    /// To the side of the target.
    Dash,
    /// `procedure` is one of `tft`'s that take a unit and seconds.
    Timed {
        procedure: &'static str,
        seconds: Number,
    },
    /// `procedure` is one of `tft`'s that take a unit, a share and seconds.
    Weaken {
        procedure: &'static str,
        share: Number,
        seconds: Option<Number>,
    },
    /// Below zero, it is laid on enemies.
    Boost {
        stat: Stat,
        amount: (Number, Scale),
        lasts: Lasts,
    },
    /// Bonus damage against those with more than so much maximum HP.
    Slay {
        bonus: Number,
        above: Number,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Lasts {
    Seconds(Number),
    Fight,
    /// For the fight, adding up each time, perhaps to a limit.
    Stacking(Option<Number>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Who {
    Owner,
    Target,
    RandomEnemy,
    AnotherEnemy,
    AllEnemies,
    /// Without a radius, the description only says that they are near.
    Around {
        the_target: bool,
        radius: Option<Number>,
    },
    /// One of `tft`'s areas.
    Area(&'static str),
    Several(Number, Order),
    /// Without a count, the one weakest.
    WeakestAllies(Option<Number>),
    AllAllies,
    NearAllies {
        radius: Option<Number>,
        same_row: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Nearest,
    Farthest,
    Weakest,
    Random,
}

#[derive(Clone, Debug, PartialEq)]
pub enum When {
    Always,
    /// As the ability itself is cast.
    Cast,
    Start,
    Every(Number),
    /// Each second after a cast, for so many.
    Lingering(Number),
    AfterCast {
        every: Option<Number>,
    },
    /// On being hit by an attack, at most once in so many seconds.
    Struck(Option<Number>),
    Death,
    LowHealth(Number),
    Attack {
        every: Option<Number>,
        chance: Option<Number>,
        only_if: Option<&'static str>,
    },
    /// On attacks after a cast, for so many seconds or until the fight ends.
    EmpoweredAttack {
        every: Option<Number>,
        seconds: Option<Number>,
    },
    /// On dealing damage, if this condition on the event holds.
    Damage(&'static str),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Deed {
    pub when: When,
    pub who: Who,
    pub times: Option<Number>,
    pub effect: Effect,
}

/// All that was made of one thing's description.
#[derive(Debug, Default)]
pub struct Reading {
    pub deeds: Vec<Deed>,
    /// A trait's members start behind the enemy, at any count.
    pub ambushes: bool,
    /// Sentences that gave deeds, and may say more.
    pub rough: Vec<String>,
    /// Sentences that gave none.
    pub left_out: Vec<String>,
    /// Effects that are not simulated, each with the sentence that names it beside one that is.
    pub in_part: Vec<(liza_lang::Text, String)>,
}

impl Number {
    pub fn plain(value: f64) -> Self {
        Self { variable: None, values: vec![value] }
    }

    /// At one star, or at the first tier that has it.
    pub fn first(&self) -> f64 {
        self.values.iter().copied().find(|value| *value != 0.0).unwrap_or(0.0)
    }

    /// As a description writes it: `200/300/450`.
    pub fn shown(&self) -> String {
        let count = if self.values.iter().all(|value| *value == self.values[0]) { 1 } else { self.values.len() };
        self.values.iter().take(count).map(f64::to_string).collect::<Vec<_>>().join("/")
    }

    pub fn times(mut self, factor: f64) -> Self {
        self.values.iter_mut().for_each(|value| *value = tidy(*value * factor));
        self
    }

    /// The file mixes fractions and percents, and only their size tells them apart.
    pub fn into_share(self) -> Self {
        if self.first().abs() > 3.0 { self.times(0.01) } else { self }
    }
}

impl Stat {
    pub const fn add(id: &'static str) -> Self {
        Self { layer: "add", id }
    }

    pub const fn percent(id: &'static str) -> Self {
        Self { layer: "percent", id }
    }
}

impl Effect {
    pub fn is_harmful(&self) -> bool {
        match self {
            Self::Damage { .. } | Self::Weaken { .. } => true,
            Self::Timed { procedure, .. } => *procedure != "protect",
            Self::Boost { stat, amount: (amount, _), .. } => amount.first() < 0.0 && stat.id != "control_taken",
            _ => false,
        }
    }
}

impl Deed {
    /// A bonus that its owner has all fight.
    pub fn standing(stat: Stat, amount: Number) -> Self {
        let effect = Effect::Boost { stat, amount: (amount, Scale::Flat), lasts: Lasts::Fight };
        Self { when: When::Always, who: Who::Owner, times: None, effect }
    }
}
