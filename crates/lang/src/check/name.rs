//! What a name, a member or an index refers to.

use super::{Body, Checked, OwnKind, Power};
use crate::builtin::{CELL_MEMBERS, Does, Signature, UNIT_MEMBERS};
use crate::ir::{Expr, ExprKind, Mention, Place, ValueRef};
use crate::syntax::{Name, Node, NodeKind};
use crate::{Builtin, Diagnostic, Member, Names, Shape, Span, Spatial, Text, Type, id_index, text};

type Resolved = Checked<(ExprKind, Type)>;

/// Each name, what it reads, and the kind of script that alone has it.
const BUILT_IN_NAMES: [(&str, Builtin, Type, Power, Option<OwnKind>); 10] = [
    ("source", Builtin::Source, Type::Unit, Power::Read, None),
    ("field", Builtin::Field, Type::Unit, Power::Read, None),
    ("time", Builtin::Time, Type::Number, Power::Read, None),
    ("ability", Builtin::CurrentAbility, Type::Ability, Power::Read, None),
    ("aim", Builtin::Board(Spatial::Aim), Type::Cell, Power::Read, None),
    ("here", Builtin::Board(Spatial::Here), Type::Cell, Power::Read, Some(OwnKind::Status)),
    ("caster", Builtin::Caster, Type::Unit, Power::Read, Some(OwnKind::Ability)),
    ("bearer", Builtin::Bearer, Type::Unit, Power::Formula, Some(OwnKind::Status)),
    ("this", Builtin::This, Type::Status, Power::Formula, Some(OwnKind::Status)),
    ("stacks", Builtin::OwnStacks, Type::Number, Power::Formula, Some(OwnKind::Status)),
];

pub(super) fn is_built_in(name: &str) -> bool {
    matches!(name, "source" | "field" | "bearer" | "none" | "option" | "event")
}

impl Body<'_, '_> {
    pub(super) fn name(&mut self, name: Name, hint: Option<Type>) -> Resolved {
        if let Some(found) = self.near_name(name)? {
            return Ok(found);
        }
        let word = name.text;
        let hinted = hint.and_then(|ty| Some((ty, self.words.constant(ty, word)?)));
        let meanings = match hinted {
            Some(meaning) => vec![meaning],
            None if word == "none" => vec![(Type::Unit, 0.0)],
            None => self.words.meanings(word),
        };
        match meanings[..] {
            [(ty, value)] => Ok(self.constant(ty, value)),
            [] => Err(self.unknown_name(name, hint)),
            _ => {
                let message = text!("`{word}` has several meanings", "`{word}` tiene varios significados");
                let help = text!("name its type, as in `status.{word}`", "indica su tipo, como en `status.{word}`");
                Err(Diagnostic::at(name.span, message).help(help))
            }
        }
    }

    fn constant(&mut self, ty: Type, value: f64) -> (ExprKind, Type) {
        self.mention_id(ty, value);
        (ExprKind::Constant(value), ty)
    }

    pub(super) fn mention_id(&mut self, ty: Type, value: f64) {
        self.uses.mentions.extend(Mention::of(ty, value));
    }

    /// A local, one of the script's own values or variables, or a built-in name.
    fn near_name(&mut self, name: Name) -> Checked<Option<(ExprKind, Type)>> {
        if let Some(found) = self.local(name.text) {
            return Ok(Some(found));
        }
        if let Some(own) = self.scope.own {
            if let Some((index, _, variable)) = own.variables.get_full(name.text) {
                if variable.per_target {
                    return Err(needs_index(name, "target"));
                }
                if variable.ty == Type::Unit {
                    self.needs(Power::Read, name.span)?;
                }
                self.uses.reads_own_variable = true;
                return Ok(Some((ExprKind::Read(Place::Own(index, None)), variable.ty)));
            }
            if let Some((index, _, shape)) = own.values.get_full(name.text) {
                return self.named_value(ValueRef::Own(index), *shape, name, None).map(Some);
            }
        }
        let Some((_, builtin, ty, power, _)) = self.built_in_names().find(|row| row.0 == name.text) else {
            return Ok(None);
        };
        self.needs(power, name.span)?;
        Ok(Some((ExprKind::Builtin(builtin, vec![]), ty)))
    }

    fn built_in_names(&self) -> impl Iterator<Item = (&'static str, Builtin, Type, Power, Option<OwnKind>)> + use<> {
        let kind = self.scope.own.map(|own| own.kind);
        BUILT_IN_NAMES.into_iter().filter(move |row| row.4.is_none() || row.4 == kind)
    }

