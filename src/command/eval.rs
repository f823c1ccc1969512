//! `liza eval`: a ruleset's formulas as a calculator.

use super::arguments::{Given, Usage};
use super::{Page, Status};
use crate::Error;
use clap::{ArgMatches, Command};
use liza_lab::evaluate;
use liza_lang::{Text, text};
use liza_rules::Scenario;

pub(super) fn define(usage: Usage) -> Command {
    let about = text!(
        "Work out expressions with a ruleset's own formulas",
        "Calcula expresiones con las fórmulas de un reglamento"
    );
    let examples = [
        (
            "eval gen5 \"damage(50, 40, 101, 152, 100, true, 2, false, false)\"",
            text!("Ember against Venusaur, at the top roll", "Ascuas contra Venusaur, con la mejor tirada"),
        ),
        (
            "eval gen5 \"type_chart[fire, grass]\" ability.ember.power",
            text!("A table's entry and a named value", "Una entrada de una tabla y un valor con nombre"),
        ),
        ("list gen5 functions", text!("What can be called", "Qué se puede llamar")),
    ];
    let help = text!(
        "Each value is printed on its own line. Put `--` before one that begins with `-`",
        "Cada valor se escribe en su propia línea. Pon `--` antes de una que empiece por `-`"
    );
    let expressions =
        usage.positional("expression", Text::same("EXPR"), help).num_args(1..).allow_negative_numbers(true);
    usage.command("eval", about, &examples).args([
        usage.rules(),
        expressions.action(clap::ArgAction::Append),
        usage.mode(),
        usage.set(),
        usage.json(),
    ])
}

pub(super) fn run(given: &ArgMatches, page: &mut Page) -> Result<Status, Error> {
    let mut scenario = Scenario::empty(&given.rules()?.0);
    given.change(&mut scenario)?;
    let values =
        given.words("expression").map(|it| evaluate(&scenario, it)).collect::<Result<Vec<_>, _>>().map_err(Error)?;
    if given.get_flag("json") {
        page.json(&values);
    } else {
        values.iter().for_each(|value| page.line(value.to_string()));
    }
    Ok(Status::Done)
}
