//! Operators, statements and control flow.

use super::{Body, Checked, MAX_DEPTH, Power, name, too_deep};
use crate::ir::{Expr, ExprKind, Group, Place, When};
use crate::math::{Binary, Compare, Unary};
use crate::syntax::{Infix, Name, Node, NodeKind};
use crate::{Builtin, Diagnostic, Span, Spatial, Type, text};

impl Body<'_, '_> {
    /// `hint` is the type that the context would like; it settles what a bare name means.
    pub(super) fn expression(&mut self, node: &Node, hint: Option<Type>) -> Checked<Expr> {
        self.checker.depth += 1;
        self.checker.deepest = self.checker.deepest.max(self.checker.depth);
        let checked = if self.checker.depth > MAX_DEPTH { Err(too_deep(node.span)) } else { self.kind(node, hint) };
        self.checker.depth -= 1;
        checked.map(|(kind, ty)| Expr { kind, ty, span: node.span })
    }

    pub(super) fn typed(&mut self, node: &Node, ty: Type) -> Checked<Expr> {
        let expr = self.expression(node, Some(ty))?;
        self.fit(expr, ty)
    }

    pub(super) fn boxed(&mut self, node: &Node, ty: Type) -> Checked<Box<Expr>> {
        self.typed(node, ty).map(Box::new)
    }

    pub(super) fn value(&mut self, node: &Node, hint: Option<Type>) -> Checked<Expr> {
        let expr = self.expression(node, hint)?;
        if matches!(expr.ty, Type::Nothing | Type::Never) {
            return Err(Diagnostic::at(node.span, text!("this gives no value", "esto no da ningún valor")));
        }
        Ok(expr)
    }

    pub(super) fn fit(&mut self, expr: Expr, ty: Type) -> Checked<Expr> {
        if expr.ty == ty || expr.ty == Type::Never {
            return Ok(expr);
        }
        if (expr.ty, ty) == (Type::Unit, Type::Cell) {
            let span = expr.span;
            self.needs(Power::Read, span)?;
            return Ok(Expr { kind: ExprKind::Builtin(Builtin::Board(Spatial::At), vec![expr]), ty, span });
        }
        let (wanted, found) = (self.words.describe(ty), self.words.describe(expr.ty));
        let message = text!(
            "expected {wanted}, found {found}",
            "se esperaba {wanted} y hay {found}",
            wanted = wanted,
            found = found
        );
        Err(Diagnostic::at(last_statement(&expr).span, message))
    }

    /// A statement may drop a procedure's result, but a bare value would silently do nothing.
    pub(super) fn statement(&mut self, node: &Node) -> Checked<Expr> {
        let expr = self.expression(node, Some(Type::Nothing))?;
        let is_procedure = match expr.kind {
            ExprKind::Call(index, _) => self.checker.routine(index, expr.span)?.is_procedure,
            ExprKind::Builtin(builtin, _) => builtin.acts(),
            _ => false,
        };
        match expr.ty {
            Type::Nothing | Type::Never => Ok(expr),
            _ if is_procedure => Ok(Expr { ty: Type::Nothing, ..expr }),
            _ => Err(Diagnostic::at(expr.span, text!("this value is never used", "este valor no se usa"))),
        }
    }

    fn branch(&mut self, node: &Node, hint: Option<Type>) -> Checked<Expr> {
        if hint == Some(Type::Nothing) { self.statement(node) } else { self.expression(node, hint) }
    }

