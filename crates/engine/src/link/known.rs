//! What is known about a value before the fight.

use liza_lang::math::Compare;
use std::ops::{BitAnd, BitOr, Sub};

/// A set of whole numbers below 128: rows, ids or truths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
// The usual alignment of a `u128` would make each [`Known`] a third larger.
#[repr(Rust, packed(8))]
pub(super) struct Set(u128);

impl Set {
    pub const EMPTY: Self = Self(0);
    pub const CAPACITY: usize = 128;

    pub fn of(member: usize) -> Self {
        Self(1 << member)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn only(self) -> Option<usize> {
        self.iter().next().filter(|_| self.len() == 1)
    }

    pub fn iter(mut self) -> impl Iterator<Item = usize> + Clone {
        std::iter::from_fn(move || {
            let member = (self.0 != 0).then(|| self.0.trailing_zeros() as usize)?;
            self.0 &= self.0 - 1;
            Some(member)
        })
    }

    pub fn filter(self, mut keep: impl FnMut(usize) -> bool) -> Self {
        self.iter().filter(|member| keep(*member)).collect()
    }
}

impl FromIterator<usize> for Set {
    fn from_iter<I: IntoIterator<Item = usize>>(members: I) -> Self {
        members.into_iter().fold(Self::EMPTY, |set, member| set | Self::of(member))
    }
}

impl BitOr for Set {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Set {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Set {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Known {
    /// No value gets here.
    Nothing,
    /// Never a NaN, which would not equal itself.
    Const(f64),
    /// At least two members.
    OneOf(Set),
    Any,
}

impl Known {
    pub fn exactly(value: f64) -> Self {
        if value.is_nan() { Self::Any } else { Self::Const(value) }
    }

    pub fn among(set: Set) -> Self {
        match set.only() {
            Some(member) => Self::Const(member as f64),
            None if set.is_empty() => Self::Nothing,
            None => Self::OneOf(set),
        }
    }

    pub fn truth() -> Self {
        Self::OneOf(Set::of(0) | Set::of(1))
    }

    pub fn members(self) -> Option<Set> {
        match self {
            Self::Nothing => Some(Set::EMPTY),
            Self::Const(value) if (0.0..128.0).contains(&value) && f64::from(value as u8) == value => {
                Some(Set::of(value as usize))
            }
            Self::OneOf(set) => Some(set),
            _ => None,
        }
    }

    /// What is known of a value that is this or the other.
    pub fn or(self, other: Self) -> Self {
        match (self, other) {
            (Self::Nothing, known) | (known, Self::Nothing) => known,
            (Self::Any, _) | (_, Self::Any) => Self::Any,
            (Self::OneOf(one), Self::OneOf(other)) => Self::OneOf(one | other),
            _ if self == other => self,
            _ => self.members().zip(other.members()).map_or(Self::Any, |(one, other)| Self::among(one | other)),
        }
    }

    /// What is known of a value that is one of these.
    pub fn any_of(all: impl IntoIterator<Item = Self>) -> Self {
        let join = |so_far: Self, next| Some(so_far.or(next)).filter(|known| *known != Self::Any);
        all.into_iter().try_fold(Self::Nothing, join).unwrap_or(Self::Any)
    }

    /// What is left of this once `holds` is known to be true of it.
    pub fn given(self, holds: impl Fn(f64) -> bool) -> Self {
        match self {
            Self::Const(value) if !holds(value) => Self::Nothing,
            Self::OneOf(set) => Self::among(set.filter(|member| holds(member as f64))),
            _ => self,
        }
    }

    /// The result of a comparison, if every value gives the same one.
    pub fn compare(self, compare: Compare, other: Self) -> Option<bool> {
        let all_or_none = |set: Set, holds: &dyn Fn(f64) -> bool| match set.filter(|member| holds(member as f64)) {
            passing if passing == set => Some(true),
            passing => passing.is_empty().then_some(false),
        };
        match (self, other) {
            (Self::Const(a), Self::Const(b)) => Some(compare.apply(a, b)),
            (Self::OneOf(set), Self::Const(b)) => all_or_none(set, &|a| compare.apply(a, b)),
            (Self::Const(a), Self::OneOf(set)) => all_or_none(set, &|b| compare.apply(a, b)),
            (Self::OneOf(a), Self::OneOf(b)) if (a & b).is_empty() => match compare {
                Compare::Equal => Some(false),
                Compare::Unequal => Some(true),
                _ => None,
            },
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_whole_numbers_join_into_a_set_and_others_do_not() {
        assert_eq!(Known::Const(0.0).or(Known::Const(1.0)), Known::truth());
        assert_eq!(Known::Const(0.5).or(Known::Const(0.5)), Known::Const(0.5));
        assert_eq!(Known::Const(0.5).or(Known::Const(1.0)), Known::Any);
        assert_eq!(Known::Const(128.0).or(Known::Const(1.0)), Known::Any);
    }

    #[test]
    fn a_comparison_is_settled_only_if_every_member_agrees() {
        assert_eq!(Known::truth().compare(Compare::Less, Known::Const(2.0)), Some(true));
        assert_eq!(Known::Const(2.0).compare(Compare::Less, Known::truth()), Some(false));
        assert_eq!(Known::truth().compare(Compare::Less, Known::Const(1.0)), None);
        assert_eq!(Known::truth().compare(Compare::Equal, Known::truth()), None);
    }
}
