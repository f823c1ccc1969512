//! What the rules make of a scenario before it is fought.

use super::About;
use crate::draft::{Draft, Given};
use crate::problem::Problem;
use crate::{Answer, Context};
use liza_engine::{Linking, Matchup};
use liza_lab::optimize::legal;
use liza_lang::{Names, Text, text};
use liza_rules::{Scenario, Slot};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

const MAX_CANDIDATES: usize = 1000;

#[derive(Default, Serialize, TS)]
pub(crate) struct Inspection {
    title: Option<Text>,
    /// Why it cannot be fought, if it cannot.
    problem: Option<Problem>,
    /// Each unit's, by its id: with formulas and equipment, before the fight's first script.
    stats: Names<Names<Given>>,
    /// Where each unit starts, by its id.
    cells: Names<[u8; 2]>,
}

pub(crate) fn inspect(context: &Context, About { scenario: draft }: About) -> Answer<Inspection> {
    let mut scenario = match draft.load(context) {
        Ok(scenario) => scenario,
        Err(problem) => return Ok(Inspection { problem: Some(problem), ..Inspection::default() }),
    };
    adopt_slots(&mut scenario);
    let (rules, ids) = (&*scenario.rules, || scenario.units().map(|(_, unit)| unit.id.clone()));
    let cells = ids().zip(scenario.starting_cells().unwrap_or_default().iter().map(|cell| [cell.x, cell.y])).collect();
    let inspection = Inspection { title: Some(scenario.name.clone()), cells, ..Inspection::default() };
    let fight = match Matchup::link(&scenario, &Linking::default()) {
        Ok(matchup) => matchup.fight(0, 0),
        Err(error) => return Ok(Inspection { problem: Some(draft.locate(error)), ..inspection }),
    };
    let stats = |unit: usize| {
        let shown = rules.stats.iter().enumerate().filter(|(_, stat)| !stat.hidden);
        let value = |index, stat: &liza_rules::Stat| Given::new(stat.setting.ty, fight.stat(unit, index), rules);
        shown.map(|(index, stat)| (stat.about().id.clone(), value(index, stat))).collect()
    };
    Ok(Inspection { stats: ids().zip((0..).map(stats)).collect(), ..inspection })
}

/// Makes a refusal of something that a preset holds point at the unit, which is what the player can change.
fn adopt_slots(scenario: &mut Scenario) {
    let rules = &*scenario.rules;
    for unit in scenario.sides.iter_mut().flat_map(|side| &mut side.units) {
        let adopted = |slots: &[Slot]| slots.iter().map(|slot| Slot { span: unit.span, ..slot.clone() }).collect();
        let (abilities, equipment) = (adopted(unit.abilities(rules)), adopted(unit.equipment(rules)));
        unit.sheet.abilities.get_or_insert(abilities);
        unit.sheet.equip.get_or_insert(equipment);
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Candidates {
    scenario: Draft,
    /// A path, as in `unit.mage.charms.2`.
    slot: String,
    cards: Vec<String>,
}

/// Why each card may not go in the slot, for those that may not. A fault that is there without it is not its own.
pub(crate) fn refusals(context: &Context, Candidates { scenario, slot, cards }: Candidates) -> Answer<Names<Text>> {
    if cards.len() > MAX_CANDIDATES {
        let message = text!("the limit is {MAX_CANDIDATES} cards", "el límite es de {MAX_CANDIDATES} cartas");
        return Err(message.into());
    }
    let scenario = scenario.load(context)?;
    let with = |card: &str| {
        let mut changed = scenario.clone();
        changed.set(&format!("{slot}={card}")).map(|()| changed)
    };
    let without = legal(&with("none").unwrap_or_else(|_| scenario.clone())).err();
    let refusal = |card: String| {
        let error = with(&card).and_then(|changed| legal(&changed)).err()?;
        without.as_ref().is_none_or(|it| it.message() != error.message()).then(|| (card, error.message().clone()))
    };
    Ok(cards.into_iter().filter_map(refusal).collect())
}
