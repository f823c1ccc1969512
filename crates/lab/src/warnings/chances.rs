//! Chances that are outside 0 to 1 as they are written, such as `accuracy = 90`, whether or not any scenario rolls them.
//!
//! It works out what is constant in each script, follows calls, and leaves out the branches that cannot be taken.

use super::{Finding, address, scripts, subject, value_node};
use liza_lang::ir::{Expr, ExprKind, Place, RollKind, Script, ValueRef};
use liza_lang::math::ROUNDING_TOLERANCE;
use liza_lang::{Builtin, Diagnostic, Span, Text, Type, id_index, id_value, text};
use liza_rules::{Concern, Holder, Rules};
use rustc_hash::FxHashSet;
use std::sync::Arc;

/// The expressions that are read for one script. Calls can double at each level, so there must be an end.
const FUEL: usize = 4_000;

pub(super) fn is_possible(chance: f64) -> bool {
    (-ROUNDING_TOLERANCE..=1.0 + ROUNDING_TOLERANCE).contains(&chance)
}

/// To four decimals, as a script would write it.
pub(super) fn rounded(chance: f64) -> f64 {
    (chance * 1e4).round() / 1e4
}

pub(super) fn range_help() -> Text {
    text!(
        "a chance runs from 0 to 1, so 25% is 0.25; if it may rightly leave that range, write `clamp(..., 0, 1)`",
        "una probabilidad va de 0 a 1, así que el 25 % es 0.25; si puede salirse con razón, escribe `clamp(..., 0, 1)`"
    )
}

pub(super) fn find(rules: &Arc<Rules>) -> Vec<Finding> {
    let (mut findings, mut told) = (Vec::new(), FxHashSet::default());
    for (owner, script) in scripts::entries(rules).into_iter().filter(|(_, script)| script.uses.rolls) {
        let mut reader = Reader { rules, owner, fuel: FUEL, wrong: Vec::new() };
        reader.script(script, Vec::new());
        for (roll, Known { number, from }) in reader.wrong {
            let Some(span) = from.span(rules).filter(|span| told.insert(*span)) else { continue };
            let chance = rounded(number);
            let message = text!(
                "the roll `{roll}` is given a chance of {chance}",
                "la tirada `{roll}` recibe una probabilidad de {chance}"
            );
            let as_share = Diagnostic::nowhere(Text::default()).suggest_share(chance).help;
            let help = as_share.filter(|_| (2.0..=100.0).contains(&chance)).map_or_else(range_help, |help| *help);
            let path: Vec<&str> = [roll].into_iter().chain(owner.map(|owner| address(owner, rules)[1])).collect();
            findings.push(Finding::new(Concern::Chance, subject(&path), rules, span, (message, help)));
        }
    }
    findings
}

/// What a script gives, if that is always the same, and where the number is written.
pub(super) fn constant(script: &Script, owner: Holder, rules: &Rules) -> Option<(f64, Span)> {
    let known = Reader { rules, owner: Some(owner), fuel: FUEL, wrong: Vec::new() }.script(script, Vec::new())?;
    Some((known.number, known.from.span(rules)?))
}

#[derive(Clone, Copy)]
struct Known<'a> {
    number: f64,
    from: From<'a>,
}

/// What to blame.
#[derive(Clone, Copy)]
enum From<'a> {
    Script(Span),
    Value(Holder, &'a str),
}

impl From<'_> {
    fn span(self, rules: &Rules) -> Option<Span> {
        match self {
            Self::Script(span) => Some(span),
            Self::Value(holder, name) => value_node(holder, name, rules).map(|node| node.span),
        }
    }
}

struct Reader<'a> {
    rules: &'a Rules,
    owner: Option<Holder>,
    fuel: usize,
    wrong: Vec<(&'a str, Known<'a>)>,
}

struct Frame<'a> {
    script: &'a Script,
    locals: Vec<Option<Known<'a>>>,
    /// A `return` has certainly been met.
    has_left: bool,
    may_have_left: bool,
}

