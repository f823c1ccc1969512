//! Liza is a combat lab.

mod files;

/// Loads a ruleset or a scenario, and everything in it.
#[doc(hidden)]
pub fn check(name: &str) -> Result<(), liza_rules::Error> {
    let library = files::library();
    if !library.is_ruleset(name) {
        return library.scenario(name)?.validate();
    }
    let rules = library.rules(name)?;
    for in_mode in library.every_mode(&rules)? {
        in_mode.tests(rules.mode)?;
    }
    rules.scenario_names().try_for_each(|name| library.scenario_of(&rules, name)?.validate())
}
