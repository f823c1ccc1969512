//! Selectors: a group, a filter and an order.

use super::call::{unlabelled, write_as};
use super::{Body, Checked, Power};
use crate::ir::{Aggregate, Circle, Expr, ExprKind, Group, Order, Selector};
use crate::math::Unary;
use crate::syntax::{Argument, Name, Node, NodeKind, Selection};
use crate::{Builtin, Diagnostic, Span, Type, text};

pub(super) const GROUPS: [&str; 9] =
    ["units", "allies", "enemies", "bench", "fallen", "teammates", "everyone", "abilities", "equipment"];

/// How many `lowest` and `highest` keys one selector may have.
const MAX_KEYS: usize = 4;

pub(crate) fn circle_named(name: &str) -> Option<Circle> {
    Some(match name {
        "units" => Circle::Units,
        "allies" => Circle::Allies,
        "enemies" => Circle::Enemies,
        "bench" => Circle::Bench,
        "fallen" => Circle::Fallen,
        "teammates" => Circle::Teammates,
        "everyone" => Circle::Everyone,
        _ => return None,
    })
}

impl Body<'_, '_> {
    /// Declares the selector's variable in the current scope. `by_lot` makes it random where no order is given.
    pub(super) fn selector(&mut self, selection: &Selection, by_lot: bool) -> Checked<Selector> {
        let mut selector = self.whole_group(&selection.group, selection.range_end.as_ref(), selection.name)?;
        selector.span = selection.span;
        selector.filter = selection.filter.as_ref().map(|filter| self.typed(filter, Type::Bool)).transpose()?;
        if selection.keys.len() > MAX_KEYS {
            let message =
                text!("a selector takes at most {MAX_KEYS} keys", "un selector admite como mucho {MAX_KEYS} claves");
            return Err(Diagnostic::at(selection.span, message));
        }
        if let Some(weight) = &selection.weight {
            selector.order = Order::Weighted(self.typed(weight, Type::Number)?);
        } else if by_lot || !selection.keys.is_empty() || selection.take.is_some() {
            let keys = selection.keys.iter().map(|(key, highest)| self.key(key, *highest));
            selector.order = Order::Lowest(keys.collect::<Checked<_>>()?);
        }
        if !matches!(selector.order, Order::Listed) {
            self.needs(Power::Roll, selection.span)?;
        }
        if let Some(take) = &selection.take {
            // The count is worked out once, before the variable has a value.
            let name = self.locals[selector.local].name.clone();
            self.visible[&name].pop();
            let count = self.typed(take, Type::Number);
            self.visible[&name].push(selector.local);
            selector.take = Some(count?);
        }
        Ok(selector)
    }

    fn key(&mut self, node: &Node, highest: bool) -> Checked<Expr> {
        let key = self.value(node, None)?;
        let key = if key.ty == Type::Bool { key } else { self.fit(key, Type::Number)? };
        let negated =
            |key| Expr { kind: ExprKind::Unary(Unary::Negate, Box::new(key)), ty: Type::Number, span: node.span };
        Ok(if highest { negated(key) } else { key })
    }

    fn whole_group(&mut self, node: &Node, range_end: Option<&Node>, name: Option<Name>) -> Checked<Selector> {
        let (group, ty) = match range_end {
            Some(end) => (Group::Range(self.typed(node, Type::Number)?, self.typed(end, Type::Number)?), Type::Number),
            None => self.group(node)?,
        };
        let local = self.new_local(name.unwrap_or(Name { text: "", span: node.span }), ty, false)?;
        Ok(Selector { local, group, filter: None, order: Order::Listed, take: None, span: node.span })
    }

    fn group(&mut self, node: &Node) -> Checked<(Group, Type)> {
        self.needs(Power::Read, node.span)?;
        let source = Expr { kind: ExprKind::Builtin(Builtin::Source, vec![]), ty: Type::Unit, span: node.span };
        Ok(match &node.kind {
            NodeKind::Name(Name { text: "abilities", .. }) => (Group::Abilities, Type::Ability),
            NodeKind::Name(Name { text: "equipment", .. }) => (Group::Equipment, Type::Status),
            NodeKind::Name(name) if let Some(circle) = circle_named(name.text) => {
                (Group::Units(circle, source), Type::Unit)
            }
            NodeKind::Member(of, name) if let Some(circle) = circle_named(name.text) => {
                (Group::Units(circle, self.typed(of, Type::Unit)?), Type::Unit)
            }
            NodeKind::Call(Name { text: "cells", .. }, arguments) => (self.cells(arguments, node.span)?, Type::Cell),
            _ => {
                let unit = self.value(node, None)?;
                (Group::One(self.fit(unit, Type::Unit)?), Type::Unit)
            }
        })
    }

    fn cells(&mut self, arguments: &[Argument], span: Span) -> Checked<Group> {
        let [first, second] = unlabelled(arguments)?[..] else { return Err(write_as("cells(target, 1)", span)) };
        if let NodeKind::Name(name) = first.kind
            && let Some(area) = self.words.areas.get_index_of(name.text).filter(|_| !self.is_near(name.text))
        {
            return Ok(Group::Area(area, self.typed(second, Type::Cell)?));
        }
        Ok(Group::Around(self.typed(first, Type::Cell)?, self.typed(second, Type::Number)?))
    }

    pub(super) fn pick(&mut self, selection: &Selection) -> Checked<Expr> {
        let selector = self.scoped(|this| this.selector(selection, true))?;
        if let Some(take) = &selector.take {
            return Err(Diagnostic::at(take.span, text!("only one is picked here", "aquí solo se elige uno")));
        }
        let ty = self.locals[selector.local].ty;
        Ok(Expr { kind: ExprKind::Pick(Box::new(selector)), ty, span: selection.span })
    }

    /// `pick`, or an aggregate when one is given.
    pub(super) fn over(
        &mut self,
        how: Option<Aggregate>,
        arguments: &[Argument],
        span: Span,
    ) -> Checked<(ExprKind, Type)> {
        let wants_value = matches!(how, Some(Aggregate::Sum | Aggregate::Min | Aggregate::Max));
        let misused = || {
            let example = if wants_value { "u.hp for u in allies" } else { "u in enemies where u.hp > 0" };
            Diagnostic::at(
                span,
                text!("this takes one selector, as in `{example}`", "esto toma un selector, como en `{example}`"),
            )
        };
        let [Argument { label: None, value: node }] = arguments else { return Err(misused()) };
        self.scoped(|this| {
            let (mut selector, each) = match (&node.kind, how) {
                (NodeKind::Select(None, selection), None) => {
                    return this.pick(selection).map(|expr| (expr.kind, expr.ty));
                }
                (NodeKind::Select(each, selection), _) => (this.selector(selection, false)?, each.as_deref()),
                _ => (this.whole_group(node, None, None)?, None),
            };
            if each.is_some() != wants_value {
                return Err(misused());
            }
            let Some(how) = how else {
                this.needs(Power::Roll, span)?;
                selector.order = Order::Lowest(vec![]);
                let ty = this.locals[selector.local].ty;
                return Ok((ExprKind::Pick(Box::new(selector)), ty));
            };
            let each = each.map(|each| this.boxed(each, Type::Number)).transpose()?;
            Ok((
                ExprKind::Aggregate(how, Box::new(selector), each),
                if how == Aggregate::Any { Type::Bool } else { Type::Number },
            ))
        })
    }
}
