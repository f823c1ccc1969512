//! Runs a ruleset's own tests.

mod rolls;

use crate::describe;
use crate::replay::Value;
use liza_engine::{Fault, Fight, Linking, Matchup, Outcome, Pause, Until};
use liza_lang::ir::{Expr, ExprKind, Script};
use liza_lang::{Builtin, Diagnostic, Span, Text, text};
use liza_rules::{Error, TestCase, TestStep};
use rolls::Loaded;

/// How long a test waits for its `until`.
const MAX_STEPS: usize = 1_000_000;

/// Runs a test on the plain path and then on the specialised one. The error says why it failed.
pub fn run(test: &TestCase) -> Result<(), Error> {
    let mut probes = Vec::new();
    let steps: Vec<Step> = test.steps.iter().map(|step| Step::new(step, &mut probes)).collect();
    let located = |diagnostic| test.scenario.rules.sources.error(diagnostic);
    for plain in [true, false] {
        let linking = Linking { plain, keep_rolls: true, probes: probes.clone(), ..Linking::default() };
        let matchup =
            match (test.scenario.validate().and_then(|()| Matchup::link(&test.scenario, &linking)), &test.refused) {
                (Err(error), Some(words)) if says(error.message(), words) => continue,
                (Err(error), None) => return Err(error),
                (Ok(matchup), None) => matchup,
                (linked, Some(words)) => {
                    let message =
                        text!("expected a refusal that says `{words}`", "se esperaba un rechazo que dijera `{words}`");
                    let instead = linked.map_or_else(
                        |error| text!("it says: {said}", "dice: {said}", said = error.message()),
                        |_| text!("the scenario was accepted", "el escenario se aceptó"),
                    );
                    return Err(located(Diagnostic::at(test.span, message).help(instead)));
                }
            };
        let mut trial = Trial { test, probes: &probes, fight: matchup.fight(test.seed, 0) };
        let passed = steps.iter().enumerate().try_for_each(|(index, step)| trial.step(step, index == 0));
        passed.map_err(|failure| located(if plain { failure } else { only_specialised(failure) }))?;
    }
    Ok(())
}

fn only_specialised(failure: Diagnostic) -> Diagnostic {
    let message = text!(
        "{message} (only when specialised, which is a bug in Liza)",
        "{message} (solo al especializar, lo cual es un error de Liza)",
        message = failure.message
    );
    Diagnostic { message, ..failure }
}

fn says(message: &Text, words: &str) -> bool {
    message.en.contains(words) || message.es.contains(words)
}

/// A step, with its scripts as positions among the probes.
struct Step<'a> {
    given: &'a TestStep,
    actions: Vec<usize>,
    until: Option<usize>,
    /// Each with the operands that explain its failure.
    expectations: Vec<(usize, Vec<usize>)>,
}

impl<'a> Step<'a> {
    fn new(given: &'a TestStep, probes: &mut Vec<Script>) -> Self {
        let mut add = |script: &Script| {
            probes.push(script.clone());
            probes.len() - 1
        };
        let actions = given.actions.iter().map(&mut add).collect();
        let until = given.until.as_ref().map(&mut add);
        let expectation = |script: &Script| {
            let whole = add(script);
            (whole, operands(&script.body).into_iter().map(|body| add(&Script { body, ..script.clone() })).collect())
        };
        Self { given, actions, until, expectations: given.expectations.iter().map(expectation).collect() }
    }
}

/// What a condition compares, each with the statements that come before it.
fn operands(condition: &Expr) -> Vec<Expr> {
    let compared = match &condition.kind {
        ExprKind::Compare(_, left, right) => vec![&**left, &**right],
        ExprKind::Builtin(Builtin::Near, arguments) => arguments.iter().take(2).collect(),
        ExprKind::And(left, right) => return [operands(left), operands(right)].concat(),
        ExprKind::Block(statements) => {
            let Some((last, before)) = statements.split_last() else { return Vec::new() };
            let after = |operand: Expr| {
                let (ty, span) = (operand.ty, operand.span);
                Expr { ty, span, kind: ExprKind::Block([before, &[operand]].concat()) }
            };
            return operands(last).into_iter().map(after).collect();
        }
        _ => Vec::new(),
    };
    compared.into_iter().filter(|operand| !matches!(operand.kind, ExprKind::Constant(_))).cloned().collect()
}

struct Trial<'a> {
    test: &'a TestCase,
    probes: &'a [Script],
    fight: Fight,
}

