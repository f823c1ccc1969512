//! Changing one value of a scenario by its path, as `--set` and a `[set]` table do.

use crate::sheet::{holder, item, settable_stat, setting_value, stat_value};
use crate::tree::{Node, Value as Toml};
use crate::{About, Error, Holder, Kind, Loaded, Placed, Scenario, Setting, Slot, find, fold};
use liza_lang::{Diagnostic, Span, Text, text};

impl Scenario {
    /// Applies `PATH=VALUE`. On an error the scenario is as it was.
    pub fn set(&mut self, assignment: &str) -> Result<(), Error> {
        let Some((path, value)) = assignment.split_once('=') else {
            let message = text!("`{assignment}` is not PATH=VALUE", "`{assignment}` no tiene la forma RUTA=VALOR");
            return Err(Diagnostic::nowhere(message).help(forms()).into());
        };
        if let Some(stat) = self.stat_at(path) {
            check_not_relative(stat, value.trim()).map_err(|error| within(assignment, error))?;
        }
        let mut changed = self.clone();
        let span = Span::default();
        let result =
            typed_value(value.trim()).and_then(|value| changed.set_path(path.trim(), &Node { value, span, key: span }));
        result.map_err(|error| within(assignment, error))?;
        if changed.units().zip(self.units()).any(|((_, new), (_, old))| new.preset != old.preset) {
            changed.retitle();
        }
        *self = changed;
        Ok(())
    }

    /// As [`Scenario::set`], for what a person typed: a stat such as `468.000` is refused.
    pub fn set_typed(&mut self, assignment: &str) -> Result<(), Error> {
        let (path, value) = assignment.split_once('=').unwrap_or_default();
        if let Some(stat) = self.stat_at(path) {
            crate::grouping::check_typed(stat, value.trim()).map_err(|error| within(assignment, error))?;
        }
        self.set(assignment)
    }

    fn stat_at(&self, path: &str) -> Option<&Setting> {
        let path = path.trim().to_lowercase();
        let (["unit", _, name] | ["unit", _, "stats", name]) = path.split('.').collect::<Vec<_>>()[..] else {
            return None;
        };
        Some(&self.rules.stats[self.rules.find(Kind::Stat, name, None).ok()?].setting)
    }

    /// A duel's title tends to name who fights, so it cannot outlast a change of preset.
    pub fn retitle(&mut self) {
        if let [one, other] = &self.sides[..]
            && let ([one], [other]) = (&one.units[..], &other.units[..])
        {
            let [one, other] = [one, other].map(|unit| match unit.preset {
                Some(preset) if unit.name.is_none() => self.rules.presets[preset].about.name.clone(),
                _ => unit.display_name(&self.rules),
            });
            self.name = text!("{one} against {other}", "{one} contra {other}", one = one, other = other);
            self.description = None;
        }
    }

    /// Applies a table of paths, whose keys may be quoted whole or nested.
    pub(crate) fn set_all(&mut self, prefix: &str, paths: &Node) -> Loaded<()> {
        for (key, node) in paths.table()? {
            let path = format!("{prefix}{key}");
            if node.is_table() { self.set_all(&format!("{path}."), node)? } else { self.set_path(&path, node)? }
        }
        Ok(())
    }

    fn set_path(&mut self, path: &str, node: &Node) -> Loaded<()> {
        let (rules, at) = (self.rules.clone(), Some(node.key));
        let parts: Vec<&str> = path.split('.').collect();
        match (parts[0].to_lowercase().as_str(), &parts[1..]) {
            ("option", [name]) => {
                let option = rules.find(Kind::Option, name, at)?;
                self.options[option] = setting_value(&rules.options[option], node, &rules)?;
                Ok(())
            }
            ("side", [name, key]) if key.eq_ignore_ascii_case("lineup") => self.set_lineup(name, node),
            ("unit", [id, rest @ ..]) if !rest.is_empty() => self.set_on_unit(id, rest, node),
            ("ability", [id, name, rest @ ..]) => {
                self.tweak(Holder::Ability(rules.find(Kind::Ability, id, at)?), name, rest, node)
            }
            ("status", [id, name, rest @ ..]) => {
                self.tweak(Holder::Status(rules.find(Kind::Status, id, at)?), name, rest, node)
            }
            ("equipment", [id, name, rest @ ..]) => {
                self.tweak(Holder::Status(rules.find(Kind::Equipment, id, at)?), name, rest, node)
            }
            ("rule", [id, name, rest @ ..]) => {
                self.tweak(Holder::Rule(rules.find(Kind::Rule, id, at)?), name, rest, node)
            }
            (kind, _) => {
                let kinds = ["unit", "side", "option", "ability", "status", "equipment", "rule"];
                let misspelt = !kinds.contains(&kind) && liza_lang::nearest(kind, kinds).is_some();
                Err(if misspelt { bad_path(node).suggest(kind, kinds) } else { bad_path(node) })
            }
        }
    }