    fn local(&mut self, name: &str) -> Option<(ExprKind, Type)> {
        let local = *self.visible.get(name)?.last()?;
        self.locals[local].is_read = true;
        for (outside, captures) in &mut self.queued {
            if local < *outside && !captures.contains(&local) {
                captures.push(local);
            }
        }
        Some((ExprKind::Read(Place::Local(local)), self.locals[local].ty))
    }

    /// Whether `word` is a local or one of the script's own names, which hide the ruleset's.
    pub(super) fn is_near(&self, word: &str) -> bool {
        self.visible.get(word).is_some_and(|locals| !locals.is_empty())
            || self.scope.own.is_some_and(|own| own.values.contains_key(word) || own.variables.contains_key(word))
    }

    pub(super) fn unknown_name(&self, name: Name, hint: Option<Type>) -> Diagnostic {
        let word = name.text;
        let what = text!("name", "el nombre");
        let owner = if self.scope.own.is_some_and(|own| own.kind == OwnKind::Status) { "bearer" } else { "source" };
        let owner = if self.is_near("unit") { "unit" } else { owner };
        if word == "self" || word == "target" && owner == "bearer" {
            return Diagnostic::unknown(name.span, &what, word, [])
                .help(text!("did you mean `{owner}`?", "¿quisiste decir `{owner}`?"));
        }
        if self.words.members.contains_key(word) {
            let help = text!("say whose, as in `{owner}.{word}`", "indica de quién, como en `{owner}.{word}`");
            return Diagnostic::unknown(name.span, &what, word, []).help(help);
        }
        let own = self.scope.own.into_iter().flat_map(|own| own.values.keys().chain(own.variables.keys()));
        let locals = self.visible.iter().filter(|(_, locals)| !locals.is_empty()).map(|(name, _)| name);
        let near = locals.chain(own).chain(self.words.rules.keys()).chain(self.words.tables.keys());
        let ids = self.words.id_types().filter(|ty| hint.is_none_or(|hint| hint == *ty));
        let known = near.map(String::as_str).chain(ids.flat_map(|ty| self.words.constants(ty)));
        let groups = super::select::GROUPS.into_iter().filter(|_| hint.is_none());
        Diagnostic::unknown(name.span, &what, word, known.chain(self.built_in_names().map(|row| row.0)).chain(groups))
    }

    pub(super) fn member(&mut self, of: &Node, name: Name) -> Resolved {
        self.member_at(of, name, None)
    }

    fn member_at(&mut self, of: &Node, name: Name, item: Option<&Node>) -> Resolved {
        if let NodeKind::Name(group) = of.kind
            && let Some(found) = self.qualified(group, name, item)?
        {
            return Ok(found);
        }
        if let NodeKind::Index(table, keys) = &of.kind
            && self.table_named(table).is_some_and(|table| !self.words.tables[table].columns.is_empty())
        {
            return self.index(table, keys, Some(name));
        }
        let of = self.value(of, None)?;
        let shared = match of.ty {
            Type::Unit => return self.unit_member(of, name, item),
            Type::Cell if item.is_none() => return self.cell_member(of, name),
            Type::Ability => &self.words.ability_values,
            Type::Status => &self.words.status_values,
            _ => return self.fit(of, Type::Unit).and(Err(not_a_list(name.span))),
        };
        let all = if of.ty == Type::Ability { &self.words.values_by_ability } else { &self.words.values_by_status };
        let own = if let ExprKind::Constant(id) = of.kind { id_index(id).and_then(|it| all.get(it)) } else { None };
        let (_, shape) = match own {
            Some(own) if !shared.contains_key(name.text) => find(own, name, &text!("value", "el valor"))?,
            _ => find(shared, name, &text!("shared value (see `[defaults]`)", "el valor común (mira `[defaults]`)"))?,
        };
        self.needs(Power::Read, name.span)?;
        self.named_value(ValueRef::Shared(Box::new(of), name.text.into()), *shape, name, item)
    }

