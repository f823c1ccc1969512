//! Calls: routines, built-ins, rolls and hooks.

use super::name::find;
use super::{Body, Checked, OwnKind, Power};
use crate::builtin::{Does, FUNCTIONS, SPECIAL_FORMS, Signature, Takes};
use crate::ir::{Aggregate, Expr, ExprKind, Group, Order, Place, RollKind, Selector, Uses};
use crate::syntax::{Argument, Name, Node, NodeKind};
use crate::{Builtin, Diagnostic, EngineHook, Names, Parameter, Span, Type, VariableShape, id_index, text};
use std::collections::BTreeSet;

type Resolved = Checked<(ExprKind, Type)>;

impl Body<'_, '_> {
    pub(super) fn call(&mut self, name: Name, arguments: &[Argument], span: Span) -> Resolved {
        match name.text {
            "chance" => self.roll(RollKind::Chance, arguments, span),
            "roll" => self.roll(RollKind::Whole, arguments, span),
            "dice" => self.dice(arguments, span),
            "uniform" => self.roll(RollKind::Uniform, arguments, span),
            "one_of" => self.roll(RollKind::Weighted, arguments, span),
            "pick" => self.over(None, arguments, span),
            "count" => self.over(Some(Aggregate::Count), arguments, span),
            "any" => self.over(Some(Aggregate::Any), arguments, span),
            "sum" => self.over(Some(Aggregate::Sum), arguments, span),
            "min" if arguments.len() == 1 => self.over(Some(Aggregate::Min), arguments, span),
            "max" if arguments.len() == 1 => self.over(Some(Aggregate::Max), arguments, span),
            "apply" => Ok((self.apply(arguments, span)?, Type::Nothing)),
            "cast" => Ok((self.cast(arguments, span)?, Type::Nothing)),
            "cells" => Err(write_as("c in cells(target, 1)", span)),
            word if Builtin::takes_name(word) => self.builtin(word, arguments, span),
            _ => self.routine(name, arguments, span),
        }
    }

    fn routine(&mut self, name: Name, arguments: &[Argument], span: Span) -> Resolved {
        let Some(index) = self.checker.routine_index(name.text) else {
            let built_in = FUNCTIONS.iter().map(|row| row.name).chain(SPECIAL_FORMS.iter().copied());
            let known = self.checker.routine_names().chain(built_in);
            let error = Diagnostic::unknown(name.span, &text!("function", "la función"), name.text, known);
            return Err(match name.text {
                "random" | "rand" | "randint" => error.help(text!(
                    "roll with `roll(name, 1, 6)`, `uniform(name, 0, 1)` or `chance(name, 0.25)`",
                    "tira con `roll(nombre, 1, 6)`, `uniform(nombre, 0, 1)` o `chance(nombre, 0.25)`"
                )),
                _ => error,
            });
        };
        let routine = self.checker.routine(index, span)?;
        let uses = Uses { mentions: BTreeSet::new(), ..routine.script.uses };
        let (takes, gives) = (routine.takes.clone(), routine.gives);
        for (is_needed, power) in [(uses.acts, Power::Act), (uses.rolls, Power::Roll), (uses.reads_fight, Power::Read)]
        {
            if is_needed {
                self.needs(power, name.span)?;
            }
        }
        self.uses.reads_choice |= uses.reads_choice;
        self.uses.walks_abilities |= uses.walks_abilities;
        self.mention_all_of(index, span)?;
        Ok((ExprKind::Call(index, self.bind(&takes, arguments, span)?), gives))
    }

