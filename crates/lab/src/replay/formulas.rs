//! What the rules write for each factor of an explained fight.

use super::{Event, Kind};
use liza_lang::Names;
use liza_lang::ir::{Expr, ExprKind, Script};
use liza_rules::Rules;

/// By routine and name, for the routines that the events mention.
pub(super) fn of(events: &[Event], rules: &Rules) -> Names<Names<String>> {
    let mut formulas = Names::default();
    for event in events {
        if let Kind::Factor { routine: Some(id), .. } = &event.kind
            && !formulas.contains_key(id)
            && let Some(routine) = rules.routines.get(id)
        {
            let mut lets = Names::default();
            collect(&routine.script.body, &routine.script, rules, &mut lets);
            formulas.insert(id.clone(), lets);
        }
    }
    formulas
}

fn collect(expr: &Expr, script: &Script, rules: &Rules, lets: &mut Names<String>) {
    let mut within = |part: &Expr| collect(part, script, rules, lets);
    match &expr.kind {
        ExprKind::Block(parts) => parts.iter().for_each(within),
        ExprKind::If(_, then, otherwise) => [then].into_iter().chain(otherwise).for_each(|part| within(part)),
        ExprKind::For(_, body) | ExprKind::As(_, body) | ExprKind::Queue { body, .. } => within(body),
        ExprKind::Let(local, _) => {
            // A factor is logged by name alone, so a name with two `let`s has no one formula.
            let local = &script.locals[*local];
            if script.locals.iter().filter(|other| other.name == local.name).count() == 1
                && let Some((_, formula)) = rules.sources.slice(expr.span).split_once('=')
            {
                let code = formula.lines().flat_map(|line| line.split('#').next()).flat_map(str::split_whitespace);
                lets.insert(local.name.clone(), code.collect::<Vec<_>>().join(" "));
            }
        }
        _ => {}
    }
}
