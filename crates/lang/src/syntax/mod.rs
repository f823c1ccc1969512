//! From a script's text to its untyped tree.

mod parser;
mod token;

use crate::Span;
use crate::math::{Binary, Compare, Unary};

pub(crate) use parser::{parse_parameters, parse_script, parse_selector};
pub use token::{is_name, is_reserved};

/// How deep brackets and blocks may nest.
pub const MAX_NESTING: usize = 64;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Name<'a> {
    pub text: &'a str,
    pub span: Span,
}

#[derive(Debug)]
pub(crate) struct Node<'a> {
    pub kind: NodeKind<'a>,
    pub span: Span,
}

type Child<'a> = Box<Node<'a>>;

#[derive(Debug)]
pub(crate) enum NodeKind<'a> {
    Number(f64),
    Bool(bool),
    Name(Name<'a>),
    Member(Child<'a>, Name<'a>),
    Index(Child<'a>, Vec<Node<'a>>),
    Call(Name<'a>, Vec<Argument<'a>>),
    Unary(Unary, Child<'a>),
    Infix(Infix, Child<'a>, Child<'a>),
    Let(Name<'a>, Child<'a>),
    Assign(Child<'a>, Option<Binary>, Child<'a>),
    Block(Vec<Node<'a>>),
    If(Child<'a>, Child<'a>, Option<Child<'a>>),
    Return(Option<Child<'a>>),
    As(Child<'a>, Child<'a>),
    For(Box<Selection<'a>>, Child<'a>),
    /// `u in enemies where ...`, or `u.hp for u in enemies`, as an argument.
    Select(Option<Child<'a>>, Box<Selection<'a>>),
    Raise(Name<'a>, Vec<Argument<'a>>),
    Later(Child<'a>),
    Then(Child<'a>),
    After(Child<'a>, Child<'a>),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Infix {
    Math(Binary),
    Compare(Compare),
    And,
    Or,
}

#[derive(Debug)]
pub(crate) struct Argument<'a> {
    pub label: Option<Name<'a>>,
    pub value: Node<'a>,
}

#[derive(Debug)]
pub(crate) struct Selection<'a> {
    pub name: Option<Name<'a>>,
    pub group: Node<'a>,
    pub range_end: Option<Node<'a>>,
    pub filter: Option<Node<'a>>,
    /// Each key, and whether the highest comes first.
    pub keys: Vec<(Node<'a>, bool)>,
    pub weight: Option<Node<'a>>,
    pub take: Option<Node<'a>>,
    pub span: Span,
}

#[derive(Debug)]
pub(crate) struct ParameterNode<'a> {
    pub name: Name<'a>,
    pub ty: Option<Name<'a>>,
    pub default: Option<Node<'a>>,
}
