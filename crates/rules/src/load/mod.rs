//! From a merged tree to [`Rules`]: first every name is declared, then every script is checked.

mod ability;
mod about;
mod board;
mod card;
mod flow;
mod like;
mod status;
mod table;
mod unit;
mod value;

pub(crate) use ability::KEYS as ABILITY_KEYS;
pub(crate) use about::about;
pub(crate) use card::TUNABLE_KEYS;
pub(crate) use flow::MAX_SLOTS;
pub(crate) use status::KEYS as STATUS_KEYS;
pub(crate) use value::{checked_setting, typed_item};

use crate::library::Stack;
use crate::tree::Node;
use crate::{About, Lineup, Loaded, Preset, Rules, Sheet, Sources, find};
use about::things;
use liza_lang::ir::Script;
use liza_lang::{Builtin, Checker, Diagnostic, Parameter, Scope, Span, Type, Vocabulary, text};

const SECTIONS: [&str; 29] = [
    "game",
    "board",
    "area",
    "enum",
    "stat",
    "pool",
    "variable",
    "clock",
    "option",
    "rule",
    "table",
    "tally",
    "ending",
    "hook",
    "function",
    "procedure",
    "defaults",
    "status",
    "equipment",
    "ability",
    "slots",
    "policy",
    "preset",
    "lineup",
    "require",
    "word",
    "meant",
    "mode",
    "extends",
];

/// The sections whose things can start from another.
pub(crate) const INHERITING: [&str; 4] = ["ability", "status", "equipment", "preset"];

/// Ids with their definitions, in the order written.
type Things<'a> = Vec<(&'a str, &'a Node)>;

/// Checks the scripts of one ruleset.
struct Scripts<'a> {
    checker: Checker<'a>,
    words: &'a Vocabulary,
    sources: &'a Sources,
}

impl Scripts<'_> {
    fn check(&mut self, node: &Node, scope: &Scope) -> Loaded<Script> {
        self.checker.script(node.snippet(self.sources)?, scope)
    }

    fn optional(&mut self, node: &Node, key: &str, scope: &Scope) -> Loaded<Option<Script>> {
        node.read(key, |script| self.check(script, scope))
    }

    /// A script that stands in for one that the rules leave out.
    fn implied(&mut self, text: &str, span: Span, scope: &Scope) -> Loaded<Script> {
        self.checker.script(liza_lang::Snippet { text, span }, scope)
    }
}

pub(crate) fn rules(
    stack: Stack,
    mode: Option<(&str, Option<Span>)>,
    own_cards: Option<Node>,
    sources: &Sources,
) -> Loaded<Rules> {
    let mut root = stack.tree;
    root.allow(&SECTIONS)?;
    let (modes, mode) = choose_mode(&mut root, mode)?;
    own_cards.iter().try_for_each(|cards| lay_over(&mut root, cards.clone()))?;
    root.read("meant", crate::meant::check)?;
    if let Some(defaults) = root.get("defaults") {
        defaults.allow(&INHERITING)?;
    }
    let [abilities, statuses, equipment, presets] = INHERITING.map(|kind| like::expand(&root, kind));
    let expanded = [abilities?, statuses?, equipment?, presets?];
    let [abilities, statuses, equipment, presets] = &expanded;

    let mut words = Vocabulary::new();
    let enums = value::enums(&root, &mut words)?;
    let cards = card::Cards::declare(&root, abilities, statuses, equipment, presets, &mut words)?;
    let members = unit::Members::declare(&root, &mut words)?;
    let options = value::options(&root, &mut words)?;
    let tables = table::tables(&root, &mut words)?;
    let tallies = flow::tallies(&root, &mut words)?;
    let endings = flow::endings(&root, &mut words)?;
    let mut space = board::Space::declare(&root, &mut words)?;
    declare_hooks(&root, sources, &mut words)?;

    let mut scripts = Scripts { checker: Checker::new(&words), words: &words, sources };
    declare_routines(&root, &mut scripts)?;
    let card::Cards { rules: groups, abilities, statuses } = cards;
    let abilities =
        abilities.into_iter().map(|it| ability::read(it, &mut space, &mut scripts)).collect::<Loaded<Vec<_>>>()?;
    let statuses = statuses.into_iter().map(|it| status::read(it, &mut scripts)).collect::<Loaded<Vec<_>>>()?;
    let (stats, pools, variables) = members.finish(&mut scripts)?;
    let policies = flow::policies(&root, &mut scripts)?;
    let mut rules = Rules {
        game: flow::game(&root, &stack.id, &policies, &mut scripts)?,
        clocks: unit::clocks(&root, &mut scripts)?,
        slots: flow::slots(&root, &mut scripts)?,
        requirements: things(&root, "require")?
            .iter()
            .map(|(_, node)| flow::requirement(node, None, &mut scripts))
            .collect::<Loaded<_>>()?,
        stat_order: unit::stat_order(&stats, &statuses)?,
        routines: scripts.checker.into_routines(),
        glossary: crate::glossary::read(&root)?,
        id: stack.id,
        sources: sources.clone(),
        words,
        board: space.board,
        areas: space.areas,
        modes,
        mode,
        enums,
        stats,
        pools,
        variables,
        options,
        rules: groups,
        tables,
        tallies,
        endings,
        statuses,
        abilities,
        policies,
        presets: Vec::new(),
        lineups: Vec::new(),
        index: Default::default(),
        location: stack.location,
        is_for_scenario: false,
        scenarios: stack.scenarios,
        tests: stack.tests,
        tree: Node::empty(root.span),
        removed: stack.removed,
        own_cards,
    };
    let preset = |(id, node): (&String, &Node)| {
        Ok(Preset { about: about(id, node, &Sheet::KEYS)?, sheet: Sheet::read(node, &rules)? })
    };
    rules.presets = presets.iter().map(preset).collect::<Loaded<_>>()?;
    let lineups = things(&root, "lineup")?.into_iter().map(|(id, node)| Lineup::read(id, node, &rules));
    rules.lineups = lineups.collect::<Loaded<_>>()?;
    rules.tree = crate::differences::in_force(root, rules.mode_id(), expanded);
    stack.stray_word.map_or(Ok(rules), Err)
}

