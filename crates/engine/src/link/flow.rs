//! Writes one job's ops: arithmetic, branches, loops and variables. It folds what is known on the way.

use super::Linker;
use super::known::{Known, Set};
use super::op::{Action, Body, Label, Op, Value, ZERO};
use super::tabulate::ByRow;
use crate::program::{Cause, Service};
use liza_lang::math::{Binary, Compare, Unary};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// Every branch copies what is known, so only the newest facts are kept.
const REMEMBERED: usize = 48;

/// The job being written.
#[derive(Default)]
pub(super) struct Draft {
    ops: Vec<Op>,
    /// For a variable, all that it has been set to so far.
    temps: Vec<Known>,
    /// By temporary.
    kinds: Vec<Kind>,
    last_variable: usize,
    /// What is known on every way into each label.
    labels: Vec<Option<Flow>>,
    /// `None` where the code cannot be reached.
    flow: Option<Flow>,
    loops: u32,
    arguments: usize,
    /// By temporary.
    pub by_row: FxHashMap<u32, ByRow>,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Plain,
    /// On some way through the code, so the flow is worth searching.
    Narrowed,
    Variable,
}

/// What is known at one point of the code. Both ways out of a branch share it until one learns more.
#[derive(Clone, Default)]
struct Flow {
    holds: Rc<Vec<(Spot, Value)>>,
    narrowed: Rc<Vec<(u32, Known)>>,
}

/// Something that can be set more than once.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Spot {
    Var(u32),
    Cell { column: u32, row: Value },
}

#[derive(Clone, Copy)]
pub(super) struct Var {
    temp: u32,
    /// How many loops it was made in.
    loops: u32,
}

impl Flow {
    fn meet(&mut self, other: &Self) {
        keep_common(&mut self.holds, &other.holds, |own, other| own == other);
        keep_common(&mut self.narrowed, &other.narrowed, |own, other| {
            *own = own.or(*other);
            true
        });
    }
}

/// Keeps the facts that `others` has too, if `join` accepts the pair.
fn keep_common<K: Copy + PartialEq, V: Copy>(
    facts: &mut Rc<Vec<(K, V)>>,
    others: &Rc<Vec<(K, V)>>,
    join: impl Fn(&mut V, &V) -> bool,
) {
    if Rc::ptr_eq(facts, others) {
        return;
    }
    // Both lists have a common past, so the next match nearly always follows the last.
    let mut next = 0;
    Rc::make_mut(facts).retain_mut(|(key, value)| {
        let found = (next..others.len()).chain(0..next).find(|at| others[*at].0 == *key);
        found.is_some_and(|at| {
            next = at + 1;
            join(value, &others[at].1)
        })
    });
}

fn remember<K: Copy + PartialEq, V: Copy>(facts: &mut Rc<Vec<(K, V)>>, key: K, value: V) {
    if Rc::get_mut(facts).is_none() {
        // A plain clone would have no room, and be copied again at once.
        let mut own = Vec::with_capacity((facts.len() + 8).min(REMEMBERED));
        own.extend_from_slice(facts);
        *facts = Rc::new(own);
    }
    let facts = Rc::make_mut(facts);
    let earlier = facts.iter().rposition(|(other, _)| *other == key);
    if let Some(at) = earlier.or((facts.len() == REMEMBERED).then_some(0)) {
        facts.remove(at);
    }
    facts.push((key, value));
}

impl Draft {
    pub fn new(arguments: Vec<Known>) -> Self {
        let kinds = vec![Kind::Plain; arguments.len()];
        Self { arguments: arguments.len(), temps: arguments, kinds, flow: Some(Flow::default()), ..Self::default() }
    }

    fn temp(&mut self, known: Known, kind: Kind) -> u32 {
        self.temps.push(known);
        self.kinds.push(kind);
        self.temps.len() as u32 - 1
    }

    /// For [`Linker::forget_variables`].
    pub fn mark(&self) -> usize {
        self.temps.len()
    }

    pub fn finish(self, is_settled: bool) -> Body {
        Body {
            ops: self.ops,
            arguments: self.arguments,
            temps: self.temps.len(),
            labels: self.labels.len(),
            is_settled,
        }
    }
}

