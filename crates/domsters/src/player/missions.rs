//! Mastery, and missions with their rewards.

use super::Player;
use super::turn::Turn;
use crate::Entry;
use crate::book::{Task, entry};
use crate::dice::Dice;
use crate::store::Stored;
use liza_lang::{Text, text};
use liza_rules::Error;
use serde::Serialize;
use ts_rs::TS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Mastery {
    pub level: u32,
    /// Towards the next level.
    pub points: u32,
    /// `None` at the last level.
    pub needed: Option<u32>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Mission {
    pub id: String,
    pub name: Text,
    /// It starts again at 00:00 UTC.
    pub daily: bool,
    pub progress: u32,
    pub goal: u32,
    pub coins: u32,
    /// The rarity of the stone that it gives.
    pub stone: Option<String>,
    /// The mastery level from which it can be claimed.
    pub mastery: u32,
    pub is_locked: bool,
    pub is_claimable: bool,
    pub is_claimed: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "MissionClaim")]
pub struct Claim {
    pub id: String,
    pub name: Text,
    pub coins: u32,
    pub stone: Option<String>,
}

entry!(Task, "mission", "la misión");

impl Player {
    pub fn missions(&mut self) -> Result<Vec<Mission>, Error> {
        self.read(|turn| Ok(turn.book.economy.missions.iter().map(|task| turn.mission(task)).collect()))
    }

    /// Takes one mission's reward or, with `None`, every reward that is waiting.
    pub fn claim(&mut self, mission: Option<&str>) -> Result<Vec<Claim>, Error> {
        self.change(|turn| {
            let all = &turn.book.economy.missions;
            let tasks = match mission {
                Some(name) => vec![Entry::find(all, name, None)?],
                None => all.iter().filter(|task| turn.mission(task).is_claimable).collect(),
            };
            tasks.into_iter().map(|task| turn.claim(task)).collect()
        })
    }
}

impl Turn<'_> {
    pub fn mastery(&self) -> Mastery {
        let economy = &self.book.economy;
        let needed =
            |level: u32| (level < economy.max_mastery).then(|| economy.mastery_step.max(1).saturating_mul(level));
        let (mut level, mut points) = (1, self.profile.mastery);
        while let Some(left) = needed(level).and_then(|needed| points.checked_sub(needed)) {
            (level, points) = (level + 1, left);
        }
        Mastery { level, points, needed: needed(level) }
    }

    /// The missions that can be claimed.
    pub fn rewards(&self) -> Vec<Mission> {
        self.book.economy.missions.iter().map(|task| self.mission(task)).filter(|it| it.is_claimable).collect()
    }

    fn mission(&self, task: &Task) -> Mission {
        let profile = &self.profile;
        let (deeds, claimed) = if task.daily {
            (&profile.deeds_today, &profile.claimed_today)
        } else {
            (&profile.deeds, &profile.claimed)
        };
        let (progress, is_claimed) = (deeds.of(task.deed.0).min(task.goal), claimed.of(&task.id) > 0);
        let is_locked = self.mastery().level < task.mastery;
        Mission {
            id: task.id.clone(),
            name: task.name.clone(),
            daily: task.daily,
            progress,
            goal: task.goal,
            coins: task.coins,
            stone: task.stone.clone(),
            mastery: task.mastery,
            is_locked,
            is_claimable: progress == task.goal && !is_locked && !is_claimed,
            is_claimed,
        }
    }

    fn claim(&mut self, task: &Task) -> Stored<Claim> {
        let Mission { id, name, progress, goal, coins, is_claimed, .. } = self.mission(task);
        let quoted = text!("\"{name}\"", "«{name}»", name = name);
        if is_claimed {
            return Err(text!("{it} is claimed already", "{it} ya está cobrada", it = quoted).into());
        }
        self.need_mastery(&quoted, task.mastery)?;
        if progress < goal {
            return Err(text!(
                "{it} is not done: {progress}/{goal}",
                "{it} no está cumplida: {progress}/{goal}",
                it = quoted
            )
            .into());
        }
        let stones: Vec<_> = self.book.stones.iter().filter(|it| Some(&it.rarity) == task.stone.as_ref()).collect();
        let roll = if task.daily { format!("mission {id} {}", self.profile.day) } else { format!("mission {id}") };
        let stone = Dice::new(&self.profile.seed, &roll).pick(&stones).map(|stone| stone.id.clone());
        stone.iter().for_each(|stone| self.profile.bag.add(stone, 1));
        self.earn(coins);
        let claimed = if task.daily { &mut self.profile.claimed_today } else { &mut self.profile.claimed };
        claimed.set(&id, 1);
        Ok(Claim { id, name, coins, stone })
    }
}
