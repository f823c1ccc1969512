//! The few shapes that the formats are made of, in JSON Schema's draft 7.
//!
//! Alternatives are lists of types and not `anyOf`, under which an editor can no longer say which key is wrong.

use crate::Language;
use serde_json::{Map, Value, json};

/// A key's name, its shape, and its description in English and in Spanish.
pub(super) type Key = (&'static str, Value, &'static str, &'static str);

/// Holds both descriptions until [`finish`] picks one.
const WORDS: &str = "$words";
const DEFINITIONS: &str = "#/definitions/";

pub(super) fn string() -> Value {
    json!({ "type": ["string"] })
}

/// Without `integer`, Tombi gives no help on a key that holds a whole number.
pub(super) fn number() -> Value {
    json!({ "type": ["integer", "number"] })
}

pub(super) fn flag() -> Value {
    json!({ "type": ["boolean"] })
}

pub(super) fn whole(least: i64, most: i64) -> Value {
    json!({ "type": ["integer"], "minimum": least, "maximum": most })
}

/// A script, or a number, a boolean or an id.
pub(super) fn plain() -> Value {
    either(either(string(), number()), flag())
}

pub(super) fn choice(words: &[&str]) -> Value {
    json!({ "type": ["string"], "enum": words })
}

pub(super) fn pair() -> Value {
    json!({ "type": ["array"], "items": { "type": "integer" }, "minItems": 2, "maxItems": 2 })
}

pub(super) fn anything() -> Value {
    either(plain(), json!({ "type": ["array", "object"], "additionalProperties": true }))
}

pub(super) fn text() -> Value {
    let both = [("en", string(), "In English.", "En inglés."), ("es", string(), "In Spanish.", "En español.")];
    either(string(), table(both))
}

/// One of [`super::cards::definitions`].
pub(super) fn defined(name: &str) -> Value {
    json!({ "$ref": format!("{DEFINITIONS}{name}") })
}

/// Two shapes of different types.
pub(super) fn either(mut first: Value, second: Value) -> Value {
    for (keyword, value) in second.as_object().into_iter().flatten() {
        match first[keyword].as_array_mut().filter(|_| keyword == "type") {
            Some(types) => types.extend(value.as_array().into_iter().flatten().cloned()),
            None => first[keyword] = value.clone(),
        }
    }
    first
}

pub(super) fn list(item: Value) -> Value {
    json!({ "type": ["array"], "items": item })
}

/// A list, whose one item may stand alone.
pub(super) fn some(item: Value) -> Value {
    if item["enum"].is_array() {
        return json!({ "anyOf": [item, list(item.clone()), { "type": "boolean", "const": false }] });
    }
    either(item.clone(), list(item))
}

/// A table with these keys and no others.
pub(super) fn table(keys: impl IntoIterator<Item = Key>) -> Value {
    let property = |(name, shape, en, es): Key| (name.to_string(), described(shape, en, es));
    let properties: Map<_, _> = keys.into_iter().map(property).collect();
    json!({ "type": ["object"], "properties": properties, "additionalProperties": false })
}

/// A table of the rules, where `false` switches off an inherited key. No key is required, since it may be inherited.
pub(super) fn patchable(keys: impl IntoIterator<Item = Key>) -> Value {
    table(keys.into_iter().map(|(name, shape, en, es)| (name, or_false(shape), en, es)))
}

pub(super) fn needing(keys: &[&str], mut table: Value) -> Value {
    table["required"] = keys.into();
    table
}

/// A table whose keys the author chooses.
pub(super) fn each(entry: Value, en: &str, es: &str) -> Value {
    json!({ "type": ["object"], "additionalProperties": described(entry, en, es) })
}

/// Things by id, of which `false` removes one.
pub(super) fn by_id(thing: Value, en: &str, es: &str) -> Value {
    let (id, thing) = ("^[A-Za-z_][A-Za-z0-9_]*$", described(or_false(thing), en, es));
    json!({ "type": ["object"], "patternProperties": { id: thing }, "additionalProperties": false })
}

pub(super) fn or_false(mut shape: Value) -> Value {
    if shape["type"].as_array().is_none_or(|types| types.contains(&"boolean".into())) {
        return shape;
    }
    match shape.get_mut("enum").and_then(Value::as_array_mut) {
        Some(words) => words.push(false.into()),
        None => shape["not"] = json!({ "type": "boolean", "const": true }),
    }
    either(shape, flag())
}

fn described(mut shape: Value, en: &str, es: &str) -> Value {
    shape[WORDS] = json!([en, es]);
    shape
}

/// A whole schema in one language, with those of `definitions` that it refers to.
pub(super) fn finish(title: &str, file: Value, definitions: &[(&str, Value)], language: Language) -> Value {
    let mut schema = either(json!({ "$schema": "http://json-schema.org/draft-07/schema#", "title": title }), file);
    for (name, shape) in definitions {
        if schema.to_string().contains(&format!("\"{DEFINITIONS}{name}\"")) {
            schema["definitions"][name] = shape.clone();
        }
    }
    settle(&mut schema, language);
    schema
}

fn settle(schema: &mut Value, language: Language) {
    match schema {
        Value::Array(items) => items.iter_mut().for_each(|item| settle(item, language)),
        Value::Object(keywords) => {
            keywords.values_mut().for_each(|inner| settle(inner, language));
            if let Some(Value::Array(types)) = keywords.get("type")
                && let [only] = &types[..]
            {
                keywords["type"] = only.clone();
            }
            if let Some(mut words) = keywords.shift_remove(WORDS) {
                keywords.shift_insert(
                    0,
                    "description".into(),
                    words[usize::from(language == Language::Spanish)].take(),
                );
            }
        }
        _ => {}
    }
}
