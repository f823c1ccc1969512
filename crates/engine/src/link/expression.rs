//! Lowers expressions and statements.

use super::Linker;
use super::memory::Key;
use super::op::{Label, ONE, Value, ZERO};
use super::roster::NONE;
use super::script::{Actor, Local, Own};
use liza_lang::ir::{Expr, ExprKind, Mention, Place};
use liza_lang::math::{Binary, Compare, Unary};
use liza_lang::{Member, Type, text};

/// Counted through calls and inlined triggers. It keeps lowering within a thread's stack.
const MAX_DEPTH: usize = 500;

impl<'a> Linker<'a> {
    /// A statement gives 0.
    pub(super) fn value(&mut self, expr: &'a Expr) -> Value {
        let mut value = ZERO;
        self.descend(expr, |this| {
            value = this.evaluate(expr);
            value = this.simplest(value);
            this.name(expr.ty, value.constant());
        });
        value
    }

    pub(super) fn values(&mut self, exprs: &'a [Expr]) -> Vec<Value> {
        exprs.iter().map(|expr| self.value(expr)).collect()
    }

    fn descend(&mut self, expr: &Expr, body: impl FnOnce(&mut Self)) {
        if self.is_unreachable() {
            return;
        }
        let outer = std::mem::replace(&mut self.site.span, expr.span);
        self.spend();
        self.depth.expressions += 1;
        if self.depth.expressions > MAX_DEPTH {
            self.refuse(text!(
                "calls, triggers and expressions nest deeper here than the limit of {MAX_DEPTH}",
                "aquí las llamadas, disparadores y expresiones superan el límite de {MAX_DEPTH} niveles"
            ));
        }
        let mark = self.draft.mark();
        body(self);
        if !matches!(expr.kind, ExprKind::Let(..)) {
            self.forget_variables(mark);
        }
        self.depth.expressions -= 1;
        self.site.span = outer;
    }

    /// Jumps if the condition comes out as `when`.
    pub(super) fn jump_if(&mut self, condition: &'a Expr, when: bool, to: Label) {
        self.descend(condition, |this| match &condition.kind {
            ExprKind::Unary(Unary::Not, inner) => this.jump_if(inner, !when, to),
            ExprKind::Block(statements) if let [only] = &statements[..] => this.jump_if(only, when, to),
            ExprKind::Compare(compare, left, right) => {
                let (left, right) = (this.value(left), this.value(right));
                this.branch(left, *compare, right, when, to);
            }
            ExprKind::And(left, right) | ExprKind::Or(left, right) => {
                let decisive = matches!(condition.kind, ExprKind::Or(..));
                this.block(|this, past| {
                    this.jump_if(left, decisive, if when == decisive { to } else { past });
                    this.jump_if(right, when, to);
                });
            }
            ExprKind::Builtin(builtin, arguments) if this.jump_if_builtin(*builtin, arguments, when, to) => {}
            _ => {
                let truth = this.value(condition);
                this.branch(truth, Compare::Unequal, ZERO, when, to);
            }
        });
    }

    /// True unless the body jumps to its label.
    pub(super) fn passes(&mut self, body: impl FnOnce(&mut Self, Label)) -> Value {
        let truth = self.unset_var();
        self.block(|this, end| {
            this.block(|this, fails| {
                body(this, fails);
                this.set(truth, ONE);
                this.jump(end);
            });
            this.set(truth, ZERO);
        });
        self.get(truth)
    }