    fn kind(&mut self, node: &Node, hint: Option<Type>) -> Checked<(ExprKind, Type)> {
        Ok(match &node.kind {
            NodeKind::Number(number) => (ExprKind::Constant(*number), Type::Number),
            NodeKind::Bool(truth) => (ExprKind::Constant(f64::from(*truth)), Type::Bool),
            NodeKind::Name(name) => self.name(*name, hint)?,
            NodeKind::Member(of, name) => self.member(of, *name)?,
            NodeKind::Index(of, keys) => self.index(of, keys, None)?,
            NodeKind::Call(name, arguments) => self.call(*name, arguments, node.span)?,
            NodeKind::Unary(operator, operand) => {
                let ty = if *operator == Unary::Not { Type::Bool } else { Type::Number };
                (ExprKind::Unary(*operator, self.boxed(operand, ty)?), ty)
            }
            NodeKind::Infix(infix, left, right) => self.infix(*infix, left, right)?,
            NodeKind::Let(name, value) => {
                let value = self.value(value, None)?;
                (ExprKind::Let(self.new_local(*name, value.ty, true)?, Box::new(value)), Type::Nothing)
            }
            NodeKind::Assign(_, None, _) if hint == Some(Type::Bool) => {
                let message = text!(
                    "expected a condition, found an assignment",
                    "se esperaba una condición y hay una asignación"
                );
                let help = text!("to compare, write `==`", "para comparar, escribe `==`");
                return Err(Diagnostic::at(node.span, message).help(help));
            }
            NodeKind::Assign(place, operator, value) => (self.assign(place, *operator, value)?, Type::Nothing),
            NodeKind::Block(statements) => self.scoped(|body| body.block(statements, hint))?,
            NodeKind::If(condition, yes, no) => self.choice(condition, yes, no.as_deref(), hint)?,
            NodeKind::Return(value) => (self.leave(value.as_deref(), node.span)?, Type::Never),
            NodeKind::As(unit, body) => {
                let (unit, body) = (self.boxed(unit, Type::Unit)?, self.branch(body, hint)?);
                let ty = body.ty;
                (ExprKind::As(unit, Box::new(body)), ty)
            }
            NodeKind::For(selection, body) => self.scoped(|this| {
                let selector = Box::new(this.selector(selection, false)?);
                this.uses.walks_abilities |= matches!(selector.group, Group::Abilities);
                Ok((ExprKind::For(selector, Box::new(this.statement(body)?)), Type::Nothing))
            })?,
            NodeKind::Select(..) => {
                let message = text!(
                    "a selector belongs in `pick`, `count`, `any`, `sum`, `min` or `max`",
                    "un selector va dentro de `pick`, `count`, `any`, `sum`, `min` o `max`"
                );
                return Err(Diagnostic::at(node.span, message));
            }
            NodeKind::Raise(hook, arguments) => (self.raise(*hook, arguments, node.span)?, Type::Nothing),
            NodeKind::Later(body) => (self.queue(When::Later, body)?, Type::Nothing),
            NodeKind::Then(body) => (self.queue(When::Then, body)?, Type::Nothing),
            NodeKind::After(delay, body) => {
                let when = When::After(self.boxed(delay, Type::Number)?);
                (self.queue(when, body)?, Type::Nothing)
            }
        })
    }

    pub(super) fn new_local(&mut self, Name { text: name, span }: Name, ty: Type, assignable: bool) -> Checked<usize> {
        if name::is_built_in(name) {
            return Err(Diagnostic::at(
                span,
                text!("the name `{name}` is built in", "el nombre `{name}` está reservado"),
            ));
        }
        Ok(self.declare(name, ty, assignable))
    }

    fn infix(&mut self, infix: Infix, left: &Node, right: &Node) -> Checked<(ExprKind, Type)> {
        let operands = if matches!(infix, Infix::And | Infix::Or) { Type::Bool } else { Type::Number };
        let left = match infix {
            Infix::Compare(Compare::Equal | Compare::Unequal) => self.value(left, None)?,
            _ => self.typed(left, operands)?,
        };
        let right = self.boxed(right, left.ty)?;
        let left = Box::new(left);
        Ok(match infix {
            Infix::Math(operator) => (ExprKind::Binary(operator, left, right), Type::Number),
            Infix::Compare(operator) => (ExprKind::Compare(operator, left, right), Type::Bool),
            Infix::And => (ExprKind::And(left, right), Type::Bool),
            Infix::Or => (ExprKind::Or(left, right), Type::Bool),
        })
    }

    fn block(&mut self, statements: &[Node], hint: Option<Type>) -> Checked<(ExprKind, Type)> {
        let Some((last, first)) = statements.split_last() else { return Ok((ExprKind::Block(vec![]), Type::Nothing)) };
        let mut checked = first.iter().map(|node| self.statement(node)).collect::<Checked<Vec<_>>>()?;
        let last = self.branch(last, hint)?;
        let ty = last.ty;
        checked.push(last);
        Ok((ExprKind::Block(checked), ty))
    }

