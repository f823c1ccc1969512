//! `liza test`: a ruleset's own tests, and the checks that every ruleset must pass.

use super::arguments::{Given, Usage};
use super::check::Contents;
use super::numbers::count;
use super::page::{Tone, Words};
use super::{Page, Status, progress, watch};
use crate::{Error, Rules};
use clap::{ArgMatches, Command};
use liza_lab::conformance::{self, Check, Plan, Verdict};
use liza_lab::{cite, testing};
use liza_lang::{Text, text};
use liza_rules::fold;
use serde_json::json;

pub(super) fn define(usage: Usage) -> Command {
    let about = text!(
        "Run a ruleset's own tests, and the checks that every ruleset must pass",
        "Ejecuta las pruebas de un reglamento y las comprobaciones que todos deben pasar"
    );
    let examples = [
        ("test gen5", text!("Everything", "Todo")),
        ("test gen5 --only burn", text!("The tests with this in their name", "Las pruebas con esto en el nombre")),
    ];
    let only = text!(
        "Run only the tests whose name has these words",
        "Ejecuta solo las pruebas con estas palabras en el nombre"
    );
    let fights = text!(
        "Fights of each scenario in each check (default: fitted to their length)",
        "Combates de cada escenario en cada comprobación (por defecto, según su duración)"
    );
    usage
        .command("test", about, &examples)
        .args([usage.rules(), usage.option("only", text!("WORDS", "PALABRAS"), only)])
        .args(usage.playing(fights))
        .args([usage.watch(), usage.json()])
}

/// A test's name, and why it failed.
type Tried = (String, Option<liza_rules::Error>);

pub(super) fn run(given: &ArgMatches, page: &mut Page) -> Result<Status, Error> {
    watch::repeat(given, given.word("rules"), page, |page| test(given, page))
}

fn test(given: &ArgMatches, page: &mut Page) -> Result<Status, Error> {
    let rules = Rules::load(given.word("rules"))?;
    let Contents { mut tests, mut scenarios, .. } = Contents::of(&rules, given)?;
    if let Some(words) = given.words("only").next() {
        tests.retain(|test| fold(&test.name).contains(&fold(words)));
        scenarios.clear();
        if tests.is_empty() {
            return Err(Error::new(text!(
                "no test has `{words}` in its name",
                "ninguna prueba lleva `{words}` en el nombre"
            )));
        }
    } else if scenarios.is_empty() {
        scenarios = conformance::pairings(&rules.0);
        scenarios.iter_mut().try_for_each(|scenario| given.change(scenario))?;
        if scenarios.is_empty() {
            page.warn(text!(
                "with no scenario and no preset that can fight, the checks for every ruleset did not run",
                "sin escenarios ni plantillas que puedan combatir, no se hicieron las comprobaciones comunes"
            ));
        }
    }
    let plan = Plan {
        seed: given.seed(),
        fights: given.get_one("fights").copied(),
        threads: given.get_one("threads").copied(),
    };
    let watch = progress::interruption(given);
    let verdicts = conformance::run(&scenarios, plan, watch).map_err(Error)?;
    let wanted = tests.iter().take_while(|_| !watch.is_cancelled());
    let tried: Vec<Tried> = wanted.map(|test| (test.name.clone(), testing::run(test).err())).collect();
    if watch.is_cancelled() {
        return Ok(Status::Interrupted);
    }
    let failed = tried.iter().filter(|(_, failure)| failure.is_some()).count()
        + verdicts.iter().filter(|verdict| verdict.failure.is_some()).count();
    let (passed, failed) = ((tried.len() + verdicts.len() - failed) as u64, failed as u64);
    if given.get_flag("json") {
        as_json(page, &tried, &verdicts, passed, failed);
    } else {
        own_tests(page, &tried);
        common_checks(page, &verdicts);
        page.gap();
        let total = text!(
            "{passed} passed, {failed} failed",
            "{passed} bien, {failed} mal",
            passed = count(passed),
            failed = count(failed)
        );
        page.line(if failed == 0 { Tone::Good } else { Tone::Bad }.of(total));
    }
    Ok(if failed == 0 { Status::Done } else { Status::Failed })
}

fn mark(passed: bool) -> Words {
    if passed { Tone::Good.of("✓ ") } else { Tone::Bad.of("✗ ") }
}

fn own_tests(page: &mut Page, tried: &[Tried]) {
    if !tried.is_empty() {
        page.heading(text!("The ruleset's tests", "Las pruebas del reglamento"));
    }
    for (name, failure) in tried {
        page.paragraph(1, 1, mark(failure.is_none()) + name);
        if let Some(failure) = failure {
            page.verbatim(&textwrap::indent(&failure.render(page.language, console::colors_enabled()), "    "));
        }
    }
}

fn common_checks(page: &mut Page, verdicts: &[Verdict]) {
    if !verdicts.is_empty() {
        page.heading(text!("What every ruleset must keep to", "Lo que todo reglamento debe cumplir"));
    }
    for check in Check::ALL {
        let all: Vec<_> = verdicts.iter().filter(|verdict| verdict.check == check).collect();
        if !all.is_empty() {
            let scenarios = super::numbers::counted(
                all.len() as u64,
                text!("scenario", "escenario"),
                text!("scenarios", "escenarios"),
            );
            let passed = all.iter().all(|verdict| verdict.failure.is_none());
            page.paragraph(1, 1, mark(passed) + check.claim() + Tone::Faint.of(Words::from(" (") + scenarios + ")"));
        }
        for (scenario, failure) in all.iter().filter_map(|it| Some((&it.scenario, it.failure.as_ref()?))) {
            page.paragraph(2, 1, Tone::Strong.of(scenario) + ": " + failure);
        }
    }
}

fn as_json(page: &mut Page, tried: &[Tried], verdicts: &[Verdict], passed: u64, failed: u64) {
    let say = |text: &Text| text.get(page.language).to_string();
    let test = |(name, failure): &Tried| {
        let (message, place) =
            (failure.as_ref().map(|it| say(it.message())), failure.as_ref().and_then(|it| it.place()));
        json!({ "name": name, "passed": failure.is_none(), "message": message, "place": place.map(cite) })
    };
    let verdict = |Verdict { check, scenario, failure }: &Verdict| {
        let message = failure.as_ref().map(say);
        json!({ "check": check.id(), "scenario": scenario, "passed": failure.is_none(), "message": message })
    };
    let (tests, conformance): (Vec<_>, Vec<_>) =
        (tried.iter().map(test).collect(), verdicts.iter().map(verdict).collect());
    page.json(&json!({ "passed": passed, "failed": failed, "tests": tests, "conformance": conformance }));
}
