//! What a player is shown of a character.

use super::{ATTRIBUTES, Campaign, Character, Owned, hero_id, number_of, with_name};
use crate::Outcome;
use crate::protocol::{Attribute, Dungeon, Figure, Points, Sheet, Shown, Talent, TalentKind, Weapon};
use liza_engine::{Linking, Matchup};
use liza_lang::{Language, Text, Type, id_index, text};
use liza_rules::{About, Card, Kind, Scenario, Side, Stat, Unit};

/// Values that every piece of equipment has, and that a weapon shows in another way or does not use.
const NOT_FIGURES: [&str; 3] = ["level", "rank", "scaled_to"];

impl Campaign {
    /// Refuses a build that the rules refuse.
    pub fn sheet(&self, character: &Character) -> Outcome<Sheet> {
        let (rules, build, level) = (self.rules(), &character.build, self.level_at(character.exp)?);
        let hero = self.hero(hero_id(0), text!("Your character", "Tu personaje"), character, level)?;
        let party = Side { name: hero.id.clone(), units: vec![hero] };
        let partner = Side { name: hero_id(1), units: vec![Unit { id: hero_id(1), ..self.preset()? }] };
        let sparring = Scenario { sides: vec![party.clone(), partner], ..self.blank.clone() };
        let fight = Matchup::link(&sparring, &Linking::default()).map_err(|it| with_name(it, &sparring))?.fight(0, 0);

        let is_derived = |(_, stat): &(usize, &Stat)| !stat.hidden && stat.formula.is_some();
        let stat = |(at, stat): (usize, &Stat)| Figure {
            id: stat.about().id.clone(),
            name: stat.about().name.clone(),
            value: self.shown(stat.setting.ty, fight.stat(0, at)),
            percent: stat.setting.percent,
        };
        let attribute = |id: &&str| {
            let About { id, name, description, .. } = rules.stats[rules.find(Kind::Stat, id, None)?].about().clone();
            Ok(Attribute { id, name, description })
        };
        let dungeon = |(at, lineup): (usize, &liza_rules::Lineup)| {
            let About { id, name, description, .. } = lineup.about.clone();
            let encounters = lineup.units.iter().filter_map(|unit| unit.wave).max().unwrap_or(1) as u32;
            let entry = self.against(at, party.clone()).and_then(|scenario| liza_engine::check(&scenario));
            let obstacle = entry.err().map(|error| with_name(error, &sparring).message().clone());
            Dungeon { id, name, description, encounters, obstacle }
        };
        let top_rank = self.count("mastery.top_rank")? as u32;
        let talent = |(kind, _, card): (TalentKind, usize, &Card)| {
            let About { id, name, description, .. } = card.about.clone();
            let max_rank = if kind == TalentKind::Mastery { top_rank } else { 1 };
            Talent {
                id,
                kind,
                name,
                description,
                level: number_of(card, "level"),
                max_rank,
                cost: (kind != TalentKind::Skill).into(),
            }
        };
        let talents: Vec<_> = self.talents().map(talent).collect();
        let points = |expression: String, spent: u32| {
            self.count(&expression)
                .map(|total| Points { left: (total as u32).saturating_sub(spent), total: total as u32 })
        };
        let learnt = talents.iter().map(|talent| talent.cost * build.talents.get(&talent.id).unwrap_or(&0)).sum();
        let spent = build.attributes.values().fold(0, |sum: u32, points| sum.saturating_add(*points));
        let (reached, next) =
            (self.count(&format!("exp_for({level})"))?, self.count(&format!("exp_for({level} + 1)"))?);
        Ok(Sheet {
            level,
            exp: character.exp.saturating_sub(reached),
            exp_needed: (self.level_at(next)? > level).then(|| next.saturating_sub(reached)),
            has_done_quest: character.has_done_quest,
            attribute_points: points(format!("attribute_points({level})"), spent)?,
            skill_points: points(format!("skill_points({level}, {})", character.has_done_quest), learnt)?,
            skill_slots: rules.slots[rules.find(Kind::Slots, "skills", None)?].count,
            build: build.clone(),
            attributes: ATTRIBUTES.iter().map(attribute).collect::<Outcome<_>>()?,
            stats: rules.stats.iter().enumerate().filter(is_derived).map(stat).collect(),
            weapons: character.weapons.iter().map(|owned| self.weapon(owned)).collect(),
            talents,
            dungeons: rules.lineups.iter().enumerate().map(dungeon).collect(),
        })
    }

    /// One that these rules lack is kept, under its id, for the day that they have it again.
    pub(super) fn weapon(&self, Owned { id, scaled_to }: &Owned) -> Weapon {
        let rules = self.rules();
        let card = rules.find(Kind::Equipment, id, None).ok().map(|at| &rules.statuses[at].card);
        let values = card.iter().flat_map(|card| &card.values).filter(|(id, _)| !NOT_FIGURES.contains(&id.as_str()));
        let figure = |(id, value): (&String, &liza_rules::Value)| {
            let label = |language| liza_lab::label(id, rules, language);
            Some(Figure {
                id: id.clone(),
                name: Text { en: label(Language::English), es: label(Language::Spanish) },
                value: self.shown(value.shape.ty, *value.items.first()?),
                percent: rules.word(id).is_some_and(|word| word.percent),
            })
        };
        Weapon {
            id: id.clone(),
            name: card.map_or_else(|| Text::same(id), |card| card.about.name.clone()),
            description: card.and_then(|card| card.about.description.clone()),
            level: card.map_or(0, |card| number_of(card, "level")).max(*scaled_to),
            scaled_to: *scaled_to,
            figures: values.filter_map(figure).collect(),
        }
    }

    fn shown(&self, ty: Type, value: f64) -> Shown {
        match (ty, id_index(value)) {
            (Type::Number, _) => Shown::Number(value),
            (Type::Enum(ty), Some(member)) => Shown::Name(self.rules().enums[ty][member].name.clone()),
            _ => Shown::Name(Text::same(self.rules().spell(ty, value))),
        }
    }
}
