//! A ruleset's formulas as a calculator.

use crate::describe;
use crate::replay::Value;
use liza_lang::{Checker, Diagnostic, Power, Scope, Snippet, Span, Type, text};
use liza_rules::{Error, MAX_FILE_BYTES, Scenario};

/// An expression's value under a scenario's options and changed values.
pub fn evaluate(scenario: &Scenario, expression: &str) -> Result<Value, Error> {
    if expression.len() > MAX_FILE_BYTES {
        let limit = MAX_FILE_BYTES >> 20;
        return Err(Error::new(text!(
            "the expression is longer than the limit of {limit} MiB",
            "la expresión supera el límite de {limit} MiB"
        )));
    }
    let (rules, mut sources) = (&*scenario.rules, scenario.rules.sources.clone());
    let file = sources.add("eval".into(), "eval".into(), expression.into());
    let whole = Span { file, start: 0, end: expression.len() as u32 };
    let scope = Scope { gives: None, ..Scope::new(Power::Read, Type::Number) };
    let check = |span| {
        let checked = Checker::resume(&rules.words, &rules.routines).script(Snippet { text: expression, span }, &scope);
        checked.map_err(|mistake| sources.error(mistake))
    };
    let ty = check(whole)?.body.ty;
    if ty == Type::Nothing {
        return Err(sources.error(Diagnostic::at(whole, text!("this gives no value", "esto no da ningún valor"))));
    }
    // The engine looks a fault's line up in the rules, which do not hold the expression, so it gets a copy without one.
    let nowhere = Span::default();
    let value = liza_engine::evaluate(scenario, &check(nowhere)?)?.map_err(|mut fault| {
        fault.place.take_if(|place| *place == rules.sources.place(nowhere));
        sources.error(Diagnostic::at(whole, describe(&fault)))
    })?;
    Ok(Value::of(ty, value, scenario))
}