    fn evaluate(&mut self, expr: &'a Expr) -> Value {
        match &expr.kind {
            ExprKind::Constant(number) => Value::Const(*number),
            ExprKind::Read(place) => self.read_place(place),
            ExprKind::Value(value, item) => self.named_value(value, item.as_deref()),
            ExprKind::Lookup { table, keys } => self.look_up(*table, keys),
            ExprKind::Unary(unary, operand) => {
                let operand = self.value(operand);
                self.unary(*unary, operand)
            }
            ExprKind::Binary(binary, left, right) => {
                let (left, right) = (self.value(left), self.value(right));
                self.binary(*binary, left, right)
            }
            ExprKind::Compare(compare, left, right) => {
                let (left, right) = (self.value(left), self.value(right));
                self.test(left, *compare, right)
            }
            ExprKind::And(..) | ExprKind::Or(..) => self.passes(|this, fails| this.jump_if(expr, false, fails)),
            ExprKind::Block(statements) => statements.iter().fold(ZERO, |_, statement| self.value(statement)),
            ExprKind::If(condition, yes, no) => self.either(condition, yes, no.as_deref(), expr.ty),
            ExprKind::As(unit, body) => {
                let source = self.value(unit);
                self.acting(Actor { source, ..self.actor }, |this| this.value(body))
            }
            ExprKind::Aggregate(how, selector, each) => self.aggregate(*how, selector, each.as_deref()),
            ExprKind::Pick(selector) => self.pick(selector),
            ExprKind::Call(routine, arguments) => self.inline(*routine, arguments),
            ExprKind::Builtin(builtin, arguments) => self.builtin(*builtin, arguments),
            ExprKind::Roll { kind, name, odds } => {
                let odds = self.values(odds);
                self.roll(*kind, name, &odds)
            }
            _ => {
                self.perform_statement(expr);
                ZERO
            }
        }
    }