    /// `event.amount`, `option.limit`, `stage.damage` or `element.fire`.
    fn qualified(&mut self, group: Name, name: Name, item: Option<&Node>) -> Checked<Option<(ExprKind, Type)>> {
        let words = self.words;
        let prefix = format!("{}.", group.text);
        let found = if let Some(found) = self.local(&format!("{prefix}{}", name.text)) {
            found
        } else if self.is_near(group.text) {
            return Ok(None);
        } else if self.scope.takes.iter().any(|(taken, _)| taken.starts_with(&prefix)) {
            let known = self.scope.takes.iter().filter_map(|(taken, _)| taken.strip_prefix(&prefix));
            return Err(Diagnostic::unknown(name.span, &text!("value", "el valor"), name.text, known));
        } else if group.text == "option" {
            let (index, ty) = find(&words.options, name, &text!("option", "la opción"))?;
            (ExprKind::Value(ValueRef::Option(index), None), *ty)
        } else if let Some((rule, _, values)) = words.rules.get_full(group.text) {
            let (index, shape) = find(values, name, &text!("value", "el valor"))?;
            self.uses.mentions.insert(Mention::Rule(rule));
            return self.named_value(ValueRef::Rule(rule, index), *shape, name, item).map(Some);
        } else {
            let is_shared = group.text == "ability" && words.ability_values.contains_key(name.text);
            let Some(ty) = words.type_named(group.text).filter(|ty| *ty != Type::Unit && !is_shared) else {
                return Ok(None);
            };
            match words.constant(ty, name.text) {
                Some(value) => self.constant(ty, value),
                None if ty == Type::Ability => return Ok(None),
                None => {
                    return Err(Diagnostic::unknown(
                        name.span,
                        &text!("name", "el nombre"),
                        name.text,
                        words.constants(ty),
                    ));
                }
            }
        };
        if item.is_some() { Err(not_a_list(name.span)) } else { Ok(Some(found)) }
    }

    fn built_in_member(&mut self, of: Expr, row: &Signature, span: Span) -> Resolved {
        if row.does == Does::Reads {
            self.needs(Power::Read, span)?;
        }
        self.uses.reads_choice |= row.builtin == Builtin::Choice;
        Ok((ExprKind::Builtin(row.builtin, vec![of]), row.gives))
    }

    fn cell_member(&mut self, cell: Expr, name: Name) -> Resolved {
        let Some(row) = CELL_MEMBERS.iter().find(|row| row.name == name.text) else {
            let what = text!("part of a cell", "el dato de casilla");
            return Err(Diagnostic::unknown(name.span, &what, name.text, CELL_MEMBERS.iter().map(|row| row.name)));
        };
        self.built_in_member(cell, row, name.span)
    }

    fn unit_member(&mut self, unit: Expr, name: Name, item: Option<&Node>) -> Resolved {
        if let Some(row) = UNIT_MEMBERS.iter().find(|row| row.name == name.text) {
            return if item.is_some() {
                Err(not_a_list(name.span))
            } else {
                self.built_in_member(unit, row, name.span)
            };
        }
        let Some(&(member, ty)) = self.words.members.get(name.text) else {
            let known = self.words.members.keys().map(String::as_str).chain(UNIT_MEMBERS.iter().map(|row| row.name));
            let what = text!("stat, pool, variable or clock", "el atributo, reserva, variable o reloj");
            return Err(Diagnostic::unknown(name.span, &what, name.text, known));
        };
        match member {
            Member::Stat(stat) => drop(self.uses.mentions.insert(Mention::Stat(stat))),
            _ => self.needs(Power::Read, name.span)?,
        }
        if let Member::Count(clock) | Member::Progress(clock) = member {
            self.uses.mentions.insert(Mention::Count(clock));
            self.owns_clock(&unit, clock)?;
        }
        let place = match (member, item) {
            (Member::PerTarget(variable), Some(target)) => {
                Place::Pair { unit: Box::new(unit), variable, target: self.boxed(target, Type::Unit)? }
            }
            (Member::PerTarget(_), None) => return Err(needs_index(name, "target")),
            (_, Some(_)) => return Err(not_a_list(name.span)),
            (_, None) => Place::Member(Box::new(unit), member),
        };
        Ok((ExprKind::Read(place), ty))
    }

    pub(super) fn owns_clock(&self, unit: &Expr, clock: usize) -> Checked<()> {
        let is_field = matches!(unit.kind, ExprKind::Builtin(Builtin::Field, _));
        let Some((name, shape)) = self.words.clocks.get_index(clock) else { return Ok(()) };
        let message = match (shape.on_field, is_field) {
            (true, false) => text!("the clock `{name}` belongs to `field`", "el reloj `{name}` pertenece a `field`"),
            (false, true) => {
                text!("the clock `{name}` belongs to each unit", "el reloj `{name}` pertenece a cada unidad")
            }
            _ => return Ok(()),
        };
        Err(Diagnostic::at(unit.span, message))
    }