    /// Puts arguments in the order of the parameters, with defaults for those left out.
    fn bind(&mut self, takes: &[Parameter], arguments: &[Argument], span: Span) -> Checked<Vec<Expr>> {
        let names = || takes.iter().map(|parameter| parameter.name.as_str());
        let usage = || {
            let list = names().collect::<Vec<_>>().join(", ");
            text!("it takes ({list})", "toma ({list})")
        };
        let mut bound: Vec<Option<Expr>> = vec![None; takes.len()];
        for (position, Argument { label, value }) in arguments.iter().enumerate() {
            let unknown =
                |label: Name| Diagnostic::unknown(label.span, &text!("argument", "el argumento"), label.text, names());
            let index = label.map_or(Ok(position), |label| {
                names().position(|name| name == label.text).ok_or_else(|| unknown(label))
            })?;
            if bound.get(index).is_none_or(Option::is_some) {
                let message =
                    text!("this argument is one too many, or repeated", "este argumento sobra o está repetido");
                return Err(Diagnostic::at(value.span, message).help(usage()));
            }
            bound[index] = Some(self.typed(value, takes[index].ty)?);
        }
        let fill = |(given, Parameter { name, ty, default }): (Option<Expr>, &Parameter)| match (given, default) {
            (Some(given), _) => Ok(given),
            (None, Some(default)) => {
                self.mention_id(*ty, *default);
                Ok(Expr { kind: ExprKind::Constant(*default), ty: *ty, span })
            }
            (None, None) => Err(Diagnostic::at(span, text!("`{name}` is missing", "falta `{name}`")).help(usage())),
        };
        bound.into_iter().zip(takes).map(fill).collect()
    }

    pub(super) fn raise(&mut self, name: Name, arguments: &[Argument], span: Span) -> Checked<ExprKind> {
        self.needs(Power::Act, span)?;
        let (hook, takes) = find(&self.words.hooks, name, &text!("hook", "el gancho"))?;
        if hook < EngineHook::COUNT {
            let message = text!("only the engine raises this hook", "solo el motor lanza este gancho");
            return Err(Diagnostic::at(name.span, message));
        }
        let mut bound = self.bind(takes, arguments, span)?;
        for argument in &mut bound[1..] {
            match argument.kind {
                ExprKind::Read(Place::Local(local)) if self.can_assign(local) => self.locals[local].is_assigned = true,
                // As a block it is passed by value.
                ExprKind::Read(Place::Local(_)) => argument.kind = ExprKind::Block(vec![argument.clone()]),
                _ => {}
            }
        }
        Ok(ExprKind::Raise(hook, bound))
    }

    fn builtin(&mut self, word: &str, arguments: &[Argument], span: Span) -> Resolved {
        let arguments = unlabelled(arguments)?;
        let named = || FUNCTIONS.iter().filter(|row| row.name == word);
        let mut rows: Vec<&Signature> = named().filter(|row| row.takes.len() == arguments.len()).collect();
        if rows.is_empty() {
            let mut counts: Vec<String> = named().map(|row| row.takes.len().to_string()).collect();
            counts.dedup();
            let counts = counts.join(" / ");
            return Err(Diagnostic::at(
                span,
                text!("`{word}` takes {counts} argument(s)", "`{word}` toma {counts} argumento(s)"),
            ));
        }
        let mut checked = Vec::new();
        for (position, node) in arguments.into_iter().enumerate() {
            let Takes::Value(first) = rows[0].takes[position] else {
                checked.push(self.declared_name(rows[0].takes[position], node)?);
                continue;
            };
            let names_it = |row: &&&Signature| match (row.takes[position], &node.kind) {
                (Takes::Value(ty), NodeKind::Name(name)) => self.words.constant(ty, name.text).is_some(),
                _ => false,
            };
            let hint = match rows.iter().find(names_it).map(|row| row.takes[position]) {
                Some(Takes::Value(ty)) => ty,
                _ => first,
            };
            let expr = self.expression(node, Some(hint))?;
            let ty = if rows.iter().any(|row| row.takes[position] == Takes::Value(expr.ty)) { expr.ty } else { first };
            rows.retain(|row| row.takes[position] == Takes::Value(ty));
            checked.push(self.fit(expr, ty)?);
        }
        let row = rows[0];
        self.allow(row, &checked, span)?;
        Ok((ExprKind::Builtin(row.builtin, checked), row.gives))
    }

    fn allow(&mut self, row: &Signature, arguments: &[Expr], span: Span) -> Checked<()> {
        let word = row.name;
        if row.builtin == Builtin::RemoveThis && self.scope.own.is_none_or(|own| own.kind != OwnKind::Status) {
            let message = text!(
                "outside a status, write `remove(unit, status)`",
                "fuera de un estado, escribe `remove(unidad, estado)`"
            );
            return Err(Diagnostic::at(span, message));
        }
        if let (Builtin::Step, [unit, Expr { kind: ExprKind::Constant(clock), .. }]) = (row.builtin, arguments) {
            self.owns_clock(unit, *clock as usize)?;
        }
        match row.does {
            Does::Computes => Ok(()),
            Does::Reads => self.needs(Power::Read, span),
            Does::Acts => self.needs(Power::Act, span),
            Does::Inspects if self.scope.is_test => Ok(()),
            Does::Inspects => Err(Diagnostic::at(
                span,
                text!("only a test can call `{word}`", "solo una prueba puede llamar a `{word}`"),
            )),
        }
    }

