//! Reads a status or a piece of equipment.

use super::card::Declared;
use super::{Scripts, unit};
use crate::tree::Node;
use crate::{Hears, Layer, Loaded, Modifier, SECONDS, Stacking, Status, Trigger, Variable};
use liza_lang::{Diagnostic, EngineHook, Own, OwnKind, Power, Scope, Type, text};

pub(crate) const KEYS: [&str; 24] = [
    "values",
    "variables",
    "tags",
    "slot",
    "clock",
    "clock_of",
    "duration",
    "stacking",
    "max_stacks",
    "copies",
    "add",
    "percent",
    "multiply",
    "before",
    "on",
    "period",
    "applied",
    "tick",
    "expired",
    "removed",
    "quiet",
    "shield",
    "ground",
    "summons",
];

const MAX_COPIES: usize = 16;
const USUAL_COPIES: usize = 4;

const STACKINGS: [(&str, Stacking); 5] = [
    ("refresh", Stacking::Refresh),
    ("extend", Stacking::Extend),
    ("stack", Stacking::Stack),
    ("keep", Stacking::Keep),
    ("separate", Stacking::Separate),
];

pub(super) fn read(declared: Declared, scripts: &mut Scripts) -> Loaded<Status> {
    let shapes = declared.shapes();
    let Declared { node, card, variables, is_equipment } = declared;
    let own = shapes.own(OwnKind::Status);
    let (number, action) = (Scope::new(Power::Read, Type::Number).of(own), Scope::action().of(own));
    let usual = if node.given("max_stacks").is_some() { Stacking::Stack } else { Stacking::Refresh };
    let stacking = node.read("stacking", |it| it.choice(&STACKINGS))?.unwrap_or(usual);
    let ground = node.flag("ground")?;
    let has_copies = ground || stacking == Stacking::Separate;
    let usual = if ground { MAX_COPIES } else { USUAL_COPIES };
    let copies = node.read("copies", |it| it.whole(1..=MAX_COPIES))?.unwrap_or(usual);
    let status = Status {
        clock: node.read("clock", |clock| unit::clock_named(clock, scripts.words))?.unwrap_or(SECONDS),
        clock_of_source: node
            .read("clock_of", |it| it.choice(&[("bearer", false), ("source", true)]))?
            .unwrap_or(false),
        duration: scripts.tunable(node, "duration", &number)?,
        max_stacks: scripts.tunable(node, "max_stacks", &number)?,
        period: scripts.tunable(node, "period", &number)?,
        copies: if has_copies { copies } else { 1 },
        modifiers: modifiers(node, own, scripts)?,
        triggers: triggers(node, own, scripts)?,
        applied: scripts.optional(node, "applied", &action)?,
        tick: scripts.optional(node, "tick", &action)?,
        expired: scripts.optional(node, "expired", &action)?,
        removed: scripts.optional(node, "removed", &action)?,
        shield: node.read("shield", |name| shield(name, &variables))?,
        quiet: node.flag("quiet")?,
        card,
        is_equipment,
        variables,
        stacking,
        ground,
    };
    let clock = scripts.words.clocks[status.clock];
    if ground {
        super::board::check_ground(&status, clock, node)?;
    }
    let idle_keys = [
        ("copies", !has_copies, "stacking = \"separate\""),
        ("max_stacks", stacking != Stacking::Stack, "stacking = \"stack\""),
        ("shield", ground, "ground = false"),
        ("expired", status.duration.is_none(), "duration = ..."),
        ("period", status.tick.is_none(), "tick = ..."),
        ("period", clock.is_counter, "clock = \"seconds\""),
        ("clock_of", status.clock_of_source && (!clock.is_counter || clock.on_field), "clock = \"<a unit's counter>\""),
    ];
    match idle_keys.iter().find_map(|(key, is_idle, needs)| Some((node.given(key).filter(|_| *is_idle)?, key, needs))) {
        Some((idle, key, needs)) => Err(Diagnostic::at(
            idle.key,
            text!("`{key}` does nothing without `{needs}`", "`{key}` no hace nada sin `{needs}`"),
        )),
        None => Ok(status),
    }
}

fn shield(name: &Node, variables: &[Variable]) -> Loaded<usize> {
    let variable = super::named(name, text!("variable", "la variable"), variables.iter().map(|it| &it.id))?;
    match variables[variable].ty {
        Type::Number => Ok(variable),
        _ => Err(Diagnostic::at(
            name.span,
            text!("a shield's variable must be a number", "la variable de un escudo debe ser un número"),
        )),
    }
}

fn modifiers(node: &Node, own: Own, scripts: &mut Scripts) -> Loaded<Vec<Modifier>> {
    let scope = Scope::new(Power::Formula, Type::Number).of(own);
    let mut modifiers = Vec::new();
    for (key, layer) in [("add", Layer::Add), ("percent", Layer::Percent), ("multiply", Layer::Multiply)] {
        for (name, amount) in node.entries(key)?.filter(|(_, amount)| !amount.is_false()) {
            let stat = unit::number_stat_named(name, amount.key, scripts.words)?;
            modifiers.push(Modifier { stat, layer, amount: scripts.check(amount, &scope)? });
        }
    }
    Ok(modifiers)
}

fn triggers(node: &Node, own: Own, scripts: &mut Scripts) -> Loaded<Vec<Trigger>> {
    let mut triggers = Vec::new();
    for (key, before) in [("before", true), ("on", false)] {
        for (name, written) in node.entries(key)?.filter(|(_, written)| !written.is_false()) {
            let hooks = &scripts.words.hooks;
            let unknown = || {
                Diagnostic::unknown(written.key, &text!("hook", "el gancho"), name, hooks.keys().map(String::as_str))
            };
            let hook = hooks.get_index_of(name).ok_or_else(unknown)?;
            for one in written.items() {
                triggers.push(trigger(one, hook, before, own, scripts)?);
            }
        }
    }
    Ok(triggers)
}

/// A trigger is its script alone, or a table with the script under `do`.
fn trigger(node: &Node, hook: usize, before: bool, own: Own, scripts: &mut Scripts) -> Loaded<Trigger> {
    let script = if node.is_table() {
        node.allow(&["do", "if", "of", "every", "limit", "chains", "posthumous"])?;
        node.need("do")?
    } else {
        node
    };
    let parameters = &scripts.words.hooks[hook];
    let mut takes: Vec<_> = parameters.iter().map(|it| (format!("event.{}", it.name), it.ty)).collect();
    takes.extend([("event.source".into(), Type::Unit), ("event.ability".into(), Type::Ability)]);
    let scope = |power, gives| Scope { takes: takes.clone(), ..Scope::new(power, gives).of(own) };
    let editable = if before && hook >= EngineHook::COUNT { 1..parameters.len() } else { 0..0 };
    let hears =
        [("bearer", Hears::Bearer), ("allies", Hears::Allies), ("enemies", Hears::Enemies), ("anyone", Hears::Anyone)];
    Ok(Trigger {
        hook,
        before,
        hears: node.read("of", |of| of.choice(&hears))?.unwrap_or(Hears::Bearer),
        filter: scripts.optional(node, "if", &scope(Power::Roll, Type::Bool))?,
        every: scripts.optional(node, "every", &scope(Power::Read, Type::Number))?,
        limit: scripts.optional(node, "limit", &scope(Power::Read, Type::Number))?,
        chains: node.flag("chains")?,
        posthumous: node.flag("posthumous")?,
        script: scripts.check(script, &Scope { editable, ..scope(Power::Act, Type::Nothing) })?,
    })
}
