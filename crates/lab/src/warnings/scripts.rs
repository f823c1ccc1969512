//! Every script of a ruleset, and every part of a script.

use liza_lang::ir::{Expr, ExprKind, Group, Order, Place, Script, Selector, ValueRef, When};
use liza_rules::{Holder, Rules};

/// All but the routines, each with the ability or status that it belongs to.
pub(super) fn entries(rules: &Rules) -> Vec<(Option<Holder>, &Script)> {
    let game = &rules.game;
    let framing =
        [&game.limit, &game.between_waves, &game.setup, &game.start, &game.knockout, &game.at_limit, &game.end];
    let mut common: Vec<&Script> = framing.into_iter().flatten().collect();
    common.extend(rules.stats.iter().flat_map(|stat| stat.formula.iter().chain(&stat.finish)));
    common.extend(rules.pools.iter().flat_map(|pool| &pool.start));
    for meter in rules.clocks.iter().flat_map(|clock| &clock.meter) {
        common.extend([&meter.every].into_iter().chain(&meter.runs_while).chain(&meter.full));
    }
    common.extend(rules.policies.iter().flat_map(|policy| policy.preferences.iter().chain(&policy.score)));
    common.extend(rules.slots.iter().flat_map(|group| &group.legal).chain(&rules.requirements).map(|it| &it.holds));
    let mut all: Vec<_> = common.into_iter().map(|script| (None, script)).collect();
    for (index, ability) in rules.abilities.iter().enumerate() {
        all.extend(ability.scripts().map(|script| (Some(Holder::Ability(index)), script)));
    }
    for (index, status) in rules.statuses.iter().enumerate() {
        all.extend(status.scripts().map(|script| (Some(Holder::Status(index)), script)));
    }
    all
}

/// Shows `visit` each expression directly inside this one, in the order in which they run.
pub(super) fn parts<'a>(expr: &'a Expr, visit: &mut dyn FnMut(&'a Expr)) {
    use ExprKind::*;
    match &expr.kind {
        Constant(_) => {}
        Read(place) => place_parts(place, visit),
        Assign(place, _, value) => {
            place_parts(place, visit);
            visit(value);
        }
        Value(value, item) => {
            if let ValueRef::Shared(of, _) = value {
                visit(of);
            }
            item.as_deref().into_iter().for_each(visit);
        }
        Lookup { keys: all, .. }
        | Block(all)
        | Call(_, all)
        | Builtin(_, all)
        | Roll { odds: all, .. }
        | Raise(_, all) => {
            all.iter().for_each(visit);
        }
        Unary(_, only) | Let(_, only) => visit(only),
        Binary(_, a, b) | Compare(_, a, b) | And(a, b) | Or(a, b) | As(a, b) => [&**a, b].into_iter().for_each(visit),
        If(condition, then, otherwise) => [&**condition, then].into_iter().chain(otherwise.as_deref()).for_each(visit),
        Return(value) => value.as_deref().into_iter().for_each(visit),
        For(selector, body) => selector_parts(selector).chain([&**body]).for_each(visit),
        Aggregate(_, selector, value) => selector_parts(selector).chain(value.as_deref()).for_each(visit),
        Pick(selector) => selector_parts(selector).for_each(visit),
        Queue { when: When::After(delay), body, .. } => [&**delay, body].into_iter().for_each(visit),
        Queue { body, .. } => visit(body),
        Apply { unit, status, with } => {
            [&**unit, status].into_iter().chain(with.iter().map(|it| &it.1)).for_each(visit)
        }
        Cast { ability, target, with } => {
            [&**ability].into_iter().chain(target.as_deref()).chain(with.iter().map(|it| &it.1)).for_each(visit);
        }
    }
}

fn place_parts<'a>(place: &'a Place, visit: &mut dyn FnMut(&'a Expr)) {
    match place {
        Place::Local(_) | Place::Own(_, None) => {}
        Place::Member(unit, _) | Place::Own(_, Some(unit)) => visit(unit),
        Place::Pair { unit, target, .. } => [&**unit, target].into_iter().for_each(visit),
    }
}

fn selector_parts(selector: &Selector) -> impl Iterator<Item = &Expr> {
    let group = match &selector.group {
        Group::Abilities | Group::Equipment => [None, None],
        Group::Units(_, only) | Group::One(only) | Group::Area(_, only) => [Some(only), None],
        Group::Range(a, b) | Group::Around(a, b) => [Some(a), Some(b)],
    };
    let keys = match &selector.order {
        Order::Listed => &[],
        Order::Lowest(keys) => &keys[..],
        Order::Weighted(weight) => std::slice::from_ref(weight),
    };
    group.into_iter().flatten().chain(&selector.filter).chain(keys).chain(&selector.take)
}