    /// The position of a clock, tally, ending or area, as a constant.
    fn declared_name(&self, takes: Takes, node: &Node) -> Checked<Expr> {
        let words = self.words;
        let (what, known): (_, Vec<(usize, &String)>) = match takes {
            Takes::Tally => (text!("tally", "el recuento"), words.tallies.iter().enumerate().collect()),
            Takes::Area => (text!("area", "el área"), words.areas.iter().enumerate().collect()),
            Takes::Ending => (text!("ending", "el final"), words.endings.iter().enumerate().collect()),
            _ => {
                let counters = words.clocks.keys().enumerate().filter(|(index, _)| words.clocks[*index].is_counter);
                (text!("counter clock", "el reloj contador"), counters.collect())
            }
        };
        let name = bare_name(node)?;
        match known.iter().find(|(_, known)| *known == name) {
            Some((index, _)) => Ok(Expr { kind: ExprKind::Constant(*index as f64), ty: Type::Number, span: node.span }),
            None => Err(Diagnostic::unknown(node.span, &what, name, known.iter().map(|(_, name)| name.as_str()))),
        }
    }

    fn roll(&mut self, kind: RollKind, arguments: &[Argument], span: Span) -> Resolved {
        self.needs(Power::Roll, span)?;
        let (counts, example, gives) = match kind {
            RollKind::Chance => (1..=1, "chance(name, 0.25)", Type::Bool),
            RollKind::Whole => (2..=2, "roll(name, 1, 20)", Type::Number),
            RollKind::Uniform => (2..=2, "uniform(name, 0.85, 1)", Type::Number),
            RollKind::Weighted => (2..=64, "one_of(name, 50, 35, 15)", Type::Number),
        };
        let arguments = unlabelled(arguments)?;
        let Some((name, odds)) = arguments.split_first().filter(|(_, odds)| counts.contains(&odds.len())) else {
            let message = text!(
                "a roll takes a name and its odds: `{example}`",
                "una tirada toma un nombre y sus valores: `{example}`"
            );
            return Err(Diagnostic::at(span, message));
        };
        let name = bare_name(name)?.into();
        let odds: Vec<Expr> = odds.iter().map(|node| self.typed(node, Type::Number)).collect::<Checked<_>>()?;
        if let (RollKind::Chance, &ExprKind::Constant(chance)) = (kind, &odds[0].kind)
            && chance > 1.0
        {
            let message = text!("a chance is at most 1, not {chance}", "una probabilidad es como mucho 1, no {chance}");
            let error = Diagnostic::at(odds[0].span, message);
            return Err(if chance <= 100.0 { error.suggest_share(chance) } else { error });
        }
        Ok((ExprKind::Roll { kind, name, odds }, gives))
    }

    /// `dice(name, count, sides)` is a sum of rolls, so that a replay shows each die and a test can force it.
    fn dice(&mut self, arguments: &[Argument], span: Span) -> Resolved {
        self.needs(Power::Roll, span)?;
        let [name, count, sides] = unlabelled(arguments)?[..] else { return Err(write_as("dice(name, 2, 6)", span)) };
        let name = bare_name(name)?.into();
        let (count, sides) = (self.typed(count, Type::Number)?, self.boxed(sides, Type::Number)?);
        let [faces, die] = self.scoped(|this| Ok([(); 2].map(|()| this.declare("", Type::Number, false))))?;
        self.locals[faces].is_read = true;
        let number = |kind| Expr { kind, ty: Type::Number, span };
        let one = number(ExprKind::Constant(1.0));
        let odds = vec![one.clone(), number(ExprKind::Read(Place::Local(faces)))];
        let throw = Box::new(number(ExprKind::Roll { kind: RollKind::Whole, name, odds }));
        let group = Group::Range(one, count);
        let each = Box::new(Selector { local: die, group, filter: None, order: Order::Listed, take: None, span });
        let sides = Expr { kind: ExprKind::Let(faces, sides), ty: Type::Nothing, span };
        Ok((ExprKind::Block(vec![sides, number(ExprKind::Aggregate(Aggregate::Sum, each, Some(throw)))]), Type::Number))
    }