    fn choice(&mut self, test: &Node, yes: &Node, no: Option<&Node>, hint: Option<Type>) -> Checked<(ExprKind, Type)> {
        let test = self.boxed(test, Type::Bool)?;
        let Some(no) = no else { return Ok((ExprKind::If(test, Box::new(self.statement(yes)?), None), Type::Nothing)) };
        let yes = self.branch(yes, hint)?;
        let no = self.branch(no, if yes.ty == Type::Never { hint } else { Some(yes.ty) })?;
        let ty = match (yes.ty, no.ty) {
            (Type::Never, ty) => ty,
            (_, Type::Nothing) if hint.is_none() => Type::Nothing,
            (ty, _) => ty,
        };
        let no = self.fit(no, ty)?;
        Ok((ExprKind::If(test, Box::new(yes), Some(Box::new(no))), ty))
    }

    fn leave(&mut self, value: Option<&Node>, span: Span) -> Checked<ExprKind> {
        let wanted = if self.queued.is_empty() { self.returns } else { Some(Type::Nothing) };
        let nothing = Expr { kind: ExprKind::Block(vec![]), ty: Type::Nothing, span };
        let given = value.map_or(Ok(nothing), |value| self.value(value, wanted))?;
        let ty = wanted.unwrap_or(given.ty);
        self.returns.get_or_insert(ty);
        let given = self.fit(given, ty)?;
        Ok(ExprKind::Return(value.map(|_| Box::new(given))))
    }

    fn assign(&mut self, node: &Node, operator: Option<Binary>, value: &Node) -> Checked<ExprKind> {
        let target = self.value(node, None)?;
        let target = if operator.is_some() { self.fit(target, Type::Number)? } else { target };
        let fixed = |help| {
            Err(Diagnostic::at(node.span, text!("this cannot be assigned", "esto no se puede asignar")).help(help))
        };
        let place = match target.kind {
            ExprKind::Read(Place::Local(local)) if self.can_assign(local) => {
                self.locals[local].is_assigned = true;
                Place::Local(local)
            }
            ExprKind::Read(Place::Local(_)) => {
                return fixed(text!(
                    "only a `let` of the same block, or an event's value in a `before` trigger, can change",
                    "solo puede cambiar un `let` del mismo bloque, o un valor del evento en un disparador `before`"
                ));
            }
            ExprKind::Read(Place::Member(_, crate::Member::Stat(_))) => {
                return fixed(text!(
                    "a stat changes through a status; an amount that is spent, such as mana, is declared as a `[pool]`",
                    "un atributo cambia mediante un estado; lo que se gasta, como el maná, se declara en `[pool]`"
                ));
            }
            ExprKind::Read(Place::Member(_, crate::Member::Count(_))) => {
                return fixed(text!("a counter moves with `step`", "un contador avanza con `step`"));
            }
            ExprKind::Read(place) => {
                self.needs(Power::Act, node.span)?;
                place
            }
            _ => return fixed(text!("variables and pools can be", "solo se asignan variables y reservas")),
        };
        Ok(ExprKind::Assign(place, operator, self.boxed(value, target.ty)?))
    }

    /// A queued block works on copies, so it cannot assign what was declared outside it.
    pub(super) fn can_assign(&self, local: usize) -> bool {
        self.assignable[local] && self.queued.last().is_none_or(|(outside, _)| local >= *outside)
    }

    fn queue(&mut self, when: When, node: &Node) -> Checked<ExprKind> {
        self.needs(Power::Act, node.span)?;
        self.queued.push((self.locals.len(), Vec::new()));
        let body = self.scoped(|this| this.statement(node));
        let (_, captures) = self.queued.pop().unwrap_or_default();
        Ok(ExprKind::Queue { when, captures, body: Box::new(body?) })
    }
}

fn last_statement(expr: &Expr) -> &Expr {
    match &expr.kind {
        ExprKind::Block(statements) => statements.last().map_or(expr, last_statement),
        _ => expr,
    }
}
