//! `liza check`: finds mistakes, and warns of what is legal and probably wrong.

use super::arguments::{Given, Usage, names_rules};
use super::numbers::counted;
use super::page::{Tone, Words};
use super::{Page, Status, complain, progress, watch};
use crate::files::library;
use crate::{Error, Language, Rules, Scenario};
use clap::{ArgMatches, Command};
use liza_lab::warnings::{Warning, Warnings};
use liza_lang::text;
use serde_json::json;
use std::sync::Arc;

pub(super) fn define(usage: Usage) -> Command {
    let about = text!("Find mistakes in a ruleset or a scenario", "Busca errores en un reglamento o en un escenario");
    let examples = [
        (
            "check gen5",
            text!(
                "A ruleset, with its modes, scenarios and tests",
                "Un reglamento, con sus modos, escenarios y pruebas"
            ),
        ),
        (
            "check gen5/reference --set unit.ninetales.abilities.4=slam",
            text!("Is this loadout legal?", "¿Es válida esta configuración?"),
        ),
        (
            "check gen5 --strict",
            text!("For CI: a warning fails too", "Para la integración continua: un aviso también es un fallo"),
        ),
    ];
    let strict = text!("Fail if there is any warning", "Falla si hay algún aviso");
    let help =
        text!("A ruleset or a scenario, built in or on disk", "Un reglamento o un escenario, incluido o en disco");
    let target = usage.positional("scenario", text!("RULES|SCENARIO", "REGLAS|ESCENARIO"), help);
    usage.command("check", about, &examples).args([
        target.value_hint(clap::ValueHint::AnyPath),
        usage.set(),
        usage.flag("strict", strict),
        usage.watch(),
        usage.json(),
    ])
}

pub(super) fn run(given: &ArgMatches, page: &mut Page) -> Result<Status, Error> {
    watch::repeat(given, given.word("scenario"), page, |page| check(given, page))
}

fn check(given: &ArgMatches, page: &mut Page) -> Result<Status, Error> {
    let (name, watch) = (given.word("scenario"), progress::interruption(given));
    let (mut facts, summary, warnings) = if names_rules(name) {
        let rules = Rules::load(name)?;
        let Contents { modes, tests, scenarios } = Contents::of(&rules, given)?;
        let warnings = Warnings::of_rules(&modes, &scenarios, watch);
        let (tests, scenarios) = (tests.len() as u64, scenarios.len() as u64);
        let summary = [
            counted(scenarios, text!("scenario", "escenario"), text!("scenarios", "escenarios")),
            counted(tests, text!("test", "prueba"), text!("tests", "pruebas")),
        ];
        (
            json!({ "passed": true, "kind": "rules", "id": rules.0.id, "scenarios": scenarios, "tests": tests }),
            summary,
            warnings,
        )
    } else {
        let scenario = given.scenario()?;
        scenario.check()?;
        let (sides, units) = (scenario.0.sides.len() as u64, scenario.0.units().count() as u64);
        let summary = [
            counted(sides, text!("side", "bando"), text!("sides", "bandos")),
            counted(units, text!("unit", "unidad"), text!("units", "unidades")),
        ];
        let facts = json!({ "passed": true, "kind": "scenario", "id": scenario.0.id, "sides": sides, "units": units });
        (facts, summary, Warnings::of_scenario(&scenario.0, watch))
    };
    if watch.is_cancelled() {
        return Ok(Status::Interrupted);
    }
    let (count, language) = (warnings.count() as u64, page.language);
    let fails = count > 0 && given.get_flag("strict");
    if given.get_flag("json") {
        facts["passed"] = (!fails).into();
        facts["warnings"] = warnings.listed.iter().map(|warning| as_json(warning, language)).collect();
        facts["omitted"] = (warnings.count() - warnings.listed.len()).into();
        page.json(&facts);
    } else {
        tell(&warnings, page);
        let count = counted(count, text!("warning", "aviso"), text!("warnings", "avisos"));
        let verdict = match warnings.count() {
            0 => Tone::Good.of("✓ ") + text!("no mistakes in {name}", "no hay errores en {name}"),
            _ if fails => Tone::Bad.of("✗ ") + text!("{count} in {name}", "{count} en {name}", count = count),
            _ => {
                Tone::Caution.of("! ")
                    + text!(
                        "no mistakes in {name}, but {count}",
                        "no hay errores en {name}, pero sí {count}",
                        count = count
                    )
            }
        };
        page.line(verdict + Tone::Faint.of(Words::from(" (") + Words::join(summary, ", ") + ")"));
    }
    Ok(if fails { Status::Failed } else { Status::Done })
}

fn tell(warnings: &Warnings, page: &Page) {
    let language = page.language;
    for Warning { key, details, .. } in &warnings.listed {
        let meant = text!(
            "if it is meant, write `{key} = true` under `[meant]`",
            "si es intencionado, escribe `{key} = true` bajo `[meant]`"
        );
        let shown = details.render_warning(language, console::colors_enabled_stderr(), &meant);
        complain(&format!("{shown}\n"));
    }
    for (concern, count) in &warnings.omitted {
        let (kind, count) = (concern.id(), super::numbers::count(*count as u64));
        page.warn(text!("{count} more of the kind `{kind}`", "{count} más de la clase `{kind}`", count = count));
    }
}

fn as_json(Warning { concern, key, details }: &Warning, language: Language) -> serde_json::Value {
    let place = details.place();
    json!({
        "kind": concern.id(),
        "key": key,
        "message": details.message().get(language),
        "help": details.help().map(|help| help.get(language)),
        "file": place.map(|place| &place.file),
        "line": place.map(|place| place.line),
        "column": place.map(|place| place.column),
    })
}

/// A ruleset's tests in every mode and its scenarios, all checked, after each `--set`.
pub(super) struct Contents {
    pub modes: Vec<Arc<liza_rules::Rules>>,
    pub tests: Vec<liza_rules::TestCase>,
    pub scenarios: Vec<liza_rules::Scenario>,
}

impl Contents {
    pub fn of(rules: &Rules, given: &ArgMatches) -> Result<Self, Error> {
        let (modes, mut tests) = (library().every_mode(&rules.0).map_err(Error)?, Vec::new());
        for in_mode in &modes {
            tests.extend(in_mode.tests(rules.0.mode).map_err(Error)?);
        }
        tests.iter_mut().try_for_each(|test| given.change(&mut test.scenario))?;
        let load = |name| {
            let mut scenario = rules.scenario(name)?;
            given.change(&mut scenario.0).map(|()| scenario)
        };
        let scenarios = rules.scenario_names().map(load).collect::<Result<Vec<_>, _>>()?;
        scenarios.iter().try_for_each(Scenario::check)?;
        let scenarios = scenarios.into_iter().map(|scenario| scenario.0).collect();
        Ok(Self { modes, tests, scenarios })
    }
}
