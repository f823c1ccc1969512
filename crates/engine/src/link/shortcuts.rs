//! Two things that real-time games do at every swing, each written out in a shorter way that changes no fight.

use super::Linker;
use super::groups::{Each, Members};
use super::op::{Value, ZERO};
use liza_lang::ir::{Expr, ExprKind, Order, Place, Script, Selector};
use liza_lang::math::{Compare, Unary};
use liza_lang::{Builtin, Member};

fn is_local(expr: &Expr, local: usize) -> bool {
    matches!(expr.kind, ExprKind::Read(Place::Local(it)) if it == local)
}

/// `highest` is `lowest` of the negation.
fn negated(key: &Expr) -> Option<&Expr> {
    if let ExprKind::Unary(Unary::Negate, inner) = &key.kind { Some(inner) } else { None }
}

/// The `source.foe` of `u in group highest u == source.foe`, where no other key could roll or fault.
fn favourite(selector: &Selector) -> Option<&Expr> {
    let (Order::Lowest(keys), None) = (&selector.order, &selector.filter) else { return None };
    let (first, rest) = keys.split_first()?;
    let ExprKind::Compare(Compare::Equal, candidate, favourite) = &negated(first)?.kind else { return None };
    let ExprKind::Read(Place::Member(owner, Member::Variable(_))) = &favourite.kind else { return None };
    let only_reads = |key: &Expr| matches!(&negated(key).unwrap_or(key).kind, ExprKind::Read(Place::Member(of, _)) if is_local(of, selector.local));
    let is_own = matches!(owner.kind, ExprKind::Builtin(Builtin::Source, _));
    (is_own && is_local(candidate, selector.local) && rest.iter().all(only_reads)).then_some(favourite)
}

/// Whether a meter's script is `decide(unit); perform(unit)` and no more.
fn only_takes_a_turn(script: &Script) -> bool {
    let calls = |step: &Expr, wanted| matches!(&step.kind, ExprKind::Builtin(it, given) if *it == wanted && is_local(&given[0], 0));
    let ExprKind::Block(steps) = &script.body.kind else { return false };
    matches!(&steps[..], [decide, perform] if calls(decide, Builtin::Decide) && calls(perform, Builtin::Perform))
}

impl<'a> Linker<'a> {
    /// Writes the body for the unit that the selector would rank first whenever it is in the group, if it has one.
    /// A body that jumps away spares a look at all the others.
    pub(super) fn try_favourite(&mut self, selector: &'a Selector, members: &Members, body: Each<'_, 'a>) {
        let (Some(favourite), &Members::Units { rows, .. }) = (favourite(selector), members) else { return };
        if self.plain || rows.len() < 2 {
            return;
        }
        self.block(|this, is_out| {
            let unit = this.value(favourite);
            this.need(unit, Compare::Unequal, ZERO, is_out);
            this.need(unit, Compare::Unequal, this.roster.field, is_out);
            this.need_member(members, unit, is_out);
            if !this.is_unreachable() {
                let unit = this.narrow(unit, rows);
                body(this, unit);
            }
        });
    }

    /// With no player to wait for, nothing can come between such a fill, the choice and the cast, so they are one job.
    pub(super) fn run_fill(&mut self, script: &'a Option<Script>, unit: Value) {
        let is_one_job = !self.plain && !self.linking.interactive && script.as_ref().is_some_and(only_takes_a_turn);
        match self.rows_of(unit).only().filter(|row| is_one_job && *row != self.roster.field) {
            Some(row) => {
                self.follow_policy(row);
                self.perform(row.into());
            }
            None => self.run_if_any(script, &[unit]),
        }
    }
}
