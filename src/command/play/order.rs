//! What a typed line asks for.

use liza_lab::play::{Action, Turn, View};
use liza_lang::{Text, text};
use liza_rules::{Kind, Rules, fold};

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

/// A number; an action's name and perhaps its target's; one of the words; or the start of those names.
pub(super) fn read(line: &str, turn: &Turn, view: &View, rules: &Rules) -> Result<Order, Text> {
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
    let fitting = |fits: fn(&str, &str) -> bool| -> Vec<usize> {
        (0..count).filter(|at| !typed.is_empty() && names(&typed, &turn.actions[*at], view, fits)).collect()
    };
    let mut found = fitting(|name, typed| name == typed);
    if found.is_empty() {
        if let Some((order, _)) = WORDS.iter().find(|(_, words)| words.contains(&typed.as_str())) {
            return Ok(*order);
        }
        found = fitting(|name, typed| name.starts_with(typed));
    }
    match found[..] {
        [action] => Ok(Order::Act(action)),
        [] => {
            // What an ability does is the best clue to why it cannot be used.
            let known = rules.find(Kind::Ability, line, None).ok();
            let help = known.and_then(|it| rules.abilities[it].card.about.description.clone()).unwrap_or_else(help);
            Err(text!("`{line}` is not on offer now. {help}", "`{line}` no está disponible ahora. {help}", help = help))
        }
        _ => {
            let numbers = found.iter().map(|at| (at + 1).to_string()).collect::<Vec<_>>().join(", ");
            Err(text!(
                "`{line}` fits more than one action ({numbers}): type its number.",
                "`{line}` vale para varias acciones ({numbers}): escribe su número."
            ))
        }
    }
}

/// Whether the folded words name the action, alone or followed by its target.
fn names(typed: &str, action: &Action, view: &View, fits: fn(&str, &str) -> bool) -> bool {
    let any = |names: [&String; 3], typed: &str| names.iter().any(|name| fits(&fold(name), typed));
    let is_action = |typed: &str| any([&action.ability, &action.name.en, &action.name.es], typed);
    let target = view.units.iter().find(|unit| unit.id == action.target);
    let is_target = |typed: &str| target.is_some_and(|it| any([&it.id, &it.name.en, &it.name.es], typed));
    is_action(typed) || typed.match_indices('_').any(|(at, _)| is_action(&typed[..at]) && is_target(&typed[at + 1..]))
}
