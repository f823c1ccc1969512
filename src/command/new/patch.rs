//! The files of a patch on another game.

use super::template::{Template, quoted};
use crate::files::library;
use crate::{Error, Language, Rules};
use liza_lang::Type;
use std::path::Path;

/// `folder` and its `scenarios` exist. `has_sheet` says that a sheet gives the changes.
pub(super) fn files(
    parent: &Rules,
    folder: &Path,
    has_sheet: bool,
    language: Language,
) -> Result<Vec<(&'static str, String)>, Error> {
    let examples = if has_sheet { Vec::new() } else { examples(&parent.0) };
    let mut template = Template::new(language);
    template.value("extends", quoted(&library().rules_seen_from(&parent.0, folder).map_err(Error)?));
    template.flag("examples", !examples.is_empty()).value("examples", examples.join("\n"));
    let mut files = vec![("rules.toml", template.fill(include_str!("template/patch.toml")))];

    let by_fitness = |name: &&str| (*name != "duel", *name == "mirror");
    let presets = || parent.0.presets.iter().map(|preset| &preset.about.id);
    let duel = match (parent.scenario_names().min_by_key(by_fitness), presets().next()) {
        (Some(name), _) => Some(parent.scenario(name)?.0.to_toml("..")),
        (None, Some(first)) => {
            template.value("first", first).value("second", presets().nth(1).unwrap_or(first));
            Some(template.fill(include_str!("template/scenarios/duel.toml")))
        }
        (None, None) => None,
    };
    files.extend(duel.map(|duel| ("scenarios/duel.toml", duel)));
    Ok(files)
}

/// One number each of a preset, an ability and a piece of equipment, as the game has them.
fn examples(rules: &liza_rules::Rules) -> Vec<String> {
    let stat = rules.presets.iter().find_map(|preset| {
        let mut stats = preset.sheet.stats.iter().map(|(stat, value)| (&rules.stats[*stat].setting, value));
        let (stat, value) = stats.find(|(stat, _)| stat.ty == Type::Number)?;
        Some(format!("# preset.{}.stats.{} = {value}", preset.about.id, stat.about.id))
    });
    let value = |kind: &str, card: &liza_rules::Card| {
        let mut numbers = card.values.iter().filter(|(_, it)| it.shape.ty == Type::Number && !it.shape.list);
        // These may be keys of the thing itself, which a value of the same name would not change.
        let keys = ["cooldown", "first_cooldown", "uses", "range", "move", "duration", "max_stacks", "period"];
        let (name, value) = numbers.find(|(name, it)| !keys.contains(&name.as_str()) && it.items[0] != 0.0)?;
        Some(format!("# {kind}.{}.values.{name} = {}", card.about.id, value.items[0]))
    };
    let ability = rules.abilities.iter().find_map(|ability| value("ability", &ability.card));
    let equipment = rules.statuses.iter().filter(|it| it.is_equipment).find_map(|it| value("equipment", &it.card));
    [stat, ability, equipment].into_iter().flatten().collect()
}
