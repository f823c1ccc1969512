//! ATLYSS between fights. The ruleset gives every number and says what is legal; this only asks it.

mod sheet;
mod spoils;

pub(crate) use spoils::Spoils;

use crate::protocol::{Build, Sheet, TalentKind};
use crate::{Outcome, refuse, with_help};
use liza_lab::replay::Value;
use liza_lang::{Text, text};
use liza_rules::{Card, Error, Kind, Rules, Scenario, Side, Slot, Unit};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// The ruleset's ids.
const ATTRIBUTES: [&str; 4] = ["strength", "dexterity", "mind", "vitality"];
const TALENT_SLOTS: [(&str, TalentKind); 3] =
    [("masteries", TalentKind::Mastery), ("charged", TalentKind::Charged), ("skills", TalentKind::Skill)];
const NEWCOMER: &str = "adventurer";

pub(crate) struct Campaign {
    /// With no sides.
    blank: Scenario,
    /// Only `None` while it is worked out.
    newcomer: Option<(Character, Sheet)>,
}

/// A stored format: add to it only what has a default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Character {
    /// In all. The level follows from it.
    pub exp: u64,
    pub has_done_quest: bool,
    /// It only grows, so a build's position in it stays true.
    pub weapons: Vec<Owned>,
    pub build: Build,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Owned {
    id: String,
    scaled_to: u32,
}

/// A replay tells the winner by its side's name.
pub(crate) fn tell_sides_apart(scenario: &mut Scenario) {
    if scenario.sides[0].name == scenario.sides[1].name {
        scenario.sides[1].name += " (2)";
    }
}

pub(crate) fn hero_id(place: usize) -> String {
    format!("player{}", place + 1)
}

/// The rules begin a refusal with the unit's id, which no player has ever seen.
pub(crate) fn with_name(error: Error, scenario: &Scenario) -> Error {
    let named = |unit: &Unit| {
        let (id, name, message) = (format!("`{}`", unit.id), unit.name.as_ref()?, error.message());
        let (en, es) = (message.en.strip_prefix(&id)?, message.es.strip_prefix(&id)?);
        Some(Error::new(Text { en: name.en.clone() + en, es: name.es.clone() + es }))
    };
    scenario.sides.iter().flat_map(|side| &side.units).find_map(named).unwrap_or(error)
}

fn number_of(card: &Card, value: &str) -> u32 {
    card.values.get(value).and_then(|value| value.items.first()).map_or(0, |number| *number as u32)
}

impl Campaign {
    pub fn new(rules: Arc<Rules>) -> Outcome<Self> {
        let mut campaign = Self { blank: Scenario::empty(&rules), newcomer: None };
        let mut character = Character::default();
        let sheet = campaign.reset(&mut character).and_then(|()| campaign.sheet(&character)).map_err(|cause| {
            let id = &rules.id;
            with_help(
                text!("`{id}` cannot be hosted: {why}", "no se puede alojar `{id}`: {why}", why = cause.message()),
                text!(
                    "a host takes `atlyss`, or a ruleset that extends it",
                    "se aloja `atlyss`, o un reglamento que lo extienda"
                ),
            )
        })?;
        campaign.newcomer = Some((character, sheet));
        Ok(campaign)
    }

    pub fn newcomer(&self) -> &(Character, Sheet) {
        self.newcomer.as_ref().expect("a campaign is made with its newcomer")
    }

    fn rules(&self) -> &Rules {
        &self.blank.rules
    }

    fn preset(&self) -> Outcome<Unit> {
        Ok(Unit { preset: Some(self.rules().find(Kind::Preset, NEWCOMER, None)?), ..Unit::default() })
    }

    /// Gives it a newcomer's build. It keeps all that it has won.
    pub fn reset(&self, character: &mut Character) -> Outcome {
        let (rules, preset) = (self.rules(), self.preset()?);
        let weapon = preset.equipment(rules).first().map(|slot| rules.statuses[slot.holds].card.about.id.clone());
        let weapon = character.own(Owned { id: weapon.unwrap_or_default(), scaled_to: 0 });
        let skills = preset.abilities(rules).iter().map(|slot| (rules.abilities[slot.holds].card.about.id.clone(), 1));
        let attributes = ATTRIBUTES.map(|id| (id.to_string(), 0)).into();
        character.build = Build { attributes, weapon, talents: skills.collect() };
        Ok(())
    }

    fn ask(&self, expression: &str) -> Outcome<Value> {
        liza_lab::evaluate(&self.blank, expression)
    }

