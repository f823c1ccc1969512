//! The built-in names of the language, in one table.

use crate::Type::{self, Ability, Bool, Cell, Nothing, Number, Status, Tag, Unit};
use crate::math::{Binary, Unary};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Builtin {
    Math(Unary),
    Math2(Binary),
    Clamp,
    Near,
    Source,
    Bearer,
    Caster,
    Field,
    This,
    OwnStacks,
    CurrentAbility,
    Time,
    Active,
    Alive,
    Side,
    Place,
    Lot,
    Choice,
    HasStatus,
    HasTagged,
    Stacks,
    Remaining,
    UnitIs,
    AbilityIs,
    StatusIs,
    Ready,
    Cooldown,
    SetCooldown,
    RemoveThis,
    Remove,
    RemoveTagged,
    Decide,
    Perform,
    Step,
    Tally,
    Tallied,
    Win,
    Draw,
    Won,
    Ended,
    Enter,
    Withdraw,
    Revive,
    Summon,
    Owner,
    Board(Spatial),
}

/// What concerns cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spatial {
    At,
    X,
    Y,
    CellAt,
    Occupant,
    Free,
    Distance,
    Reaches,
    Inside,
    Walk,
    Leap,
    Push,
    Aim,
    Caught,
    Here,
}

/// What an argument must be. All but `Value` are written as a bare name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Takes {
    Value(Type),
    Counter,
    Tally,
    Ending,
    Area,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Does {
    Computes,
    Reads,
    Acts,
    /// Reads what is outside the fight's position, so only a test may.
    Inspects,
}

pub(crate) struct Signature {
    pub name: &'static str,
    pub builtin: Builtin,
    pub takes: &'static [Takes],
    pub gives: Type,
    pub does: Does,
}

const fn row(name: &'static str, builtin: Builtin, takes: &'static [Takes], gives: Type, does: Does) -> Signature {
    Signature { name, builtin, takes, gives, does }
}

const N: Takes = Takes::Value(Number);
const U: Takes = Takes::Value(Unit);
const C: Takes = Takes::Value(Cell);
const S: Takes = Takes::Value(Status);
const A: Takes = Takes::Value(Ability);
const T: Takes = Takes::Value(Tag);

use Builtin as B;
use Does::{Acts, Computes, Inspects, Reads};