    fn perform_statement(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Let(local, value) => {
                let value = self.value(value);
                let declared = &self.frame().script.locals[*local];
                self.frame().locals[*local] =
                    if declared.is_assigned { Local::Var(self.var(value)) } else { Local::Value(value) };
                self.log_factor(*local, value);
            }
            ExprKind::Assign(place, operator, value) => self.assign(place, *operator, value),
            ExprKind::Return(value) => {
                let value = value.as_ref().map_or(ZERO, |value| self.value(value));
                let (exit, result) = self.frame().exit;
                self.set(result, value);
                self.jump(exit);
            }
            ExprKind::For(selector, body) => self.for_each(selector, &mut |this| _ = this.value(body)),
            ExprKind::Raise(hook, arguments) => self.raise_from_script(*hook, arguments),
            ExprKind::Queue { when, captures, .. } => self.queue_block(expr, when, captures),
            ExprKind::Apply { unit, status, with } => self.apply_from_script(unit, status, with),
            ExprKind::Cast { ability, target, with } => self.queue_cast(ability, target.as_deref(), with),
            _ => unreachable!("every other kind gives a value"),
        }
    }

    fn either(&mut self, condition: &'a Expr, yes: &'a Expr, no: Option<&'a Expr>, ty: Type) -> Value {
        let (result, gives) = (self.unset_var(), !matches!(ty, Type::Nothing | Type::Never));
        let take = |this: &mut Self, way: &'a Expr| {
            let value = this.value(way);
            if gives {
                this.set(result, value);
            }
        };
        self.block(|this, end| {
            this.block(|this, otherwise| {
                this.jump_if(condition, false, otherwise);
                take(this, yes);
                this.jump(end);
            });
            no.into_iter().for_each(|no| take(this, no));
        });
        if gives { self.get(result) } else { ZERO }
    }

    fn inline(&mut self, index: usize, arguments: &'a [Expr]) -> Value {
        let (routine, arguments) = (&self.rules.routines[index], self.values(arguments));
        if routine.is_procedure {
            for (local, value) in routine.script.locals.iter().zip(&arguments) {
                self.log_named(Some(index), local, *value);
            }
        }
        let locals = self.parameters(&routine.script, &arguments);
        self.run_part(&routine.script, Some(index), locals, &routine.script.body)
    }

    fn read_place(&mut self, place: &'a Place) -> Value {
        match place {
            Place::Local(local) => self.local(*local),
            Place::Member(unit, member) => {
                let unit = self.value(unit);
                self.member(unit, *member)
            }
            Place::Pair { unit, variable, target } => {
                let (unit, target, result) = (self.value(unit), self.value(target), self.var(ZERO));
                self.pair_column(*variable, target, |this, key| {
                    let value = this.read(key, unit);
                    this.set(result, value);
                });
                self.get(result)
            }
            Place::Own(variable, target) => {
                let target = target.as_ref().map(|target| self.value(target));
                let result = self.unset_var();
                self.own_cell(*variable, target, |this, key, row| {
                    let value = this.read(key, row);
                    this.set(result, value);
                });
                self.get(result)
            }
        }
    }

    fn member(&mut self, unit: Value, member: Member) -> Value {
        match member {
            Member::Stat(stat) => {
                self.pass.involved.insert(Mention::Stat(stat));
                let rows = self.rows_of(unit);
                self.pass.stats_read.entry(stat).and_modify(|read| *read = *read | rows).or_insert(rows);
                self.read(Key::Stat(stat), unit)
            }
            Member::Pool(pool) => self.read(Key::Pool(pool), unit),
            Member::Variable(variable) => self.read(Key::Variable(variable), unit),
            Member::PerTarget(_) => unreachable!("the checker asks for a target"),
            Member::Count(clock) => self.read(Key::Count(clock), self.keeper(clock, unit)),
            Member::Progress(clock) => self.progress(unit, clock),
        }
    }

    /// Finds what every unit keeps about the target. Nothing is kept about `none`.
    fn pair_column(&mut self, variable: usize, target: Value, mut body: impl FnMut(&mut Self, Key)) {
        self.when(target, Compare::Unequal, ZERO, |this| {
            let rows = this.rows_of(target).iter().filter(|row| *row != NONE);
            this.switch(target, rows, |this, target| body(this, Key::Pair { variable, target }));
        });
    }

    /// Finds a variable of the script's own status or cast.
    fn own_cell(&mut self, variable: usize, target: Option<Value>, mut body: impl FnMut(&mut Self, Key, Value)) {
        match (self.actor.own, target) {
            (Own::Status(borne), _) => body(self, Key::StatusVariable(borne.what, variable), borne.bearer),
            (Own::Cast { ability, caster }, None) => body(self, Key::CastVariable { ability, variable }, caster),
            (Own::Cast { ability, caster }, Some(target)) => {
                self.switch(caster, self.rows_of(caster).iter(), |this, caster| {
                    body(this, Key::TargetVariable { ability, variable, caster }, target);
                });
            }
            (Own::Nothing | Own::Slot { .. }, _) => {
                unreachable!("the checker gives variables only to abilities and statuses")
            }
        }
    }

    fn assign(&mut self, place: &'a Place, operator: Option<Binary>, value: &'a Expr) {
        let owner = match place {
            Place::Member(unit, _) | Place::Pair { unit, .. } | Place::Own(_, Some(unit)) => Some(self.value(unit)),
            _ => None,
        };
        let target = if let Place::Pair { target, .. } = place { self.value(target) } else { ZERO };
        let (is_number, value) = (value.ty == Type::Number, self.value(value));
        let combined = |this: &mut Self, before: &dyn Fn(&mut Self) -> Value| match operator {
            Some(operator) => {
                let before = before(this);
                this.binary(operator, before, value)
            }
            None => value,
        };
        let store = |this: &mut Self, key: Key, row: Value| {
            let after = combined(this, &|this| this.read(key.clone(), row));
            let after = if is_number { this.finite(after) } else { after };
            this.write(key, row, after);
        };
        let unit = owner.unwrap_or(ZERO);
        match *place {
            Place::Local(local) => {
                let after = combined(self, &|this| this.local(local));
                if let Local::Var(var) = self.frame().locals[local] {
                    self.set(var, after);
                    self.log_factor(local, after);
                }
            }
            Place::Member(_, Member::Pool(pool)) => self.change_pool(unit, pool, operator, value),
            Place::Member(_, Member::Variable(variable)) => store(self, Key::Variable(variable), unit),
            Place::Member(_, Member::Progress(clock)) => {
                let after = combined(self, &|this| this.progress(unit, clock));
                self.set_progress(unit, clock, after);
            }
            Place::Member(..) => unreachable!("the checker refuses stats and counts"),
            Place::Pair { variable, .. } => self.pair_column(variable, target, |this, key| store(this, key, unit)),
            Place::Own(variable, _) => {
                self.own_cell(variable, owner, store);
                if let Own::Status(borne) = self.actor.own {
                    if self.rules.statuses[borne.what.status].shield == Some(variable) {
                        self.log_shield(borne);
                    }
                    self.restat_for_variable(borne.what.status, borne.bearer);
                }
            }
        }
    }
}
