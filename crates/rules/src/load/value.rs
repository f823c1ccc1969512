//! Plain values: enums, named values, variables and settings.

use super::about::{about, check_id, named_entries, plain, taken, things};
use crate::tree::{Node, Value as Toml};
use crate::{About, Loaded, Setting, Value, Variable};
use liza_lang::{Diagnostic, Shape, Span, Type, Vocabulary, text};

pub(super) const SETTING_KEYS: [&str; 6] = ["type", "default", "min", "max", "whole", "percent"];

/// An enum is a list of ids, or a table from id to name.
pub(super) fn enums(root: &Node, words: &mut Vocabulary) -> Loaded<Vec<Vec<About>>> {
    let mut enums = Vec::new();
    for (id, node) in things(root, "enum")? {
        if words.type_named(id).is_some() {
            return Err(taken(id, node));
        }
        let member = |id: &str, node: &Node| check_id(id, node).map(|()| plain(id, node));
        let members: Vec<About> = match &node.value {
            Toml::Table(named) => named
                .iter()
                .map(|(id, name)| Ok(About { name: name.text()?, ..member(id, name)? }))
                .collect::<Loaded<_>>()?,
            _ => node.items().iter().map(|item| member(item.string()?, item)).collect::<Loaded<_>>()?,
        };
        words.enums.insert(id.into(), members.iter().map(|member| member.id.clone()).collect());
        if members.is_empty() || words.enums[id].len() != members.len() {
            let message =
                text!("an enum needs members, each of them once", "una enumeración necesita miembros, sin repetirlos");
            return Err(Diagnostic::at(node.key, message));
        }
        enums.push(members);
    }
    Ok(enums)
}

pub(super) fn type_of(node: &Node, words: &Vocabulary) -> Loaded<Type> {
    let name = node.string()?;
    words
        .type_named(name)
        .ok_or_else(|| Diagnostic::unknown(node.span, &text!("type", "el tipo"), name, words.type_names()))
}

pub(crate) fn typed_item(node: &Node, ty: Type, words: &Vocabulary) -> Loaded<f64> {
    match ty {
        Type::Number => node.number(),
        Type::Bool => node.bool().map(f64::from),
        _ => {
            let name = node.string()?;
            let name = name.split_once('.').map_or(name, |(_, name)| name);
            words
                .constant(ty, name)
                .ok_or_else(|| Diagnostic::unknown(node.span, &text!("name", "el nombre"), name, words.constants(ty)))
        }
    }
}

/// A number, a boolean, or the id of something: `"fire"`, or `"element.fire"` where that is ambiguous.
fn item(node: &Node, words: &Vocabulary) -> Loaded<(Type, f64)> {
    let ty = match &node.value {
        Toml::Bool(_) => Type::Bool,
        // No id begins with a digit, so this is a number in quotes.
        Toml::String(name, _) if name.starts_with(|first: char| first.is_ascii_digit()) => Type::Number,
        Toml::String(name, _) => {
            match (name.split_once('.').and_then(|(ty, _)| words.type_named(ty)), &words.meanings(name)[..]) {
                (Some(ty), _) | (None, &[(ty, _)]) => ty,
                (None, []) => {
                    let known = words.id_types().flat_map(|ty| words.constants(ty));
                    return Err(Diagnostic::unknown(node.span, &text!("name", "el nombre"), name, known));
                }
                (None, _) => {
                    let message = text!(
                        "`{name}` has several meanings: name its type, as in `status.{name}`",
                        "`{name}` tiene varios significados: indica su tipo, como en `status.{name}`"
                    );
                    return Err(Diagnostic::at(node.span, message));
                }
            }
        }
        _ => Type::Number,
    };
    Ok((ty, typed_item(node, ty, words)?))
}

/// `shape` is given where the value overrides one that all of its kind have.
pub(super) fn value(node: &Node, shape: Option<Shape>, words: &Vocabulary) -> Loaded<Value> {
    let is_list = matches!(node.value, Toml::List(_));
    if shape.map_or(is_list, |shape| shape.list) {
        let items = node.items().iter().map(Node::number).collect::<Loaded<_>>()?;
        return Ok(Value { shape: Shape { ty: Type::Number, list: true }, items });
    }
    let (ty, item) = match shape {
        Some(Shape { ty, .. }) => (ty, typed_item(node, ty, words)?),
        None => item(node, words)?,
    };
    Ok(Value { shape: Shape { ty, list: false }, items: vec![item] })
}