/// A name may have several rows; the first that fits the arguments is taken.
pub(crate) const FUNCTIONS: &[Signature] = &[
    row("floor", B::Math(Unary::Floor), &[N], Number, Computes),
    row("ceil", B::Math(Unary::Ceil), &[N], Number, Computes),
    row("round", B::Math(Unary::Round), &[N], Number, Computes),
    row("abs", B::Math(Unary::Abs), &[N], Number, Computes),
    row("sqrt", B::Math(Unary::Sqrt), &[N], Number, Computes),
    row("exp", B::Math(Unary::Exp), &[N], Number, Computes),
    row("ln", B::Math(Unary::Ln), &[N], Number, Computes),
    row("min", B::Math2(Binary::Min), &[N, N], Number, Computes),
    row("max", B::Math2(Binary::Max), &[N, N], Number, Computes),
    row("clamp", B::Clamp, &[N, N, N], Number, Computes),
    row("near", B::Near, &[N, N, N], Bool, Computes),
    row("has", B::HasStatus, &[U, S], Bool, Reads),
    row("has", B::HasTagged, &[U, T], Bool, Reads),
    row("stacks", B::Stacks, &[U, S], Number, Reads),
    row("remaining", B::Remaining, &[U, S], Number, Reads),
    row("has", B::HasStatus, &[C, S], Bool, Reads),
    row("stacks", B::Stacks, &[C, S], Number, Reads),
    row("remaining", B::Remaining, &[C, S], Number, Reads),
    row("is", B::UnitIs, &[U, T], Bool, Computes),
    row("is", B::AbilityIs, &[A, T], Bool, Computes),
    row("is", B::StatusIs, &[S, T], Bool, Computes),
    row("ready", B::Ready, &[A], Bool, Reads),
    row("cooldown_left", B::Cooldown, &[A], Number, Reads),
    row("set_cooldown", B::SetCooldown, &[A, N], Nothing, Acts),
    row("remove", B::RemoveThis, &[], Nothing, Acts),
    row("remove", B::Remove, &[U, S], Nothing, Acts),
    row("remove", B::Remove, &[C, S], Nothing, Acts),
    row("remove", B::Remove, &[U, S, N], Nothing, Acts),
    row("remove", B::Remove, &[C, S, N], Nothing, Acts),
    row("dispel", B::RemoveTagged, &[U, T], Nothing, Acts),
    row("dispel", B::RemoveTagged, &[U, T, N], Nothing, Acts),
    row("decide", B::Decide, &[U], Nothing, Acts),
    row("perform", B::Perform, &[U], Nothing, Acts),
    row("step", B::Step, &[U, Takes::Counter], Nothing, Acts),
    row("tally", B::Tally, &[Takes::Tally], Nothing, Acts),
    row("tally", B::Tally, &[Takes::Tally, N], Nothing, Acts),
    row("tallied", B::Tallied, &[U, Takes::Tally], Number, Inspects),
    row("tallied", B::Tallied, &[U, Takes::Tally, A], Number, Inspects),
    row("tallied", B::Tallied, &[U, Takes::Tally, S], Number, Inspects),
    row("win", B::Win, &[U, Takes::Ending], Nothing, Acts),
    row("draw", B::Draw, &[Takes::Ending], Nothing, Acts),
    row("won", B::Won, &[U], Bool, Reads),
    row("ended", B::Ended, &[Takes::Ending], Bool, Reads),
    row("enter", B::Enter, &[U], Nothing, Acts),
    row("withdraw", B::Withdraw, &[U], Nothing, Acts),
    row("revive", B::Revive, &[U, N], Nothing, Acts),
    row("summon", B::Summon, &[C], Unit, Acts),
    row("cell_at", B::Board(Spatial::CellAt), &[N, N], Cell, Computes),
    row("distance", B::Board(Spatial::Distance), &[C, C], Number, Computes),
    row("reaches", B::Board(Spatial::Reaches), &[U, C, N], Bool, Reads),
    row("reaches", B::Board(Spatial::Reaches), &[U, C, N, N], Bool, Reads),
    row("inside", B::Board(Spatial::Inside), &[C, Takes::Area, C], Bool, Reads),
    row("caught", B::Board(Spatial::Caught), &[C], Bool, Reads),
    row("walk", B::Board(Spatial::Walk), &[U, C, N], Number, Acts),
    row("walk", B::Board(Spatial::Walk), &[U, C, N, N], Number, Acts),
    row("leap", B::Board(Spatial::Leap), &[U, C], Number, Acts),
    row("push", B::Board(Spatial::Push), &[U, C, N], Number, Acts),
];

/// What every unit has, read as `unit.name`.
pub(crate) const UNIT_MEMBERS: &[Signature] = &[
    row("active", B::Active, &[U], Bool, Reads),
    row("alive", B::Alive, &[U], Bool, Reads),
    row("side", B::Side, &[U], Number, Computes),
    row("place", B::Place, &[U], Number, Computes),
    row("lot", B::Lot, &[U], Number, Reads),
    row("choice", B::Choice, &[U], Ability, Reads),
    row("owner", B::Owner, &[U], Unit, Reads),
    row("at", B::Board(Spatial::At), &[U], Cell, Reads),
];

/// What every cell has, read as `cell.name`.
pub(crate) const CELL_MEMBERS: &[Signature] = &[
    row("x", B::Board(Spatial::X), &[C], Number, Computes),
    row("y", B::Board(Spatial::Y), &[C], Number, Computes),
    row("occupant", B::Board(Spatial::Occupant), &[C], Unit, Reads),
    row("free", B::Board(Spatial::Free), &[C], Bool, Reads),
];

/// Calls that have a syntax of their own.
pub(crate) const SPECIAL_FORMS: &[&str] =
    &["chance", "roll", "dice", "uniform", "one_of", "count", "any", "sum", "pick", "apply", "cast", "cells"];

impl Builtin {
    /// Whether a ruleset's own function would be hidden by a built-in.
    pub fn takes_name(name: &str) -> bool {
        FUNCTIONS.iter().any(|row| row.name == name) || SPECIAL_FORMS.contains(&name)
    }

    /// Whether it changes the fight, so that it is worth calling for that alone.
    pub(crate) fn acts(self) -> bool {
        FUNCTIONS.iter().any(|row| row.builtin == self && row.does == Acts)
    }

    /// Whether `unit.name` already means something.
    pub fn takes_member(name: &str) -> bool {
        UNIT_MEMBERS.iter().any(|row| row.name == name) || crate::check::circle_named(name).is_some()
    }
}
