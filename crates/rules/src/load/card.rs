//! The part of abilities, statuses and rule groups that scripts refer to: ids, tags, values and variables.

use super::about::{about, check_id, named_entries, taken, things};
use super::{Scripts, ability, status, value};
use crate::tree::{Node, Value as Toml};
use crate::{Card, Kind, Loaded, MAX_UNITS, Summons, Variable};
use liza_lang::ir::Script;
use liza_lang::{Diagnostic, Names, Own, OwnKind, Scope, Shape, VariableShape, Vocabulary, text};

/// A plain number under one of these keys is also a named value, which scripts read and `--set` changes.
pub(crate) const TUNABLE_KEYS: [&str; 8] =
    ["cooldown", "first_cooldown", "uses", "range", "move", "duration", "max_stacks", "period"];

pub(super) struct Cards<'a> {
    pub rules: Vec<Card>,
    pub abilities: Vec<Declared<'a>>,
    pub statuses: Vec<Declared<'a>>,
}

/// A thing whose scripts are still to be checked.
pub(super) struct Declared<'a> {
    pub node: &'a Node,
    pub card: Card,
    pub variables: Vec<Variable>,
    pub is_equipment: bool,
}

pub(super) struct Shapes(Names<Shape>, Names<VariableShape>);

impl Shapes {
    pub fn own(&self, kind: OwnKind) -> Own<'_> {
        Own { kind, values: &self.0, variables: &self.1 }
    }
}

impl Declared<'_> {
    pub fn shapes(&self) -> Shapes {
        let variable = |it: &Variable| (it.id.clone(), VariableShape { ty: it.ty, per_target: it.per_target });
        Shapes(value_shapes(&self.card), self.variables.iter().map(variable).collect())
    }
}

impl Scripts<'_> {
    pub(super) fn tunable(&mut self, node: &Node, key: &str, scope: &Scope) -> Loaded<Option<Script>> {
        node.read(key, |given| match given.value {
            Toml::Number(_) => self.implied(key, given.span, scope),
            _ => self.check(given, scope),
        })
    }
}

impl<'a> Cards<'a> {
    pub fn declare(
        root: &Node,
        abilities: &'a Names<Node>,
        statuses: &'a Names<Node>,
        equipment: &'a Names<Node>,
        presets: &Names<Node>,
        words: &mut Vocabulary,
    ) -> Loaded<Self> {
        words.abilities = abilities.keys().map(|id| (id.clone(), Names::new())).collect();
        for (id, node) in statuses.iter().chain(equipment) {
            if words.statuses.insert(id.clone(), Names::new()).is_some() {
                return Err(taken(id, node));
            }
        }
        let declared_tags = root.need("game")?.list("tags");
        let used_tags = [abilities, statuses, equipment, presets]
            .into_iter()
            .flat_map(Names::values)
            .flat_map(|node| node.list("tags"));
        for tag in declared_tags.iter().chain(used_tags) {
            check_id(tag.string()?, tag)?;
            words.tags.insert(tag.string()?.into());
        }
        words.ability_values = shared_values(root, &["ability"], words)?;
        words.status_values = shared_values(root, &["status", "equipment"], words)?;

        let slots = things(root, "slots")?;
        let declare = |all: &'a Names<Node>, kind: &str, keys: &[&str]| {
            let is_ability = kind == "abilities";
            let shared = if is_ability { &words.ability_values } else { &words.status_values };
            let one = |(id, node): (&String, &'a Node)| {
                let mut card = card(id, node, keys, shared, words)?;
                card.slot = node.read("slot", |slot| slot_group(slot, kind, &slots))?;
                card.summons = node.read("summons", |it| summons(it, presets))?;
                let variables = value::variables(node, "variables", is_ability, words)?;
                match variables
                    .iter()
                    .find(|it| card.values.contains_key(&it.id) || it.id == "duration" || it.id == "stacks")
                {
                    Some(clash) => Err(taken(&clash.id, node.need("variables")?.need(&clash.id)?)),
                    None => Ok(Declared { node, card, variables, is_equipment: kind == "equipment" }),
                }
            };
            all.iter().map(one).collect::<Loaded<Vec<_>>>()
        };
        let abilities = declare(abilities, "abilities", &ability::KEYS)?;
        let mut statuses = declare(statuses, "statuses", &status::KEYS)?;
        statuses.extend(declare(equipment, "equipment", &status::KEYS)?);
        let group = |(id, node)| card(id, node, &["values"], &Names::new(), words);
        let rules = things(root, "rule")?.into_iter().map(group).collect::<Loaded<Vec<_>>>()?;