impl Linker<'_> {
    pub(super) fn is_unreachable(&self) -> bool {
        self.draft.flow.is_none() || self.failure.is_some()
    }

    pub(super) fn emit(&mut self, action: Action, to: Option<Value>, arguments: &[Value]) {
        if !self.is_unreachable() {
            self.spend();
            let arguments = arguments.iter().map(|value| self.simplest(*value)).collect();
            self.draft.ops.push(Op { action, to, arguments, site: self.site });
        }
    }

    /// Emits an op whose result is known only in the fight.
    pub(super) fn compute(&mut self, action: Action, arguments: &[Value], known: Known) -> Value {
        if self.is_unreachable() {
            return ZERO;
        }
        self.stop_rehearsing();
        let to = Value::Temp(self.draft.temp(if self.plain { Known::Any } else { known }, Kind::Plain));
        self.emit(action, Some(to), arguments);
        self.simplest(to)
    }

    pub(super) fn call(&mut self, service: Service, arguments: &[Value]) {
        self.emit(Action::Call(service), None, arguments);
    }

    pub(super) fn ask(&mut self, service: Service, arguments: &[Value]) -> Value {
        self.compute(Action::Call(service), arguments, Known::Any)
    }

    pub(super) fn stop(&mut self) {
        if !self.is_unreachable() {
            self.stop_rehearsing();
        }
        self.emit(Action::Stop, None, &[]);
        self.draft.flow = None;
    }

    pub(super) fn fail(&mut self, cause: Cause) {
        self.call(Service::Fail(cause), &[]);
        self.stop();
    }

    pub(super) fn known(&self, value: Value) -> Known {
        match value {
            Value::Const(number) => Known::exactly(number),
            // Only `get` can tell what a variable holds.
            Value::Temp(temp) if self.draft.kinds[temp as usize] == Kind::Variable => Known::Any,
            Value::Temp(temp) if self.draft.kinds[temp as usize] == Kind::Plain => self.draft.temps[temp as usize],
            Value::Temp(temp) => {
                let narrowed = self.draft.flow.as_ref().map_or(&[][..], |flow| &flow.narrowed);
                narrowed
                    .iter()
                    .rfind(|(it, _)| *it == temp)
                    .map_or(self.draft.temps[temp as usize], |(_, known)| *known)
            }
            Value::Cell { .. } => Known::Any,
        }
    }

    pub(super) fn simplest(&self, value: Value) -> Value {
        if let Known::Const(number) = self.known(value) { Value::Const(number) } else { value }
    }

    fn learn(&mut self, value: Value, known: Known) {
        if let (Value::Temp(temp), false) = (value, self.plain || known == self.known(value))
            && let Some(flow) = &mut self.draft.flow
        {
            remember(&mut flow.narrowed, temp, known);
            let kind = &mut self.draft.kinds[temp as usize];
            *kind = if *kind == Kind::Plain { Kind::Narrowed } else { *kind };
        }
    }

    /// Notes that from here on the value is in this set.
    pub(super) fn narrow(&mut self, value: Value, to: Set) -> Value {
        self.learn(value, Known::among(self.known(value).members().map_or(to, |members| members & to)));
        self.simplest(value)
    }

    pub(super) fn held(&self, spot: Spot) -> Option<Value> {
        let (_, value) = self.draft.flow.as_ref()?.holds.iter().rfind(|(it, _)| *it == spot)?;
        Some(self.simplest(*value))
    }

    pub(super) fn hold(&mut self, spot: Spot, value: Value) {
        if let (Some(flow), false) = (&mut self.draft.flow, self.plain) {
            remember(&mut flow.holds, spot, value);
        }
    }

    pub(super) fn forget(&mut self, is_stale: impl Fn(&Self, Spot) -> bool) {
        let Some(Flow { holds, .. }) = &self.draft.flow else { return };
        if holds.iter().any(|(spot, _)| is_stale(self, *spot)) {
            let kept = holds.iter().filter(|(spot, _)| !is_stale(self, *spot)).copied().collect();
            self.draft.flow.get_or_insert_default().holds = Rc::new(kept);
        }
    }

    /// Makes room for facts that matter, once the variables made since the mark are out of scope.
    pub(super) fn forget_variables(&mut self, mark: usize) {
        let is_gone = |(spot, _): &(Spot, Value)| matches!(spot, Spot::Var(temp) if *temp as usize >= mark);
        if let Some(flow) = self.draft.flow.as_mut().filter(|_| self.draft.last_variable >= mark)
            && flow.holds.iter().rev().any(is_gone)
        {
            Rc::make_mut(&mut flow.holds).retain(|fact| !is_gone(fact));
        }
        self.draft.last_variable = self.draft.last_variable.min(mark.saturating_sub(1));
    }

    /// It must be set on every path that reads it.
    pub(super) fn unset_var(&mut self) -> Var {
        self.draft.last_variable = self.draft.mark();
        Var { temp: self.draft.temp(Known::Nothing, Kind::Variable), loops: self.draft.loops }
    }

    pub(super) fn var(&mut self, value: Value) -> Var {
        let var = self.unset_var();
        self.set(var, value);
        var
    }

    pub(super) fn set(&mut self, var: Var, value: Value) {
        if self.is_unreachable() {
            return;
        }
        // A rehearsal takes one path, so what the variable held before is gone for certain.
        let before = if self.rehearsing { Known::Nothing } else { self.draft.temps[var.temp as usize] };
        self.draft.temps[var.temp as usize] = before.or(self.known(value));
        self.emit(Action::Copy, Some(Value::Temp(var.temp)), &[value]);
        self.hold(Spot::Var(var.temp), self.simplest(value));
    }

    pub(super) fn get(&mut self, var: Var) -> Value {
        if let Some(value) = self.held(Spot::Var(var.temp)) {
            return value;
        }
        // Inside a loop, a later line may have set it on the turn before.
        let is_settled = var.loops >= self.draft.loops && !self.plain;
        let value = match if is_settled { self.draft.temps[var.temp as usize] } else { Known::Any } {
            Known::Const(number) => return Value::Const(number),
            known => self.compute(Action::Copy, &[Value::Temp(var.temp)], known),
        };
        self.hold(Spot::Var(var.temp), value);
        value
    }

    pub(super) fn update(&mut self, var: Var, binary: Binary, value: Value) {
        let before = self.get(var);
        let after = self.binary(binary, before, value);
        self.set(var, after);
    }

    pub(super) fn unary(&mut self, unary: Unary, value: Value) -> Value {
        match self.simplest(value).constant().and_then(|number| unary.apply(number)) {
            Some(result) => Value::Const(result),
            None if let Some(result) = self.tabulate(value, ZERO, |x, _| unary.apply(x)) => result,
            None if unary == Unary::Not => self.compute(Action::Unary(unary), &[value], Known::truth()),
            None => self.compute(Action::Unary(unary), &[value], Known::Any),
        }
    }

    pub(super) fn binary(&mut self, binary: Binary, a: Value, b: Value) -> Value {
        let (a, b) = (self.simplest(a), self.simplest(b));
        match (binary, a.constant(), b.constant()) {
            (_, Some(a), Some(b)) if let Some(result) = binary.apply(a, b) => Value::Const(result),
            (Binary::Add | Binary::Subtract, _, Some(0.0)) | (Binary::Multiply | Binary::Divide, _, Some(1.0))
                if !self.plain =>
            {
                a
            }
            (Binary::Add, Some(0.0), _) | (Binary::Multiply, Some(1.0), _) if !self.plain => b,
            _ if let Some(result) = self.tabulate(a, b, |a, b| binary.apply(a, b)) => result,
            _ => self.compute(Action::Binary(binary), &[a, b], Known::Any),
        }
    }

    pub(super) fn test(&mut self, a: Value, compare: Compare, b: Value) -> Value {
        match self.known(a).compare(compare, self.known(b)) {
            Some(truth) => truth.into(),
            None => self.compute(Action::Test(compare), &[a, b], Known::truth()),
        }
    }

    /// The value, after a fault if it is not finite.
    pub(super) fn finite(&mut self, value: Value) -> Value {
        match self.known(value) {
            Known::Const(number) if number.is_finite() => {}
            Known::OneOf(_) | Known::Nothing => {}
            _ if self.is_unreachable() => {}
            _ => {
                self.stop_rehearsing();
                self.call(Service::Finite, &[value]);
            }
        }
        value
    }

    pub(super) fn label(&mut self) -> Label {
        self.draft.labels.push(None);
        Label(self.draft.labels.len() as u32 - 1)
    }

    pub(super) fn is_jumped_to(&self, label: Label) -> bool {
        self.draft.labels[label.0 as usize].is_some()
    }

    /// Sends what is known here to the label.
    fn arrive(&mut self, label: Label) {
        match (self.draft.flow.take(), &mut self.draft.labels[label.0 as usize]) {
            (Some(flow), Some(earlier)) => earlier.meet(&flow),
            (Some(flow), earlier) => *earlier = Some(flow),
            (None, _) => {}
        }
    }

    pub(super) fn jump(&mut self, to: Label) {
        self.emit(Action::Jump(to), None, &[]);
        self.arrive(to);
    }

    pub(super) fn place(&mut self, label: Label) {
        if self.is_jumped_to(label) {
            self.arrive(label);
            self.draft.flow = self.draft.labels[label.0 as usize].take();
            self.emit(Action::Label(label), None, &[]);
        }
    }

    /// Jumps if the comparison comes out as `when`.
    pub(super) fn branch(&mut self, a: Value, compare: Compare, b: Value, when: bool, to: Label) {
        if self.is_unreachable() {
            return;
        }
        match self.known(a).compare(compare, self.known(b)) {
            Some(truth) if truth == when => return self.jump(to),
            Some(_) => return,
            None => self.stop_rehearsing(),
        }
        self.emit(Action::Branch { compare, when, to }, None, &[a, b]);
        let before = self.draft.flow.clone();
        self.assume(a, compare, b, when);
        self.arrive(to);
        self.draft.flow = before;
        self.assume(a, compare, b, !when);
    }

    fn assume(&mut self, a: Value, compare: Compare, b: Value, truth: bool) {
        let are_equal = compare == if truth { Compare::Equal } else { Compare::Unequal };
        match (self.known(a), self.known(b)) {
            (_, known @ Known::Const(_)) if are_equal => self.learn(a, known),
            (known @ Known::Const(_), _) if are_equal => self.learn(b, known),
            (known, Known::Const(b)) => self.learn(a, known.given(|a| compare.apply(a, b) == truth)),
            (Known::Const(a), known) => self.learn(b, known.given(|b| compare.apply(a, b) == truth)),
            _ => {}
        }
    }

    /// Goes on only if the comparison holds.
    pub(super) fn need(&mut self, a: Value, compare: Compare, b: impl Into<Value>, otherwise: Label) {
        self.branch(a, compare, b.into(), false, otherwise);
    }

    /// Writes code that may jump to its own end.
    pub(super) fn block(&mut self, body: impl FnOnce(&mut Self, Label)) {
        if !self.is_unreachable() {
            let end = self.label();
            body(self, end);
            self.place(end);
        }
    }

    pub(super) fn when(&mut self, a: Value, compare: Compare, b: impl Into<Value>, body: impl FnOnce(&mut Self)) {
        self.block(|this, end| {
            this.need(a, compare, b, end);
            if !this.is_unreachable() {
                body(this);
            }
        });
    }

    /// Writes the body once for each value that the subject may have. Any other value does nothing.
    pub(super) fn switch(
        &mut self,
        subject: Value,
        values: impl IntoIterator<Item = usize>,
        mut case: impl FnMut(&mut Self, usize),
    ) {
        self.block(|this, end| {
            for value in values {
                this.when(subject, Compare::Equal, value, |this| {
                    case(this, value);
                    this.jump(end);
                });
            }
        });
    }

    /// Repeats the body until it jumps out.
    pub(super) fn repeat(&mut self, body: impl FnOnce(&mut Self, Label)) {
        self.block(|this, out| {
            this.stop_rehearsing();
            this.forget(|_, _| true);
            let head = this.label();
            this.emit(Action::Label(head), None, &[]);
            this.draft.loops += 1;
            body(this, out);
            this.draft.loops -= 1;
            this.emit(Action::Loop(head), None, &[]);
            this.draft.flow = None;
        });
    }
}