    /// Replaces all the units of the side with this name, or this place from 1.
    fn set_lineup(&mut self, name: &str, node: &Node) -> Loaded<()> {
        let about = |(place, side): (usize, &crate::Side)| About {
            id: side.name.clone(),
            name: Text::same(place.to_string()),
            ..About::default()
        };
        let known: Vec<About> = (1..).zip(&self.sides).map(about).collect();
        let side = find(known.iter().enumerate(), name, &text!("side", "el bando"), Some(node.key))?;
        let lineup = self.rules.find(Kind::Lineup, node.string()?, Some(node.span))?;
        self.sides[side].units.clear();
        let About { name, description, .. } = &self.rules.lineups[lineup].about;
        (self.name, self.description) = (name.clone(), description.clone());
        self.enlist(side, lineup)
    }

    fn tweak(&mut self, holder: Holder, name: &str, rest: &[&str], node: &Node) -> Loaded<()> {
        let values = &self.rules.card(holder).values;
        let unknown =
            || Diagnostic::unknown(node.key, &text!("value", "el valor"), name, values.keys().map(String::as_str));
        let index = values.keys().position(|known| fold(known) == fold(name)).ok_or_else(unknown)?;
        let mut value = self.value(holder, index).clone();
        match (value.shape.list, rest) {
            (false, []) => value.items = vec![item(node, value.shape.ty, &self.rules)?],
            (true, []) if matches!(node.value, Toml::List(_)) => {
                value.items = node.items().iter().map(Node::number).collect::<Loaded<_>>()?
            }
            (true, []) => value.items.fill(node.number()?),
            (true, [number]) => {
                let index = position(number, value.items.len(), node)?;
                value.items[index] = node.number()?;
            }
            _ => return Err(bad_path(node)),
        }
        self.tweaks.insert((holder, index), value);
        Ok(())
    }

    fn set_on_unit(&mut self, id: &str, path: &[&str], node: &Node) -> Loaded<()> {
        let rules = &*self.rules.clone();
        let about = |(_, unit): (_, &crate::Unit)| About {
            id: unit.id.clone(),
            name: unit.display_name(rules),
            ..About::default()
        };
        let known: Vec<About> = self.units().filter(|(_, unit)| unit.summoner.is_none()).map(about).collect();
        let index = find(known.iter().enumerate(), id, &text!("unit", "la unidad"), Some(node.key))?;
        let Some(unit) = self.sides.iter_mut().flat_map(|side| &mut side.units).nth(index) else { return Ok(()) };
        let names_group = |name: &str, rest: &[&str]| {
            let has = |kind| rules.find(kind, name, None).is_ok();
            has(Kind::Slots) && !(rest.is_empty() && has(Kind::Stat))
        };
        match (path[0].to_lowercase().as_str(), &path[1..]) {
            ("preset", []) => {
                let preset = rules.find(Kind::Preset, node.string()?, Some(node.span))?;
                // The id stays, for later paths, but a unit that went by its preset's name takes the new one's.
                if unit.preset.is_some_and(|old| rules.presets[old].about.name == unit.display_name(rules)) {
                    unit.name = Some(rules.presets[preset].about.name.clone());
                }
                unit.preset = Some(preset);
            }
            ("policy", []) => unit.sheet.policy = Some(rules.find(Kind::Policy, node.string()?, Some(node.span))?),
            ("at", []) => unit.at = Some(Placed::read(node)?),
            ("abilities", rest) => {
                unit.sheet.abilities = Some(with_slot(unit.abilities(rules), Kind::Ability, rest, node, rules)?)
            }
            ("equip", rest) => {
                unit.sheet.equip = Some(with_slot(unit.equipment(rules), Kind::Equipment, rest, node, rules)?)
            }
            (name, rest) if names_group(name, rest) => {
                let group = rules.find(Kind::Slots, name, None)?;
                if rules.slots[group].holds_abilities {
                    unit.sheet.abilities = Some(with_group(unit.abilities(rules), group, rest, node, rules)?);
                } else {
                    unit.sheet.equip = Some(with_group(unit.equipment(rules), group, rest, node, rules)?);
                }
            }
            (_, []) | ("stats", [_]) => {
                let stat = settable_stat(path[path.len() - 1], Some(node.key), rules)?;
                unit.sheet.stats.insert(stat, stat_value(stat, node, rules)?);
            }
            (other, _) => {
                return Err(Diagnostic::unknown(
                    node.key,
                    &text!("list of slots", "la lista de huecos"),
                    other,
                    ["abilities", "equip"].into_iter().chain(rules.slots.iter().map(|group| group.about.id.as_str())),
                ));
            }
        }
        Ok(())
    }
}

