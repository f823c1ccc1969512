//! Reads an ability.

use super::about::{about, plain};
use super::board::Space;
use super::card::Declared;
use super::{Scripts, unit};
use crate::tree::Node;
use crate::{Ability, Loaded, Presence, Preview, SECONDS};
use liza_lang::{Diagnostic, OwnKind, Power, Scope, Snippet, Type, text};

pub(crate) const KEYS: [&str; 22] = [
    "values",
    "variables",
    "tags",
    "slot",
    "caster",
    "if",
    "cost",
    "clock",
    "cooldown",
    "first_cooldown",
    "uses",
    "target",
    "range",
    "area",
    "move",
    "prefer",
    "summons",
    "hits",
    "cast",
    "hit",
    "finish",
    "preview",
];

const MAX_HITS: usize = 256;

pub(super) fn read(declared: Declared, space: &mut Space, scripts: &mut Scripts) -> Loaded<Ability> {
    let shapes = declared.shapes();
    let Declared { node, card, variables, .. } = declared;
    let own = shapes.own(OwnKind::Ability);
    // A cast's variables exist only once it has begun.
    let no_variables = liza_lang::Names::new();
    let before_cast = |power, gives| Scope::new(power, gives).of(liza_lang::Own { variables: &no_variables, ..own });
    let number = before_cast(Power::Read, Type::Number);
    let action = Scope::action().of(own).with("target", Type::Unit);
    let target = node
        .read("target", |target| target.snippet(scripts.sources))?
        .unwrap_or(Snippet { text: "enemies", span: node.key });
    let cost = |(pool, amount): (&str, &Node)| {
        Ok((unit::pool_named(pool, amount.key, scripts.words)?, scripts.check(amount, &number)?))
    };
    let costs = node.entries("cost")?.map(cost).collect::<Loaded<_>>()?;
    let previewing = number.clone().with("target", Type::Unit);
    let shown = node.entries("preview")?.filter(|(_, it)| !it.is_false());
    let previews = shown.map(|(id, it)| preview(id, it, &previewing, scripts)).collect::<Loaded<_>>()?;
    let target = scripts.checker.selector(target, &before_cast(Power::Roll, Type::Unit))?;
    let ability = Ability {
        caster: caster(node)?,
        condition: scripts.optional(node, "if", &before_cast(Power::Read, Type::Bool))?,
        clock: node.read("clock", |clock| unit::clock_named(clock, scripts.words))?.unwrap_or(SECONDS),
        cooldown: scripts.tunable(node, "cooldown", &number)?,
        first_cooldown: scripts.tunable(node, "first_cooldown", &number)?,
        uses: scripts.tunable(node, "uses", &number)?,
        area: node.read("area", |area| space.area_of(area, scripts.words))?,
        aiming: space.aiming(node, &target, &number, scripts)?,
        target,
        hits: hits(node)?,
        cast: scripts.optional(node, "cast", &action)?,
        hit: scripts.optional(
            node,
            "hit",
            &action.clone().with("hit.number", Type::Number).with("hit.last", Type::Bool),
        )?,
        finish: scripts.optional(node, "finish", &action)?,
        card,
        variables,
        costs,
        previews,
    };
    super::flow::keeps_choices_hidden(
        ability.condition.iter().chain([&ability.target]).chain(ability.previews.iter().map(|preview| &preview.gives)),
    )?;
    Ok(ability)
}

fn caster(node: &Node) -> Loaded<Presence> {
    let places = [("active", Presence::Active), ("bench", Presence::Benched), ("fallen", Presence::Fallen)];
    let caster = node.read("caster", |it| it.choice(&places))?.unwrap_or(Presence::Active);
    match node.given("range") {
        Some(range) if caster != Presence::Active => {
            let message = text!(
                "an ability with a `range` needs an active caster, who can walk and aim",
                "una habilidad con `range` necesita un lanzador activo, que pueda moverse y apuntar"
            );
            Err(Diagnostic::at(range.key, message))
        }
        _ => Ok(caster),
    }
}

fn preview(id: &str, node: &Node, scope: &Scope, scripts: &mut Scripts) -> Loaded<Preview> {
    if !node.is_table() {
        return Ok(Preview { about: plain(id, node), percent: false, gives: scripts.check(node, scope)? });
    }
    let about = about(id, node, &["gives", "percent"])?;
    Ok(Preview { about, percent: node.flag("percent")?, gives: scripts.check(node.need("gives")?, scope)? })
}

fn hits(node: &Node) -> Loaded<Vec<f64>> {
    let Some(given) = node.given("hits") else { return Ok(node.given("hit").map(|_| 0.0).into_iter().collect()) };
    let crate::tree::Value::List(items) = &given.value else {
        return Err(given.wrong(text!(
            "a list of each hit's moment in seconds",
            "una lista con el momento de cada golpe en segundos"
        )));
    };
    let offsets = items.iter().map(Node::number).collect::<Loaded<Vec<f64>>>()?;
    if offsets.len() > MAX_HITS || !offsets.is_sorted() || offsets.first().is_some_and(|first| *first < 0.0) {
        let message = text!(
            "`hits` holds up to {MAX_HITS} moments in seconds, from 0 upwards and in order",
            "`hits` lleva hasta {MAX_HITS} momentos en segundos, desde 0 y en orden"
        );
        return Err(Diagnostic::at(given.span, message));
    }
    if !offsets.is_empty() {
        node.need("hit")?;
    }
    Ok(offsets)
}
