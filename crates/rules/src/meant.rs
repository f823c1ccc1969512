//! `[meant]`: the warnings that an author has seen and wants no more.

use crate::tree::{Node, Value};
use crate::{Loaded, Rules};

/// Something that is legal and probably wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Concern {
    Fault,
    AtLimit,
    Chance,
    Percent,
    NeverCast,
    NeverApplied,
    NeverFires,
    Unread,
    Untranslated,
}

impl Concern {
    pub const ALL: [Self; 9] = [
        Self::Fault,
        Self::AtLimit,
        Self::Chance,
        Self::Percent,
        Self::NeverCast,
        Self::NeverApplied,
        Self::NeverFires,
        Self::Unread,
        Self::Untranslated,
    ];

    /// Its key under `[meant]`.
    pub fn id(self) -> &'static str {
        match self {
            Self::Fault => "fault",
            Self::AtLimit => "at_limit",
            Self::Chance => "chance",
            Self::Percent => "percent",
            Self::NeverCast => "never_cast",
            Self::NeverApplied => "never_applied",
            Self::NeverFires => "never_fires",
            Self::Unread => "unread",
            Self::Untranslated => "untranslated",
        }
    }
}

impl Rules {
    /// Whether `[meant]` has `true` for this path, or for the start of it.
    pub fn is_meant(&self, concern: Concern, subject: &[String]) -> bool {
        let mut keys = ["meant", concern.id()].into_iter().chain(subject.iter().map(String::as_str));
        let mut along = std::iter::successors(Some(&self.tree), |node| node.get(keys.next()?));
        along.any(|node| matches!(node.value, Value::Bool(true)))
    }

    /// The rules as they were written, with all that each thing inherits filled in.
    pub fn written(&self) -> &Node {
        &self.tree
    }

    /// Whether a scenario has laid things of its own over the ruleset.
    pub fn has_own_cards(&self) -> bool {
        self.own_cards.is_some()
    }
}

pub(crate) fn check(meant: &Node) -> Loaded<()> {
    meant.allow(&Concern::ALL.map(Concern::id)).and_then(|()| only_flags(meant))
}

fn only_flags(node: &Node) -> Loaded<()> {
    match node.table() {
        Ok(inner) => inner.values().try_for_each(only_flags),
        Err(_) => node.bool().map(drop),
    }
}
