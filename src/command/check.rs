//! `liza check`: finds mistakes without playing a fight.

use super::arguments::{Given, Usage, names_rules};
use super::numbers::counted;
use super::page::{Tone, Words};
use super::{Page, Status};
use crate::files::library;
use crate::{Error, Rules, Scenario};
use clap::{ArgMatches, Command};
use liza_lang::text;
use serde_json::json;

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
    ];
    let help =
        text!("A ruleset or a scenario, built in or on disk", "Un reglamento o un escenario, incluido o en disco");
    let target = usage.positional("scenario", text!("RULES|SCENARIO", "REGLAS|ESCENARIO"), help);
    usage.command("check", about, &examples).args([
        target.value_hint(clap::ValueHint::AnyPath),
        usage.set(),
        usage.json(),
    ])
}

pub(super) fn run(given: &ArgMatches, page: &mut Page) -> Result<Status, Error> {
    let name = given.word("scenario");
    let (facts, summary) = if names_rules(name) {
        let rules = Rules::load(name)?;
        let Contents { tests, scenarios } = Contents::of(&rules, given)?;
        let (tests, scenarios) = (tests.len() as u64, scenarios.len() as u64);
        let summary = [
            counted(scenarios, text!("scenario", "escenario"), text!("scenarios", "escenarios")),
            counted(tests, text!("test", "prueba"), text!("tests", "pruebas")),
        ];
        (json!({ "ok": true, "kind": "rules", "id": rules.0.id, "scenarios": scenarios, "tests": tests }), summary)
    } else {
        let scenario = given.scenario()?;
        scenario.check()?;
        let (sides, units) = (scenario.0.sides.len() as u64, scenario.0.units().count() as u64);
        let summary = [
            counted(sides, text!("side", "bando"), text!("sides", "bandos")),
            counted(units, text!("unit", "unidad"), text!("units", "unidades")),
        ];
        (json!({ "ok": true, "kind": "scenario", "id": scenario.0.id, "sides": sides, "units": units }), summary)
    };
    if given.get_flag("json") {
        page.json(&facts);
    } else {
        let verdict = text!("no mistakes in {name}", "no hay errores en {name}");
        page.line(Tone::Good.of("✓ ") + verdict + Tone::Faint.of(Words::from(" (") + Words::join(summary, ", ") + ")"));
    }
    Ok(Status::Done)
}

/// A ruleset's tests in every mode and its scenarios, all checked, after each `--set`.
pub(super) struct Contents {
    pub tests: Vec<liza_rules::TestCase>,
    pub scenarios: Vec<liza_rules::Scenario>,
}

impl Contents {
    pub fn of(rules: &Rules, given: &ArgMatches) -> Result<Self, Error> {
        let mut tests = Vec::new();
        for in_mode in library().every_mode(&rules.0).map_err(Error)? {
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
        Ok(Self { tests, scenarios })
    }
}