/// Lays the wanted mode, or the game's default one, over the rest of the rules.
fn choose_mode(root: &mut Node, wanted: Option<(&str, Option<Span>)>) -> Loaded<(Vec<About>, Option<usize>)> {
    let defined = things(root, "mode")?;
    let modes = defined
        .iter()
        .map(|(id, node)| about(id, node, &SECTIONS[..SECTIONS.len() - 2]))
        .collect::<Loaded<Vec<_>>>()?;
    let default = root.need("game")?.read("mode", |mode| Ok((mode.string()?, Some(mode.span))))?;
    let mode = match wanted.or(default) {
        Some((name, span)) => find(modes.iter().enumerate(), name, &crate::Kind::Mode.noun(), span)?,
        None if modes.is_empty() => return Ok((modes, None)),
        None => 0,
    };
    let overlay = defined[mode].1.clone();
    lay_over(root, overlay).map(|()| (modes, Some(mode)))
}

fn lay_over(root: &mut Node, top: Node) -> Loaded<()> {
    let top = Node { span: root.span, key: root.key, ..top };
    crate::patch::check_slips(root, &top).map(|()| root.overlay(top))
}

fn declare_hooks(root: &Node, sources: &Sources, words: &mut Vocabulary) -> Loaded<()> {
    for (id, node) in things(root, "hook")? {
        let snippet = if node.is_table() { node.allow(&["takes"]).map(|()| node.get("takes"))? } else { Some(node) };
        let takes =
            snippet.map(|takes| Checker::parameters(words, takes.snippet(sources)?)).transpose()?.unwrap_or_default();
        if let Some(Parameter { name, .. }) = takes.iter().find(|it| matches!(it.name.as_str(), "unit" | "ability")) {
            return Err(Diagnostic::at(
                node.span,
                text!("every hook already has `event.{name}`", "todo gancho ya tiene `event.{name}`"),
            ));
        }
        let unit = Parameter { name: "unit".into(), ty: Type::Unit, default: None };
        if words.hooks.insert(id.into(), [vec![unit], takes].concat()).is_some() {
            return Err(about::taken(id, node));
        }
    }
    Ok(())
}

fn declare_routines<'a>(root: &'a Node, scripts: &mut Scripts<'a>) -> Loaded<()> {
    for (section, body, is_procedure) in [("function", "gives", false), ("procedure", "do", true)] {
        for (id, node) in things(root, section)? {
            node.allow(&["takes", body, "description", "quiet"])?;
            if Builtin::takes_name(id)
                || is_procedure && root.get("function").is_some_and(|all| all.given(id).is_some())
            {
                return Err(about::taken(id, node));
            }
            let takes =
                node.read("takes", |takes| Checker::parameters(scripts.words, takes.snippet(scripts.sources)?))?;
            scripts.checker.declare(
                id,
                takes.unwrap_or_default(),
                node.need(body)?.snippet(scripts.sources)?,
                is_procedure,
                node.flag("quiet")?,
            );
        }
    }
    scripts.checker.check_routines()
}

/// The position of the name that `node` holds.
fn named<'a>(node: &Node, what: liza_lang::Text, known: impl Iterator<Item = &'a String> + Clone) -> Loaded<usize> {
    let name = node.string()?;
    known
        .clone()
        .position(|id| id == name)
        .ok_or_else(|| Diagnostic::unknown(node.span, &what, name, known.map(String::as_str)))
}