/// A loadout with the whole list, one slot or one slot's value changed. `none` empties.
fn with_slot(slots: &[Slot], kind: Kind, path: &[&str], node: &Node, rules: &crate::Rules) -> Loaded<Vec<Slot>> {
    // What `--set` typed stands in no file.
    let read = |item: &Node| {
        Slot::read(item, kind, rules)
            .map(|slot| Slot { span: slot.span.filter(|span| *span != Span::default()), ..slot })
    };
    let empties = matches!(node.string(), Ok("none" | ""));
    let mut slots = slots.to_vec();
    match path {
        [] if empties => slots.clear(),
        [] => slots = node.items().iter().map(read).collect::<Loaded<_>>()?,
        [number] if empties => drop(slots.remove(position(number, slots.len(), node)?)),
        [number] => {
            let mut new = read(node)?;
            let index = position(number, slots.len() + 1, node)?;
            let group = |slot: &Slot| rules.card(holder(kind, slot.holds)).slot;
            if let Some(old) = slots.get(index).filter(|old| group(old) == group(&new)) {
                new.values = old.values.clone();
            }
            slots.splice(index..slots.len().min(index + 1), [new]);
        }
        [number, name] => {
            let index = position(number, slots.len(), node)?;
            slots[index].set(name, node, kind, rules)?;
            slots[index].span = Some(node.span).filter(|span| *span != Span::default());
        }
        _ => return Err(bad_path(node)),
    }
    Ok(slots)
}

/// As [`with_slot`], counting only the slots of one group. The others keep their places.
fn with_group(slots: &[Slot], group: usize, path: &[&str], node: &Node, rules: &crate::Rules) -> Loaded<Vec<Slot>> {
    let kind = if rules.slots[group].holds_abilities { Kind::Ability } else { Kind::Equipment };
    let card = |slot: &Slot| rules.card(holder(kind, slot.holds));
    let is_inside = |slot: &&Slot| card(slot).slot == Some(group);
    let inside = with_slot(&slots.iter().filter(is_inside).cloned().collect::<Vec<_>>(), kind, path, node, rules)?;
    if let Some(stray) = inside.iter().find(|slot| !is_inside(slot)) {
        let (name, group) = (&card(stray).about.name, &rules.slots[group].about.name);
        let message = text!("{name} does not go in {group}", "{name} no va en {group}", name = name, group = group);
        return Err(Diagnostic::at(node.span, message));
    }
    let mut inside = inside.into_iter();
    let mut all: Vec<Slot> =
        slots.iter().filter_map(|slot| if is_inside(&slot) { inside.next() } else { Some(slot.clone()) }).collect();
    all.extend(inside);
    Ok(all)
}

/// `+10%` reads as a tenth more, and would set the stat to 0.1.
fn check_not_relative(stat: &Setting, typed: &str) -> Loaded<()> {
    if stat.percent || !typed.starts_with(['+', '-']) || !typed.ends_with('%') {
        return Ok(());
    }
    let message = text!(
        "`{typed}` is ambiguous: a value replaces the stat, and is never a share of it",
        "`{typed}` es ambiguo: un valor sustituye a la estadística, y nunca es una parte de ella"
    );
    Err(Diagnostic::nowhere(message).help(text!("write the new value itself", "escribe el nuevo valor")))
}

fn within(assignment: &str, error: Diagnostic) -> Error {
    let message = text!("in `{assignment}`: {cause}", "en `{assignment}`: {cause}", cause = error.message);
    Error::from(Diagnostic { message, ..error })
}

fn position(number: &str, count: usize, node: &Node) -> Loaded<usize> {
    let message =
        || text!("`{number}` is not a position from 1 to {count}", "`{number}` no es una posición entre 1 y {count}");
    number
        .parse()
        .ok()
        .filter(|number| (1..=count).contains(number))
        .map(|number| number - 1)
        .ok_or_else(|| Diagnostic::at(node.key, message()))
}

/// A value as typed on a command line: a number, `15%`, a boolean, a name, or a list in brackets.
fn typed_value(typed: &str) -> Loaded<Toml> {
    if let Some(items) =
        typed.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).filter(|items| !items.contains('['))
    {
        let node = |value| Node { value, span: Span::default(), key: Span::default() };
        let items = items.split(',').map(str::trim).filter(|item| !item.is_empty());
        return items.map(|item| typed_value(item).map(node)).collect::<Loaded<_>>().map(Toml::List);
    }
    let (digits, scale) = typed.strip_suffix('%').map_or((typed, 1.0), |digits| (digits.trim(), 100.0));
    match (digits.parse::<f64>(), typed.to_lowercase().parse()) {
        (Ok(number), _) if number.is_finite() => Ok(Toml::Number(number / scale)),
        (Ok(_), _) => Err(Diagnostic::nowhere(text!("a number must be finite", "un número debe ser finito"))),
        (_, Ok(truth)) => Ok(Toml::Bool(truth)),
        _ if digits.contains(',') && digits.replace([',', '.'], "").parse::<f64>().is_ok() => {
            Err(Diagnostic::nowhere(text!(
                "`{typed}` is ambiguous: write decimals with a point, and thousands without a separator",
                "`{typed}` es ambiguo: escribe los decimales con punto y los miles sin separador"
            )))
        }
        _ => Ok(Toml::String(typed.trim_matches(['"', '\'']).into(), Span::default())),
    }
}

fn bad_path(node: &Node) -> Diagnostic {
    Diagnostic::at(node.key, text!("this path names no value", "esta ruta no nombra ningún valor")).help(forms())
}

fn forms() -> Text {
    let forms = "unit.<id>.<stat>, unit.<id>.abilities.1, unit.<id>.equip.1, option.<name>, ability.<id>.<value>";
    text!("paths look like {forms}", "las rutas son como {forms}")
}