    fn named_value(&mut self, value: ValueRef, shape: Shape, name: Name, item: Option<&Node>) -> Resolved {
        let item = match (shape.list, item) {
            (true, Some(item)) => Some(self.boxed(item, Type::Number)?),
            (true, None) => return Err(needs_index(name, "1")),
            (false, Some(_)) => return Err(not_a_list(name.span)),
            (false, None) => None,
        };
        Ok((ExprKind::Value(value, item), shape.ty))
    }

    fn table_named(&self, node: &Node) -> Option<usize> {
        match node.kind {
            NodeKind::Name(name) if !self.is_near(name.text) => self.words.tables.get_index_of(name.text),
            _ => None,
        }
    }

    pub(super) fn index(&mut self, of: &Node, keys: &[Node], column: Option<Name>) -> Resolved {
        if let Some(table) = self.table_named(of) {
            return self.lookup(table, keys, column, of.span);
        }
        let [key] = keys else { return Err(not_a_list(of.span)) };
        let name = match &of.kind {
            NodeKind::Member(of, name) => return self.member_at(of, *name, Some(key)),
            NodeKind::Name(name) => *name,
            _ => return Err(not_a_list(of.span)),
        };
        let own = self.scope.own;
        if let Some((index, _, shape)) = own.and_then(|own| own.values.get_full(name.text)) {
            return self.named_value(ValueRef::Own(index), *shape, name, Some(key));
        }
        match own.and_then(|own| own.variables.get_full(name.text)) {
            Some((index, _, variable)) if variable.per_target => {
                Ok((ExprKind::Read(Place::Own(index, Some(self.boxed(key, Type::Unit)?))), variable.ty))
            }
            _ => self.name(name, None).and(Err(not_a_list(name.span))),
        }
    }

    fn lookup(&mut self, table: usize, nodes: &[Node], column: Option<Name>, span: Span) -> Resolved {
        let shape = &self.words.tables[table];
        let count = shape.keys.len();
        if nodes.len() != count {
            return Err(Diagnostic::at(
                span,
                text!("this table takes {count} key(s)", "esta tabla toma {count} clave(s)"),
            ));
        }
        let mut keys =
            nodes.iter().zip(&shape.keys).map(|(node, ty)| self.typed(node, *ty)).collect::<Checked<Vec<_>>>()?;
        let columns = || shape.columns.iter().map(String::as_str);
        match (column, columns().next()) {
            (Some(name), _) => {
                let unknown = || Diagnostic::unknown(name.span, &text!("column", "la columna"), name.text, columns());
                let index = shape.columns.get_index_of(name.text).ok_or_else(unknown)?;
                keys.push(Expr { kind: ExprKind::Constant(crate::id_value(index)), ty: Type::Number, span });
            }
            (None, Some(first)) => {
                let message =
                    text!("name a column, as in `[...].{first}`", "indica una columna, como en `[...].{first}`");
                return Err(Diagnostic::at(span, message));
            }
            (None, None) => {}
        }
        self.uses.mentions.insert(Mention::Table(table));
        Ok((ExprKind::Lookup { table, keys }, shape.gives))
    }
}

impl Mention {
    /// The status or ability that a value stands for, if any.
    pub fn of(ty: Type, value: f64) -> Option<Self> {
        match ty {
            Type::Status => id_index(value).map(Self::Status),
            Type::Ability => id_index(value).map(Self::Ability),
            _ => None,
        }
    }
}

pub(super) fn find<'t, T>(names: &'t Names<T>, name: Name, what: &Text) -> Checked<(usize, &'t T)> {
    let unknown = || Diagnostic::unknown(name.span, what, name.text, names.keys().map(String::as_str));
    names.get_full(name.text).map(|(index, _, found)| (index, found)).ok_or_else(unknown)
}

fn needs_index(Name { text: name, span }: Name, example: &str) -> Diagnostic {
    let message = text!(
        "`{name}` needs an index, as in `{name}[{example}]`",
        "`{name}` necesita un índice, como en `{name}[{example}]`"
    );
    Diagnostic::at(span, message)
}

fn not_a_list(span: Span) -> Diagnostic {
    Diagnostic::at(
        span,
        text!("this is not a table or a list with one index", "esto no es una tabla ni una lista de un índice"),
    )
}