impl Trial<'_> {
    fn step(&mut self, step: &Step, is_first: bool) -> Result<(), Diagnostic> {
        let mut luck = Loaded::new(&step.given.rolls);
        let had_faulted = self.fault().is_some();
        if is_first {
            self.fight.advance_with(Until::Time(0.0), &mut luck);
        }
        for action in &step.actions {
            self.fight.act(*action, &mut luck);
        }
        if let Some(rounds) = step.given.rounds {
            self.play_rounds(rounds, &mut luck);
        }
        if let Some(seconds) = step.given.seconds {
            self.fight.advance_with(Until::Time(seconds), &mut luck);
        }
        let reached = step.until.map_or(Ok(()), |condition| self.play_until(condition, &mut luck));
        let span = if is_first { self.test.span } else { step.given.span };
        self.check_fault(step.given.fault.as_deref(), had_faulted, span)?;
        if step.given.fault.is_none() {
            reached?;
        }
        luck.finish()?;
        step.expectations.iter().try_for_each(|(condition, operands)| self.expect(*condition, operands))
    }

    /// A round is known to be over only once the next has begun, so that last step is taken back.
    fn play_rounds(&mut self, rounds: u32, luck: &mut Loaded) {
        let mut before = self.fight.clone();
        while self.fight.outcome().is_none() {
            before.clone_from(&self.fight);
            let luck_before = luck.clone();
            self.fight.advance_with(Until::Step, luck);
            if self.fight.rounds() > rounds {
                (self.fight, *luck) = (before, luck_before);
                return;
            }
        }
    }

    fn play_until(&mut self, condition: usize, luck: &mut Loaded) -> Result<(), Diagnostic> {
        let mut is_over = false;
        for _ in 0..MAX_STEPS {
            if self.value(condition)? != 0.0 {
                return Ok(());
            }
            if is_over {
                let message =
                    text!("the fight ended before this came true", "el combate acabó antes de que esto se cumpliera");
                return Err(Diagnostic::at(self.probes[condition].body.span, message));
            }
            is_over = self.fight.advance_with(Until::Step, luck) == Pause::Done;
        }
        let message = text!(
            "this did not come true within the limit of {MAX_STEPS} steps",
            "esto no se cumplió dentro del límite de {MAX_STEPS} pasos"
        );
        Err(Diagnostic::at(self.probes[condition].body.span, message))
    }

    fn fault(&self) -> Option<&Fault> {
        if let Some(Outcome::Fault(fault)) = self.fight.outcome() { Some(fault) } else { None }
    }

    fn check_fault(&self, expected: Option<&str>, had_faulted: bool, span: Span) -> Result<(), Diagnostic> {
        let message = match (self.fault().filter(|_| !had_faulted).map(describe), expected) {
            (None, None) => return Ok(()),
            (Some(fault), Some(words)) if says(&fault, words) => return Ok(()),
            (Some(fault), None) => text!("the fight faulted: {fault}", "el combate falló: {fault}", fault = fault),
            (Some(fault), Some(words)) => text!(
                "expected a fault that says `{words}`, but it says: {fault}",
                "se esperaba un fallo que dijera `{words}`, pero dice: {fault}",
                fault = fault
            ),
            (None, Some(words)) => text!(
                "expected a fault that says `{words}`, but there was none",
                "se esperaba un fallo que dijera `{words}`, pero no hubo ninguno"
            ),
        };
        Err(Diagnostic::at(span, message))
    }

    fn value(&mut self, probe: usize) -> Result<f64, Diagnostic> {
        let span = self.probes[probe].body.span;
        self.fight.evaluate(probe).map_err(|fault| Diagnostic::at(span, describe(&fault)))
    }

    fn expect(&mut self, condition: usize, operands: &[usize]) -> Result<(), Diagnostic> {
        if self.value(condition)? != 0.0 {
            return Ok(());
        }
        let (scenario, probes) = (&self.test.scenario, self.probes);
        let shown = |probe: &usize| {
            let body = &probes[*probe].body;
            let value = Value::of(body.ty, self.value(*probe).ok()?, scenario);
            Some(format!("`{}` = {value}", scenario.rules.sources.slice(body.span)))
        };
        let values = operands.iter().filter_map(shown).collect::<Vec<_>>().join(", ");
        let colon = if values.is_empty() { "" } else { ": " };
        let message = text!("this does not hold{colon}{values}", "esto no se cumple{colon}{values}");
        Err(Diagnostic::at(probes[condition].body.span, message))
    }
}
