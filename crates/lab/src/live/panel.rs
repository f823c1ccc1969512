//! A played unit's abilities, and which of them it can use.

use super::{Live, Panel, Readiness, Seat, Skill, position, seconds};
use crate::play::{Action, Reading, Turn, target_id, whole_cooldown};
use liza_engine::Choice;
use liza_rules::Error;

impl Live {
    /// The plain attack comes first.
    pub fn skills(&self, id: &str) -> Result<Vec<Skill>, Error> {
        let scenario = self.scenario();
        let skill = |ability: usize| {
            let about = &scenario.rules.abilities[ability].card.about;
            let (id, name, description) = (about.id.clone(), about.name.clone(), about.description.clone());
            Skill { id, name, description, cooldown: whole_cooldown(scenario, ability) }
        };
        Ok(self.abilities(position(scenario, id)?).map(skill).collect())
    }

    pub fn panel(&mut self, id: &str) -> Result<Panel, Error> {
        let Seat { unit, is_auto, target, queued, deadline, orders } = self.seats[self.seat(id)?];
        let (choices, cooldowns) = (self.fight.choices(unit), self.cooldowns.of(unit, &mut self.fight));
        let scenario = self.scenario();
        let named = |ability: usize| scenario.rules.abilities[ability].card.about.id.clone();
        let offers = |ability: usize| choices.iter().filter(move |choice| choice.ability == ability);
        let readiness = |ability: usize| Readiness {
            id: named(ability),
            left: cooldowns.get(&Reading::Cooldown(ability)).copied().unwrap_or(0.0),
            targets: offers(ability).map(|choice| target_id(scenario, choice.target)).collect(),
        };
        let deadline = deadline.filter(|_| self.outcome().is_none());
        let actions = || self.abilities(unit).flat_map(offers).map(|choice| Action::new(scenario, choice)).collect();
        let previews = |choice: &Choice| {
            let ids = scenario.rules.abilities[choice.ability].previews.iter().map(|it| it.about.id.clone());
            (target_id(scenario, choice.target), ids.zip(choice.previews.iter().copied()).collect())
        };
        Ok(Panel {
            unit: id.into(),
            is_auto,
            target: target.map(|target| target_id(scenario, target)),
            queued: queued.map(|(ability, _)| named(ability)),
            orders,
            skills: self.abilities(unit).map(readiness).collect(),
            previews: self.plain_attack(unit).into_iter().flat_map(offers).map(previews).collect(),
            turn: deadline.map(|_| Turn { unit: id.into(), actions: actions() }),
            deadline: deadline.map(seconds),
        })
    }
}
