//! Where a scenario comes from and goes to: a game's own, and TOML.

use super::About;
use crate::draft::Draft;
use crate::{Answer, Context};
use liza_lang::Text;
use liza_rules::{Error, Rules, Scenario, Side, Unit};
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::sync::Arc;
use ts_rs::TS;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Wanted {
    rules: String,
    name: Option<String>,
}

/// One of a game's own scenarios.
#[derive(Serialize, TS)]
pub(crate) struct Example {
    id: String,
    name: Text,
}

/// One that does not load is listed all the same, so that opening it says why.
pub(crate) fn list(context: &Context, wanted: Wanted) -> Answer<Vec<Example>> {
    let rules = context.lab.rules(&wanted.rules)?;
    let example = |id: &str| {
        let name = context.lab.library.scenario_of(&rules, id).map_or_else(|_| Text::same(id), |it| it.name);
        Example { id: id.into(), name }
    };
    Ok(rules.scenario_names().map(example).collect())
}

pub(crate) fn open(context: &Context, wanted: Wanted) -> Answer<Draft> {
    let rules = context.lab.rules(&wanted.rules)?;
    let size = |name| context.lab.library.scenario_of(&rules, name).map_or(0, |it| it.units().count());
    // A game shows itself best in its duel, or else in its fullest fight that is not a mirror.
    let fullest = || rules.scenario_names().min_by_key(|name| (*name == "mirror", Reverse(size(*name))));
    let usual = || rules.scenario_names().find(|name| *name == "duel").or_else(fullest);
    let Some(name) = wanted.name.as_deref().or_else(usual) else {
        return Ok(Draft { name: None, ..Draft::of(&first_presets(&rules), &wanted.rules)? });
    };
    Draft::of(&context.lab.library.scenario_of(&rules, name)?, &wanted.rules)
}

/// Something to start from, in a game that has no scenario yet.
fn first_presets(rules: &Arc<Rules>) -> Scenario {
    match rules.presets.len() {
        0 => {
            let unit = |name: &str| Unit { id: name.to_lowercase(), ..Unit::default() };
            let sides = ["A", "B"].map(|name| Side { name: name.into(), units: vec![unit(name)] });
            Scenario { sides: sides.into(), ..Scenario::empty(rules) }
        }
        count => liza_lab::pairing(rules, 0, 1 % count),
    }
}

#[derive(Deserialize)]
pub(crate) struct Upload {
    /// Only for messages, and as the name of a scenario that has none.
    file: Option<String>,
    /// The game on show, which a file from a ruleset's own folder is taken to be for.
    game: Option<String>,
}

pub(crate) fn read(context: &Context, upload: Upload, bytes: &[u8]) -> Answer<Draft> {
    let mut id = "";
    let allow = |rules: &str| {
        let game = context.lab.game(rules, upload.game.as_deref())?;
        id = &game.id;
        Ok(game.source.clone())
    };
    let file = upload.file.as_deref().unwrap_or("scenario.toml");
    let scenario = context.lab.library.scenario_from(file, bytes.into(), allow)?;
    Draft::of(&scenario, id)
}

#[derive(Serialize, TS)]
pub(crate) struct Written {
    file: String,
    toml: String,
}

/// A scenario with a mistake is written as it stands, so that it can be mended as text.
pub(crate) fn write(context: &Context, About { scenario }: About) -> Answer<Written> {
    let game = context.lab.game(&scenario.rules, None).map_err(Error::from)?;
    Ok(match scenario.load(context) {
        Ok(loaded) => Written { file: format!("{}.toml", loaded.id), toml: loaded.to_toml(&game.source) },
        Err(_) => Written { file: "scenario.toml".into(), toml: scenario.toml()? },
    })
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Change {
    scenario: Draft,
    /// Each is `PATH=VALUE`, as for `--set`.
    set: Vec<String>,
}

pub(crate) fn change(context: &Context, Change { scenario, set }: Change) -> Answer<Draft> {
    let (game, mut loaded) = (context.lab.game(&scenario.rules, None).map_err(Error::from)?, scenario.load(context)?);
    set.iter().try_for_each(|assignment| loaded.set(assignment))?;
    let changed = Draft::of(&loaded, &game.id)?;
    Ok(Draft { name: scenario.name.and(changed.name.clone()), ..changed })
}