impl<'a> Reader<'a> {
    fn script(&mut self, script: &'a Script, arguments: Vec<Option<Known<'a>>>) -> Option<Known<'a>> {
        let mut frame = Frame { script, locals: arguments, has_left: false, may_have_left: false };
        frame.locals.resize(script.locals.len(), None);
        self.read(&script.body, &mut frame).filter(|_| !frame.may_have_left)
    }

    fn read(&mut self, expr: &'a Expr, frame: &mut Frame<'a>) -> Option<Known<'a>> {
        self.fuel = self.fuel.checked_sub(1).filter(|_| !frame.has_left)?;
        let here = |number| Known { number, from: From::Script(expr.span) };
        match &expr.kind {
            ExprKind::Constant(number) => Some(here(*number)),
            ExprKind::Read(Place::Local(local)) => {
                frame.locals[*local].filter(|_| !frame.script.locals[*local].is_assigned)
            }
            ExprKind::Value(value, None) => self.value(value, frame),
            ExprKind::Builtin(Builtin::CurrentAbility, _) => match self.owner? {
                Holder::Ability(ability) => Some(here(id_value(ability))),
                _ => None,
            },
            ExprKind::Unary(how, only) => how.apply(self.read(only, frame)?.number).map(here),
            ExprKind::Binary(how, a, b) => self.both(a, b, frame).and_then(|(a, b)| how.apply(a, b)).map(here),
            ExprKind::Compare(how, a, b) => self.both(a, b, frame).map(|(a, b)| here(how.apply(a, b).into())),
            ExprKind::And(a, b) | ExprKind::Or(a, b) => {
                let settles = |it: &Known| (it.number != 0.0) == matches!(expr.kind, ExprKind::Or(..));
                let first = self.read(a, frame);
                first.filter(settles).or_else(|| self.read(b, frame).filter(|it| first.is_some() || settles(it)))
            }
            ExprKind::Let(local, value) => {
                frame.locals[*local] = self.read(value, frame);
                None
            }
            ExprKind::Block(steps) => steps.iter().fold(None, |_, step| self.read(step, frame)),
            ExprKind::If(condition, then, otherwise) => match self.read(condition, frame) {
                Some(known) if known.number != 0.0 => self.read(then, frame),
                Some(_) => self.read(otherwise.as_deref()?, frame),
                None => {
                    [then].into_iter().chain(otherwise).for_each(|branch| self.perhaps(branch, frame));
                    None
                }
            },
            ExprKind::Call(routine, arguments) => {
                let arguments = arguments.iter().map(|argument| self.read(argument, frame)).collect();
                let script = &self.rules.routines[*routine].script;
                (script.uses.rolls || expr.ty == Type::Bool).then(|| self.script(script, arguments))?
            }
            ExprKind::Roll { kind: RollKind::Chance, name, odds } => {
                let chance = self.read(&odds[0], frame).filter(|it| !is_possible(it.number));
                self.wrong.extend(chance.map(|chance| (name.as_str(), chance)));
                None
            }
            kind => {
                scripts::parts(expr, &mut |part| self.perhaps(part, frame));
                if let ExprKind::Raise(_, arguments) = kind {
                    // A `before` trigger may change these.
                    for argument in arguments {
                        if let ExprKind::Read(Place::Local(local)) = argument.kind {
                            frame.locals[local] = None;
                        }
                    }
                }
                frame.has_left |= matches!(kind, ExprKind::Return(_));
                frame.may_have_left |= frame.has_left;
                None
            }
        }
    }

    /// Reads what may not run, so a `return` in it ends nothing else.
    fn perhaps(&mut self, expr: &'a Expr, frame: &mut Frame<'a>) {
        let had_left = frame.has_left;
        self.read(expr, frame);
        frame.has_left = had_left;
    }

    fn both(&mut self, a: &'a Expr, b: &'a Expr, frame: &mut Frame<'a>) -> Option<(f64, f64)> {
        self.read(a, frame).zip(self.read(b, frame)).map(|(a, b)| (a.number, b.number))
    }

    fn value(&mut self, value: &'a ValueRef, frame: &mut Frame<'a>) -> Option<Known<'a>> {
        let rules = self.rules;
        let (holder, index) = match value {
            ValueRef::Own(index) => (self.owner?, *index),
            ValueRef::Rule(rule, index) => (Holder::Rule(*rule), *index),
            ValueRef::Option(_) => return None,
            ValueRef::Shared(of, name) => {
                let index = id_index(self.read(of, frame)?.number)?;
                let holder = if of.ty == Type::Ability { Holder::Ability(index) } else { Holder::Status(index) };
                (holder, rules.card(holder).values.get_index_of(name)?)
            }
        };
        let card = rules.card(holder);
        let (name, value) = card.values.get_index(index)?;
        let is_the_slots = card.slot.is_some_and(|group| rules.slots[group].values.contains(name));
        Some(Known { number: *value.items.first().filter(|_| !is_the_slots)?, from: From::Value(holder, name) })
    }
}