        words.rules = rules.iter().map(|card| (card.about.id.clone(), value_shapes(card))).collect();
        words.values_by_ability = abilities.iter().map(|it| value_shapes(&it.card)).collect();
        words.values_by_status = statuses.iter().map(|it| value_shapes(&it.card)).collect();
        for (names, declared) in [(&mut words.abilities, &abilities), (&mut words.statuses, &statuses)] {
            names.values_mut().zip(declared).for_each(|(variables, thing)| *variables = thing.shapes().1);
        }
        Ok(Self { rules, abilities, statuses })
    }
}

fn value_shapes(card: &Card) -> Names<Shape> {
    card.values.iter().map(|(name, value)| (name.clone(), value.shape)).collect()
}

fn shared_values(root: &Node, kinds: &[&str], words: &Vocabulary) -> Loaded<Names<Shape>> {
    let mut shapes = Names::new();
    for defaults in kinds.iter().filter_map(|kind| root.get("defaults")?.get(kind)) {
        for (name, node) in value_nodes(defaults)? {
            shapes.insert(name.into(), value::value(node, shapes.get(name).copied(), words)?.shape);
        }
    }
    Ok(shapes)
}

fn value_nodes(node: &Node) -> Loaded<Vec<(&str, &Node)>> {
    let tunable = TUNABLE_KEYS.iter().filter_map(|key| Some((*key, node.get(key).filter(|it| it.number().is_ok())?)));
    Ok(named_entries(node, "values")?.into_iter().chain(tunable).collect())
}

fn card(id: &str, node: &Node, keys: &[&str], shared: &Names<Shape>, words: &Vocabulary) -> Loaded<Card> {
    let about = about(id, node, keys)?;
    let read =
        |(name, node): (&str, &Node)| Ok((name.to_string(), value::value(node, shared.get(name).copied(), words)?));
    let values = value_nodes(node)?.into_iter().map(read).collect::<Loaded<_>>()?;
    let tags = node.list("tags").iter().filter_map(|tag| words.tags.get_index_of(tag.string().ok()?)).collect();
    Ok(Card { about, values, tags, slot: None, summons: None })
}

/// A preset's id, or `{ preset, count }`.
fn summons(node: &Node, presets: &Names<Node>) -> Loaded<Summons> {
    let preset = if node.is_table() { node.allow(&["preset", "count"]).and(node.need("preset"))? } else { node };
    let known = presets.get_index_of(preset.string()?);
    Ok(Summons {
        preset: known.map_or_else(|| super::named(preset, Kind::Preset.noun(), presets.keys()), Ok)?,
        count: node.read("count", |count| count.whole(1..=MAX_UNITS))?.unwrap_or(1),
        span: node.span,
    })
}

fn slot_group(node: &Node, kind: &str, slots: &[(&str, &Node)]) -> Loaded<usize> {
    let name = node.string()?;
    let fitting = || {
        slots
            .iter()
            .enumerate()
            .filter(|(_, (_, group))| group.get("holds").is_some_and(|holds| holds.string() == Ok(kind)))
    };
    let what = text!("slot group that holds {kind}", "el grupo de huecos de {kind}");
    let unknown = || Diagnostic::unknown(node.span, &what, name, fitting().map(|(_, (id, _))| *id));
    fitting().find(|(_, (id, _))| *id == name).map(|(index, _)| index).ok_or_else(unknown)
}
