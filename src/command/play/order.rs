//! What a typed line asks for.

use liza_lab::play::{Action, Turn, View};
use liza_lang::{Text, text};
use liza_rules::fold;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Order {
    Act(usize),
    Pass,
    Hint,
    Auto,
    Help,
    Quit,
}

const WORDS: [(Order, &[&str]); 5] = [
    (Order::Pass, &["pass", "pasar"]),
    (Order::Hint, &["hint", "pista", "h"]),
    (Order::Auto, &["auto"]),
    (Order::Help, &["help", "ayuda"]),
    (Order::Quit, &["quit", "exit", "salir", "q"]),
];

pub(super) fn help() -> Text {
    text!(
        "Type a number or a name; or hint, auto, pass, help or quit.",
        "Escribe un número o un nombre; o pista, auto, pasar, ayuda o salir."
    )
}

/// A number; an action's name and perhaps its target's; one of the words; or the start of just one action's name.
pub(super) fn read(line: &str, turn: &Turn, view: &View) -> Result<Order, Text> {
    let (typed, count) = (fold(line), turn.actions.len());
    if line == "?" {
        return Ok(Order::Help);
    }
    if let Ok(number) = line.trim_end_matches('.').parse::<i64>() {
        let position = usize::try_from(number).ok().filter(|number| (1..=count).contains(number));
        return position.map(|number| Order::Act(number - 1)).ok_or_else(|| {
            text!(
                "There is no action {number}: they run from 1 to {count}.",
                "No hay acción {number}: van del 1 al {count}."
            )
        });
    }
    let fitting = |fits: &dyn Fn(&str) -> bool| -> Vec<usize> {
        (0..count).filter(|at| spellings(&turn.actions[*at], view).iter().any(|it| fits(it))).collect()
    };
    let mut found = fitting(&|spelling| spelling == typed);
    if found.is_empty() {
        if let Some((order, _)) = WORDS.iter().find(|(_, words)| words.contains(&typed.as_str())) {
            return Ok(*order);
        }
        found = fitting(&|spelling| !typed.is_empty() && spelling.starts_with(&typed));
    }
    match found[..] {
        [action] => Ok(Order::Act(action)),
        [] => Err(text!(
            "`{line}` is not on offer now. {help}",
            "`{line}` no está disponible ahora. {help}",
            help = help()
        )),
        _ => {
            let numbers = found.iter().map(|at| (at + 1).to_string()).collect::<Vec<_>>().join(", ");
            Err(text!(
                "`{line}` fits more than one action ({numbers}): type its number.",
                "`{line}` vale para varias acciones ({numbers}): escribe su número."
            ))
        }
    }
}

fn spellings(action: &Action, view: &View) -> Vec<String> {
    let names = [&action.ability, &action.name.en, &action.name.es];
    let target = view.units.iter().filter(|unit| unit.id == action.target);
    let targets = target.flat_map(|unit| [&unit.id, &unit.name.en, &unit.name.es]);
    let aimed = targets.flat_map(|target| names.map(|name| fold(&format!("{name} {target}"))));
    names.iter().map(|name| fold(name)).chain(aimed).collect()
}