    fn count(&self, expression: &str) -> Outcome<u64> {
        match self.ask(expression)? {
            Value::Number(number) => Ok(number as u64),
            other => refuse(text!(
                "`{expression}` gives `{other}`, not a number",
                "`{expression}` da `{other}`, no un número"
            )),
        }
    }

    fn level_at(&self, exp: u64) -> Outcome<u32> {
        Ok(self.count(&format!("level_at({exp})"))? as u32)
    }

    /// Each with its position among the abilities or the equipment.
    fn talents(&self) -> impl Iterator<Item = (TalentKind, usize, &Card)> {
        let rules = self.rules();
        let abilities = rules.abilities.iter().map(|it| &it.card).enumerate();
        abilities.chain(rules.statuses.iter().map(|it| &it.card).enumerate()).filter_map(|(at, card)| {
            let group = &rules.slots[card.slot?].about.id;
            TALENT_SLOTS.iter().find(|(id, _)| id == group).map(|(_, kind)| (*kind, at, card))
        })
    }

    /// Linking it says whether it is legal.
    fn hero(&self, id: String, name: Text, character: &Character, level: u32) -> Outcome<Unit> {
        let (rules, build) = (self.rules(), &character.build);
        let mut unit = Unit { id, name: Some(name), ..self.preset()? };
        let not_offered =
            |id: &str| Error::new(text!("a build cannot set `{id}` so", "una configuración no puede fijar así `{id}`"));
        if let Some(id) = build.attributes.keys().find(|id| !ATTRIBUTES.contains(&id.as_str())) {
            return Err(not_offered(id));
        }
        let spent = build.attributes.iter().map(|(id, points)| (id.as_str(), *points));
        for (stat, value) in spent.chain([("level", level), ("guardian_quest", character.has_done_quest.into())]) {
            unit.sheet.stats.insert(rules.find(Kind::Stat, stat, None)?, value.into());
        }
        let slot = |holds, value: Option<(&str, u32)>| Slot {
            holds,
            values: value.map(|(id, value)| (id.to_string(), value.into())).into_iter().collect(),
            span: None,
        };
        let Some(weapon) = character.weapons.get(build.weapon) else {
            return refuse(text!("you do not own that weapon", "no tienes esa arma"));
        };
        let mut equip =
            vec![slot(rules.find(Kind::Equipment, &weapon.id, None)?, Some(("scaled_to", weapon.scaled_to)))];
        let mut abilities = Vec::new();
        for (id, &rank) in &build.talents {
            match self.talents().find(|(.., card)| card.about.id == *id) {
                Some((TalentKind::Mastery, at, _)) => equip.push(slot(at, Some(("rank", rank)))),
                Some((_, at, _)) if rank == 1 => abilities.push(slot(at, None)),
                _ => return Err(not_offered(id)),
            }
        }
        abilities.sort_by_key(|slot| slot.holds);
        (unit.sheet.equip, unit.sheet.abilities) = (Some(equip), Some(abilities));
        Ok(unit)
    }

    /// Its position and its name.
    pub fn find_dungeon(&self, id: &str) -> Outcome<(usize, Text)> {
        let found = self.rules().find(Kind::Lineup, id, None)?;
        Ok((found, self.rules().lineups[found].about.name.clone()))
    }

    /// The heroes are the first side, each with its [`hero_id`].
    pub fn dungeon(&self, dungeon: usize, heroes: &[(String, Character)]) -> Outcome<Scenario> {
        let hero = |(place, (name, character)): (usize, &(String, Character))| {
            self.hero(hero_id(place), Text::same(name), character, self.level_at(character.exp)?)
        };
        let name = heroes.iter().map(|(name, _)| name.as_str()).collect::<Vec<_>>().join(" + ");
        self.against(dungeon, Side { name, units: heroes.iter().enumerate().map(hero).collect::<Outcome<_>>()? })
    }

    fn against(&self, dungeon: usize, party: Side) -> Outcome<Scenario> {
        let about = &self.rules().lineups[dungeon].about;
        let id = format!("{}/{}", self.blank.id, about.id);
        let mut scenario = Scenario { id, name: about.name.clone(), sides: vec![party], ..self.blank.clone() };
        scenario.add_lineup(dungeon)?;
        tell_sides_apart(&mut scenario);
        Ok(scenario)
    }
}

impl Character {
    /// Gives the weapon's position.
    fn own(&mut self, weapon: Owned) -> usize {
        self.weapons.iter().position(|owned| *owned == weapon).unwrap_or_else(|| {
            self.weapons.push(weapon);
            self.weapons.len() - 1
        })
    }
}