    fn apply(&mut self, arguments: &[Argument], span: Span) -> Checked<ExprKind> {
        self.needs(Power::Act, span)?;
        let (plain, labelled) = split_labels(arguments);
        let [unit, status] = plain else { return Err(write_as("apply(target, burn, duration: 2)", span)) };
        let unit = self.expression(&unit.value, Some(Type::Unit))?;
        let unit = Box::new(if unit.ty == Type::Cell { unit } else { self.fit(unit, Type::Unit)? });
        let status = self.boxed(&status.value, Type::Status)?;
        let with = self.settings(&status, &self.words.statuses, &["duration", "stacks"], labelled)?;
        Ok(ExprKind::Apply { unit, status, with })
    }

    fn cast(&mut self, arguments: &[Argument], span: Span) -> Checked<ExprKind> {
        self.needs(Power::Act, span)?;
        let (plain, labelled) = split_labels(arguments);
        if !(1..=2).contains(&plain.len()) {
            return Err(write_as("cast(fireball, target)", span));
        }
        let ability = self.boxed(&plain[0].value, Type::Ability)?;
        let target = plain.get(1).map(|target| self.boxed(&target.value, Type::Unit)).transpose()?;
        let with = self.settings(&ability, &self.words.abilities, &[], labelled)?;
        Ok(ExprKind::Cast { ability, target, with })
    }

    /// The labelled arguments of `apply` or `cast`: variables of `thing`, or of any thing if it is not yet known.
    fn settings(
        &mut self,
        thing: &Expr,
        things: &Names<Names<VariableShape>>,
        numbers: &[&str],
        arguments: &[Argument],
    ) -> Checked<Vec<(String, Expr)>> {
        let candidates = match thing.kind {
            ExprKind::Constant(value) => id_index(value).map_or(0..0, |index| index..index + 1),
            _ => 0..things.len(),
        };
        let variables = || {
            let declared = candidates.clone().flat_map(|index| &things[index]).filter(|(_, shape)| !shape.per_target);
            numbers
                .iter()
                .map(|name| (*name, Type::Number))
                .chain(declared.map(|(name, shape)| (name.as_str(), shape.ty)))
        };
        let mut with: Vec<(String, Expr)> = Vec::new();
        for Argument { label, value } in arguments {
            let Some(label) = label.filter(|label| with.iter().all(|(earlier, _)| earlier != label.text)) else {
                let message =
                    text!("this argument needs a label of its own", "este argumento necesita su propia etiqueta");
                return Err(Diagnostic::at(value.span, message));
            };
            let known = variables().map(|(name, _)| name);
            let unknown = || Diagnostic::unknown(label.span, &text!("variable", "la variable"), label.text, known);
            let (_, ty) = variables().find(|(name, _)| *name == label.text).ok_or_else(unknown)?;
            with.push((label.text.into(), self.typed(value, ty)?));
        }
        Ok(with)
    }
}

fn split_labels<'s, 'a>(arguments: &'s [Argument<'a>]) -> (&'s [Argument<'a>], &'s [Argument<'a>]) {
    arguments.split_at(arguments.iter().take_while(|argument| argument.label.is_none()).count())
}

pub(super) fn unlabelled<'s, 'a>(arguments: &'s [Argument<'a>]) -> Checked<Vec<&'s Node<'a>>> {
    match arguments.iter().find_map(|argument| argument.label) {
        Some(label) => {
            Err(Diagnostic::at(label.span, text!("this built-in takes no labels", "esta función no admite etiquetas")))
        }
        None => Ok(arguments.iter().map(|argument| &argument.value).collect()),
    }
}

fn bare_name<'a>(node: &Node<'a>) -> Checked<&'a str> {
    match node.kind {
        NodeKind::Name(name) => Ok(name.text),
        _ => Err(Diagnostic::at(node.span, text!("expected a name", "se esperaba un nombre"))),
    }
}

pub(super) fn write_as(example: &str, span: Span) -> Diagnostic {
    Diagnostic::at(span, text!("write this as in `{example}`", "escríbelo como en `{example}`"))
}
