//! What is worth asking about a scenario, so that the app's pickers offer nothing that plays no part in it.

use crate::builder::About;
use crate::{Answer, Context};
use liza_engine::{Linking, Matchup};
use liza_lab::report::{Assumed, Unmodelled};
use liza_lab::{Batch, Report, Watch};
use liza_lang::ir::Mention;
use liza_rules::{Holder, Scenario};
use serde::Serialize;
use ts_rs::TS;

#[derive(Serialize, TS)]
pub(crate) struct Survey {
    /// The ids of the stats that its fights read.
    stats: Vec<String>,
    /// Those that take part, each as `kind.id`.
    cards: Vec<String>,
    /// The ids of the slot groups that are not a player's choice.
    fixed: Vec<String>,
    /// The game's scenarios whose second side could stand in for this one's.
    rivals: Vec<Rival>,
    assumed: Vec<Assumed>,
    unmodelled: Vec<Unmodelled>,
}

#[derive(Serialize, TS)]
struct Rival {
    /// As a question's `against` names it.
    id: String,
    name: String,
    /// The names of its second side's units.
    units: Vec<String>,
}

pub(crate) fn survey(context: &Context, About { scenario: draft }: About) -> Answer<Survey> {
    let scenario = draft.load(context)?;
    let matchup = Matchup::link(&scenario, &Linking::default()).map_err(|error| draft.locate(error))?;
    let played = Batch { threads: Some(1), ..Batch::new(1, 1) }.run(&matchup, Watch::default())?;
    let Report { assumed, unmodelled, .. } = Report::new(&matchup, &played, context.language);
    let rules = &*scenario.rules;
    let (mut stats, mut cards) = (Vec::new(), Vec::new());
    for mention in matchup.involved() {
        let mut card = |kind: &str, holder| cards.push(format!("{kind}.{}", rules.card(holder).about.id));
        match *mention {
            Mention::Stat(stat) => stats.push(rules.stats[stat].about().id.clone()),
            Mention::Ability(index) => card("ability", Holder::Ability(index)),
            Mention::Status(index) if rules.statuses[index].is_equipment => card("equipment", Holder::Status(index)),
            Mention::Status(index) => card("status", Holder::Status(index)),
            Mention::Rule(index) => card("rule", Holder::Rule(index)),
            Mention::Table(_) | Mention::Count(_) => {}
        }
    }
    let fixed = rules.slots.iter().filter(|group| group.fixed).map(|group| group.about.id.clone()).collect();
    let game = context.lab.game(&draft.rules, None).map_err(liza_rules::Error::from)?;
    Ok(Survey { stats, cards, fixed, rivals: rivals(context, &scenario, &game.id), assumed, unmodelled })
}

fn rivals(context: &Context, scenario: &Scenario, game: &str) -> Vec<Rival> {
    let (rules, language) = (&*scenario.rules, context.language);
    let rival = |stem: &str| {
        let other = context.lab.library.scenario_of(rules, stem).ok()?;
        liza_lab::study::check_fit(stem, &other, scenario).ok()?;
        let [_, second] = &other.sides[..] else { return None };
        let units = second.units.iter().map(|unit| unit.display_name(&other.rules).get(language).into()).collect();
        Some(Rival { id: format!("{game}/{stem}"), name: other.name.get(language).into(), units })
    };
    rules.scenario_names().filter_map(rival).collect()
}
