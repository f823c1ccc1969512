//! A checked script: every name is resolved and every expression has a type.

use crate::math::{Binary, Compare, Unary};
use crate::{Builtin, Member, Parameter, Span, Type};
use std::collections::BTreeSet;

#[derive(Clone, Debug)]
pub struct Script {
    /// The script's parameters come first.
    pub locals: Vec<Local>,
    pub body: Expr,
    pub uses: Uses,
}

#[derive(Clone, Debug)]
pub struct Local {
    /// Empty for one that the checker made up.
    pub name: String,
    pub ty: Type,
    pub is_read: bool,
    pub is_assigned: bool,
}

/// A ruleset's function or procedure.
#[derive(Clone, Debug)]
pub struct Routine {
    pub takes: Vec<Parameter>,
    pub gives: Type,
    pub is_procedure: bool,
    /// Its own arguments and `let`s are left out of replays.
    pub quiet: bool,
    pub script: Script,
}

/// What a script touches, the routines that it calls included.
#[derive(Clone, Debug, Default)]
pub struct Uses {
    pub acts: bool,
    pub rolls: bool,
    /// Reads something that can change, other than the stats of a unit handed to it.
    pub reads_fight: bool,
    pub reads_choice: bool,
    /// Loops over a unit's abilities, so their order may matter.
    pub walks_abilities: bool,
    pub reads_own_variable: bool,
    pub mentions: BTreeSet<Mention>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Mention {
    Stat(usize),
    Status(usize),
    Ability(usize),
    Rule(usize),
    Table(usize),
    Count(usize),
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub ty: Type,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    Constant(f64),
    Read(Place),
    /// A named value, or one item of it if it is a list.
    Value(ValueRef, Option<Box<Expr>>),
    Lookup {
        table: usize,
        keys: Vec<Expr>,
    },
    Unary(Unary, Box<Expr>),
    Binary(Binary, Box<Expr>, Box<Expr>),
    Compare(Compare, Box<Expr>, Box<Expr>),
    And(Box<Expr>, Box<Expr>),
    Or(Box<Expr>, Box<Expr>),
    Let(usize, Box<Expr>),
    Assign(Place, Option<Binary>, Box<Expr>),
    Block(Vec<Expr>),
    If(Box<Expr>, Box<Expr>, Option<Box<Expr>>),
    Return(Option<Box<Expr>>),
    /// Runs the body with another unit as `source`.
    As(Box<Expr>, Box<Expr>),
    For(Box<Selector>, Box<Expr>),
    Aggregate(Aggregate, Box<Selector>, Option<Box<Expr>>),
    Pick(Box<Selector>),
    Call(usize, Vec<Expr>),
    Builtin(Builtin, Vec<Expr>),
    Roll {
        kind: RollKind,
        name: String,
        odds: Vec<Expr>,
    },
    /// A local passed as it stands takes back what `before` triggers make of it.
    Raise(usize, Vec<Expr>),
    Queue {
        when: When,
        captures: Vec<usize>,
        body: Box<Expr>,
    },
    Apply {
        /// A unit or a cell.
        unit: Box<Expr>,
        status: Box<Expr>,
        with: Vec<(String, Expr)>,
    },
    Cast {
        ability: Box<Expr>,
        target: Option<Box<Expr>>,
        with: Vec<(String, Expr)>,
    },
}

#[derive(Clone, Debug)]
pub enum Place {
    Local(usize),
    Member(Box<Expr>, Member),
    /// `unit.variable[target]`.
    Pair {
        unit: Box<Expr>,
        variable: usize,
        target: Box<Expr>,
    },
    /// A variable of the script's own status or cast, with its target if it is kept per target.
    Own(usize, Option<Box<Expr>>),
}

#[derive(Clone, Debug)]
pub enum ValueRef {
    Own(usize),
    Option(usize),
    Rule(usize, usize),
    /// A value that every ability or every status has, or any value of one that is named outright.
    Shared(Box<Expr>, String),
}

#[derive(Clone, Debug)]
pub enum When {
    /// As a reaction: before anything else that is waiting.
    Later,
    /// As the next step, once reactions and deaths are settled.
    Then,
    After(Box<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RollKind {
    Chance,
    Whole,
    Uniform,
    Weighted,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aggregate {
    Count,
    Any,
    Sum,
    Min,
    Max,
}

#[derive(Clone, Debug)]
pub struct Selector {
    pub local: usize,
    pub group: Group,
    pub filter: Option<Expr>,
    pub order: Order,
    pub take: Option<Expr>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Order {
    Listed,
    /// Lowest first, by each key in turn; ties go by lot. With no keys the order is random.
    Lowest(Vec<Expr>),
    Weighted(Expr),
}

#[derive(Clone, Debug)]
pub enum Group {
    /// Units, as seen from one unit.
    Units(Circle, Expr),
    /// One unit, if it is active.
    One(Expr),
    Abilities,
    Equipment,
    /// Whole numbers, both ends included.
    Range(Expr, Expr),
    /// The cells within a distance of a centre.
    Around(Expr, Expr),
    /// The cells of an area that `source` aims at a cell.
    Area(usize, Expr),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Circle {
    Units,
    Allies,
    Enemies,
    Bench,
    Fallen,
    Teammates,
    Everyone,
}