/// Each is its initial value, or `{ type, default, per_target }`.
pub(super) fn variables(node: &Node, key: &str, may_be_per_target: bool, words: &Vocabulary) -> Loaded<Vec<Variable>> {
    let variable = |(id, node): (&str, &Node)| {
        let (ty, initial) = if node.is_table() {
            node.allow(&["type", "default", "per_target"][..2 + usize::from(may_be_per_target)])?;
            type_and_default(node, words)?
        } else {
            item(node, words)?
        };
        Ok(Variable { id: id.into(), ty, initial, per_target: node.flag("per_target")? })
    };
    named_entries(node, key)?.into_iter().map(variable).collect()
}

fn type_and_default(node: &Node, words: &Vocabulary) -> Loaded<(Type, f64)> {
    match (node.read("type", |ty| type_of(ty, words))?, node.get("default")) {
        (Some(ty), Some(default)) => Ok((ty, typed_item(default, ty, words)?)),
        (Some(ty @ (Type::Enum(_) | Type::Tag)), None) => Ok((ty, 1.0)),
        (Some(ty), None) => Ok((ty, 0.0)),
        (None, Some(default)) => item(default, words),
        (None, None) => Ok((Type::Number, 0.0)),
    }
}

/// A stat or an option: its default alone, or a table. `more` names the further keys that the table may have.
pub(super) fn setting(id: &str, node: &Node, more: &[&str], words: &Vocabulary) -> Loaded<Setting> {
    let (about, (ty, default)) = if node.is_table() {
        (about(id, node, &[&SETTING_KEYS, more].concat())?, type_and_default(node, words)?)
    } else {
        (plain(id, node), item(node, words)?)
    };
    if matches!(ty, Type::Unit | Type::Cell) {
        let what = words.describe(ty);
        let message = text!("only a variable can hold {what}", "solo una variable puede contener {what}", what = what);
        return Err(Diagnostic::at(node.key, message));
    }
    // `min = false` lifts the usual floor of zero.
    let min = node.get("min").map_or(Ok(0.0), |min| if min.is_false() { Ok(f64::MIN) } else { min.number() })?;
    let max = node.read("max", Node::number)?.unwrap_or(f64::MAX);
    let setting = Setting { about, ty, default, min, max, whole: node.flag("whole")?, percent: node.flag("percent")? };
    if let Some(stated) = node.get("default").or(Some(node).filter(|node| !node.is_table())) {
        checked_setting(&setting, default, Some(stated.span))?;
    }
    Ok(Setting { default: if ty == Type::Number { default.max(min) } else { default }, ..setting })
}

pub(crate) fn checked_setting(setting: &Setting, value: f64, span: Option<Span>) -> Loaded<f64> {
    let Setting { about: About { id, .. }, min, max, .. } = setting;
    let message = match value {
        _ if setting.ty != Type::Number => return Ok(value),
        _ if value < 0.0 && *min >= 0.0 => {
            text!("`{id}` cannot be negative ({value})", "`{id}` no puede ser negativo ({value})")
        }
        _ if value < *min => {
            text!("`{id}` must be at least {min}, not {value}", "`{id}` debe ser al menos {min}, no {value}")
        }
        _ if value > *max => {
            text!("`{id}` must be at most {max}, not {value}", "`{id}` debe ser como mucho {max}, no {value}")
        }
        _ if setting.whole && value.fract() != 0.0 => {
            text!("`{id}` must be a whole number, not {value}", "`{id}` debe ser un entero, no {value}")
        }
        _ => return Ok(value),
    };
    let error = Diagnostic { span, ..Diagnostic::nowhere(message) };
    let fits_as_share = setting.percent && value > *max && (*min..=*max).contains(&(value / 100.0));
    Err(if fits_as_share { error.suggest_share(value) } else { error })
}

pub(super) fn options(root: &Node, words: &mut Vocabulary) -> Loaded<Vec<Setting>> {
    let options = named_entries(root, "option")?
        .into_iter()
        .map(|(id, node)| setting(id, node, &[], words))
        .collect::<Loaded<Vec<_>>>()?;
    words.options = options.iter().map(|option| (option.about.id.clone(), option.ty)).collect();
    Ok(options)
}
