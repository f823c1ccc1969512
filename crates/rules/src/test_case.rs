//! A ruleset's own tests: a tiny fight, forced rolls, and what must hold.

use crate::tree::{Node, Value};
use crate::{Error, Kind, Loaded, Rules, Scenario, Side, Unit, find};
use liza_lang::ir::Script;
use liza_lang::{Checker, Diagnostic, Power, Scope, Snippet, Span, Type, text};
use std::sync::Arc;

const TEST_KEYS: [&str; 11] =
    ["name", "mode", "seed", "options", "set", "source", "target", "allies", "enemies", "refused", "then"];
const STEP_KEYS: [&str; 8] = ["rolls", "cast", "do", "rounds", "seconds", "until", "expect", "fault"];

/// Its scripts take every unit but the first, which is `source`.
#[derive(Debug)]
pub struct TestCase {
    pub name: String,
    pub span: Span,
    pub seed: u64,
    pub scenario: Scenario,
    /// Words of the message with which the scenario must be refused.
    pub refused: Option<String>,
    pub steps: Vec<TestStep>,
}

/// Its parts run in the order of the fields.
#[derive(Debug)]
pub struct TestStep {
    pub rolls: Vec<Forced>,
    pub actions: Vec<Script>,
    /// Plays until this round is over.
    pub rounds: Option<u32>,
    /// Plays until the fight's clock reads this.
    pub seconds: Option<f64>,
    pub until: Option<Script>,
    /// Words of the fault that the step must end in.
    pub fault: Option<String>,
    pub expectations: Vec<Script>,
    pub span: Span,
}

/// The results that the rolls of one name must give.
#[derive(Clone, Debug)]
pub struct Forced {
    pub name: String,
    /// Only this unit's rolls, counted as in [`Scenario::units`].
    pub unit: Option<usize>,
    pub results: Vec<f64>,
    /// One result for every roll, instead of one each.
    pub repeats: bool,
    pub span: Span,
}

impl Rules {
    /// The tests that belong to this mode. `default_mode` is the one that a test without `mode` runs in.
    pub fn tests(self: &Arc<Self>, default_mode: Option<usize>) -> Result<Vec<TestCase>, Error> {
        let in_mode = |node: &Node| {
            let mode = node.read("mode", |mode| {
                find(self.modes.iter().enumerate(), mode.string()?, &Kind::Mode.noun(), Some(mode.span))
            })?;
            (mode.or(default_mode) == self.mode).then(|| read(node, self)).transpose()
        };
        self.tests
            .iter()
            .filter_map(|node| in_mode(node).transpose())
            .collect::<Loaded<_>>()
            .map_err(|error| self.sources.error(error))
    }
}

fn read(node: &Node, rules: &Arc<Rules>) -> Loaded<TestCase> {
    node.allow(&[&TEST_KEYS[..], &STEP_KEYS].concat())?;
    let mut scenario = Scenario { starts_anywhere: true, ..Scenario::empty(rules) };
    for (side, (lead, others)) in [("source", "allies"), ("target", "enemies")].into_iter().enumerate() {
        scenario.sides.push(Side { name: lead.into(), units: Vec::new() });
        let blank = Node::empty(node.span);
        for (id, unit) in std::iter::once((lead, node.get(lead).unwrap_or(&blank))).chain(node.entries(others)?) {
            scenario.add_unit(side, Unit::read(id, unit, rules)?)?;
        }
    }
    scenario.read_settings(node)?;
    node.list("then").iter().try_for_each(|step| step.allow(&STEP_KEYS))?;
    let steps: Vec<TestStep> =
        std::iter::once(node).chain(node.list("then")).map(|it| step(it, &scenario)).collect::<Loaded<_>>()?;
    let refused = node.read("refused", Node::string)?.map(String::from);
    if refused.is_none() && steps.iter().all(|step| step.expectations.is_empty() && step.fault.is_none()) {
        let message =
            text!("this test checks nothing: give it an `expect`", "esta prueba no comprueba nada: dale un `expect`");
        return Err(Diagnostic::at(node.span, message));
    }
    let name = node.need("name")?;
    let seed = node.read("seed", |seed| seed.whole(0..=u32::MAX as usize))?.unwrap_or(1) as u64;
    Ok(TestCase { name: name.string()?.into(), span: name.span, seed, scenario, refused, steps })
}

fn step(node: &Node, scenario: &Scenario) -> Loaded<TestStep> {
    let rules = &*scenario.rules;
    let takes: Vec<_> = scenario.units().skip(1).map(|(_, unit)| (unit.id.clone(), Type::Unit)).collect();
    let action = Scope { takes, is_test: true, ..Scope::action() };
    let condition = Scope { power: Power::Read, gives: Some(Type::Bool), ..action.clone() };
    let check = |snippet: Snippet, scope| Checker::resume(&rules.words, &rules.routines).script(snippet, scope);
    let script = |it: &Node, scope| check(it.snippet(&rules.sources)?, scope);
    let cast = |it: &Node| {
        let id = &rules.abilities[rules.find(Kind::Ability, it.string()?, Some(it.span))?].card.about.id;
        check(Snippet { text: &format!("cast(ability.{id})"), span: it.span }, &action)
    };
    let actions = node.list("cast").iter().map(cast).chain(node.list("do").iter().map(|it| script(it, &action)));
    Ok(TestStep {
        rolls: forced(node, scenario)?,
        actions: actions.collect::<Loaded<_>>()?,
        rounds: node.read("rounds", |it| it.whole(1..=1_000_000))?.map(|rounds| rounds as u32),
        seconds: node.read("seconds", Node::number)?,
        until: node.read("until", |it| script(it, &condition))?,
        fault: node.read("fault", Node::string)?.map(String::from),
        expectations: node.list("expect").iter().map(|it| script(it, &condition)).collect::<Loaded<_>>()?,
        span: node.span,
    })
}

/// `rolls = { crit = false, hit = [true, false], target.block = true }`.
fn forced(node: &Node, scenario: &Scenario) -> Loaded<Vec<Forced>> {
    let one = |name: &str, node: &Node, unit| {
        let result = |it: &Node| it.bool().map(f64::from).or_else(|_| it.number());
        let results = node.items().iter().map(result).collect::<Loaded<_>>()?;
        Ok(Forced { name: name.into(), unit, results, repeats: !matches!(node.value, Value::List(_)), span: node.key })
    };
    let (mut own, mut shared) = (Vec::new(), Vec::new());
    for (name, entry) in node.entries("rolls")? {
        let Ok(of_unit) = entry.table() else {
            shared.push(one(name, entry, None));
            continue;
        };
        let ids = scenario.units().map(|(_, unit)| unit.id.as_str());
        let unit = ids
            .clone()
            .position(|id| id == name)
            .ok_or_else(|| Diagnostic::unknown(entry.key, &text!("unit", "la unidad"), name, ids))?;
        own.extend(of_unit.iter().map(|(name, entry)| one(name, entry, Some(unit))));
    }
    own.into_iter().chain(shared).collect()
}
