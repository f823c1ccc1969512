//! Walks the members of a selector's group.

use super::Linker;
use super::board::CellGroup;
use super::known::Set;
use super::memory::Key;
use super::op::{Label, ONE, Value, ZERO};
use super::roster::NONE;
use super::script::Local;
use crate::program::{ACTIVE, BENCHED, FALLEN, RESERVED};
use liza_lang::ir::{Circle, Group, Selector};
use liza_lang::math::{Binary, Compare, Unary};

/// How many times over unrolling may multiply a short body, and any other.
const SHORT_COPIES: usize = 16;
const LONG_COPIES: usize = 4;
const REHEARSED_TURNS: usize = 64;

pub(super) type Each<'b, 'a> = &'b mut dyn FnMut(&mut Linker<'a>, Value);

impl<'a> Linker<'a> {
    /// Whether to write a body out for each of so many members, instead of looping.
    pub(super) fn unrolls(&self, members: usize, is_short: bool) -> bool {
        let copies = members.saturating_mul(self.depth.copies);
        let fits = if is_short { copies <= SHORT_COPIES } else { members <= 2 && copies <= LONG_COPIES };
        !self.plain && (members <= 1 || fits || (self.rehearsing && copies <= REHEARSED_TURNS))
    }

    pub(super) fn unrolled<T>(&mut self, members: Vec<T>, mut body: impl FnMut(&mut Self, T)) {
        let outer = self.depth.copies;
        self.depth.copies = outer.saturating_mul(members.len());
        members.into_iter().for_each(|member| body(self, member));
        self.depth.copies = outer;
    }

    pub(super) fn each_row(&mut self, rows: Set, is_short: bool, body: Each<'_, 'a>) {
        let Some(first) = rows.iter().next() else { return };
        if self.unrolls(rows.len(), is_short) {
            return self.unrolled(rows.iter().map(Value::from).collect(), body);
        }
        let cursor = self.var(first.into());
        self.repeat(|this, out| {
            let row = this.get(cursor);
            let row = this.narrow(row, rows);
            body(this, row);
            let next = this.by_row(row, |_, row| rows.iter().find(|it| *it > row).unwrap_or(NONE) as f64);
            this.need(next, Compare::Unequal, NONE, out);
            this.set(cursor, next);
        });
    }

    /// The rows that the circle may hold, when one of these units looks at it.
    pub(super) fn circle(&self, circle: Circle, viewers: Set) -> Set {
        let seen_by = |viewer| match (circle, self.roster.on_side(self.roster.side(viewer))) {
            (Circle::Units | Circle::Everyone, _) => self.roster.units,
            _ if viewer == NONE => Set::EMPTY,
            (Circle::Enemies, own) => self.roster.units - own,
            (_, own) => own,
        };
        viewers.iter().map(seen_by).fold(Set::EMPTY, |all, seen| all | seen)
    }

    /// Writes the body for each member that passes the filter, with the selector's variable set.
    pub(super) fn each_candidate(&mut self, selector: &'a Selector, is_short: bool, body: Each<'_, 'a>) {
        let members = self.members(&selector.group);
        self.each_of(selector, &members, is_short, body);
    }

    pub(super) fn members(&mut self, group: &'a Group) -> Members {
        match group {
            Group::Units(circle, viewer) => {
                let viewer = self.value(viewer);
                Members::Units { circle: *circle, viewer, rows: self.circle(*circle, self.rows_of(viewer)) }
            }
            Group::One(unit) => Members::One { item: self.value(unit), must_be_active: true },
            Group::Abilities => Members::Held(|this, row| this.roster.abilities(row)),
            Group::Equipment => Members::Held(|this, row| this.roster.worn(row).map(|(status, _)| status).collect()),
            Group::Range(low, high) => {
                let (low, high) = (self.value(low), self.value(high));
                let (low, high) = (self.finite(low), self.finite(high));
                Members::Range(self.unary(Unary::Ceil, low), self.unary(Unary::Floor, high))
            }
            Group::Around(..) | Group::Area(..) => self.cells(group),
        }
    }

    /// How many members there are at most, if that is known.
    pub(super) fn most(&self, members: &Members) -> Option<usize> {
        match *members {
            Members::Units { rows, .. } => Some(rows.len()),
            Members::One { .. } => Some(1),
            Members::Held(held) => self.rows_of(self.actor.source).only().map(|row| held(self, row).len()),
            Members::Range(low, high) => Some((high.constant()? - low.constant()? + 1.0) as usize),
            Members::Cells(_) => None,
        }
    }

    /// All that a member may be, if a set can hold that.
    pub(super) fn possible(&self, members: &Members) -> Option<Set> {
        match *members {
            Members::Units { rows, .. } => Some(rows),
            Members::One { item, .. } => self.known(item).members(),
            Members::Held(held) => {
                let ids = self.rows_of(self.actor.source).iter().flat_map(|row| held(self, row)).map(|index| index + 1);
                ids.map(|id| (id < Set::CAPACITY).then_some(id)).collect()
            }
            Members::Range(..) | Members::Cells(_) => None,
        }
    }

    /// Every possible member; [`Self::most`] must know their number.
    pub(super) fn constants(&self, members: &Members) -> Vec<Value> {
        match *members {
            Members::Units { rows, .. } => rows.iter().map(Value::from).collect(),
            Members::One { item, .. } => vec![item],
            Members::Held(held) => {
                let indexes = self.rows_of(self.actor.source).iter().flat_map(|row| held(self, row));
                indexes.map(|index| Value::id(Some(index))).collect()
            }
            Members::Range(low, _) => {
                let low = low.constant().unwrap_or_default();
                (0..self.most(members).unwrap_or_default()).map(|turn| Value::Const(low + turn as f64)).collect()
            }
            Members::Cells(_) => unreachable!("the number of cells is not known"),
        }
    }

    pub(super) fn each_of(&mut self, selector: &'a Selector, members: &Members, is_short: bool, body: Each<'_, 'a>) {
        self.each_member(members, is_short, &mut |this, item| this.sift(selector, members, item, body));
    }

    /// `sift` is given all that may be in the group, whether or not it is in it now.
    pub(super) fn each_member(&mut self, members: &Members, is_short: bool, mut sift: Each<'_, 'a>) {
        match *members {
            Members::Cells(group) => self.each_cell(group, sift),
            Members::Units { rows, .. } => self.each_row(rows, is_short, &mut sift),
            Members::One { item, .. } => sift(self, item),
            Members::Held(held) => {
                self.switch(self.actor.source, self.rows_of(self.actor.source).iter(), |this, row| {
                    this.unrolled(held(this, row).into_iter().map(|index| Value::id(Some(index))).collect(), &mut sift);
                })
            }
            Members::Range(..) if self.most(members).is_some_and(|count| self.unrolls(count, is_short)) => {
                self.unrolled(self.constants(members), sift);
            }
            Members::Range(low, high) => {
                let number = self.var(low);
                self.repeat(|this, out| {
                    let item = this.get(number);
                    this.need(item, Compare::AtMost, high, out);
                    sift(this, item);
                    this.update(number, Binary::Add, ONE);
                });
            }
        }
    }

    /// Writes the body for one item, if it is in the group now and passes the filter.
    pub(super) fn sift(&mut self, selector: &'a Selector, members: &Members, item: Value, body: Each<'_, 'a>) {
        self.block(|this, next| {
            this.need_member(members, item, next);
            this.bind(selector, item);
            selector.filter.iter().for_each(|filter| this.jump_if(filter, false, next));
            if !this.is_unreachable() {
                body(this, item);
            }
        });
    }

    pub(super) fn need_member(&mut self, members: &Members, item: Value, otherwise: Label) {
        match *members {
            Members::Units { circle, viewer, .. } => self.need_in_circle(circle, viewer, item, otherwise),
            Members::One { must_be_active: true, .. } => self.need_active(item, otherwise),
            Members::One { .. } => self.need(item, Compare::Unequal, ZERO, otherwise),
            _ => {}
        }
    }

    pub(super) fn bind(&mut self, selector: &Selector, item: Value) {
        self.frame().locals[selector.local] = Local::Value(item);
    }

    fn need_in_circle(&mut self, circle: Circle, viewer: Value, unit: Value, otherwise: Label) {
        if !matches!(circle, Circle::Units | Circle::Everyone) {
            self.need(viewer, Compare::Unequal, NONE, otherwise);
            let (own, other) = (self.side(viewer), self.side(unit));
            self.need(other, if circle == Circle::Enemies { Compare::Unequal } else { Compare::Equal }, own, otherwise);
        }
        match circle {
            // A place that is kept for a summon is not a unit until it is filled.
            Circle::Teammates | Circle::Everyone => {
                let state = self.read(Key::State, unit);
                self.need(state, Compare::Unequal, RESERVED, otherwise);
            }
            Circle::Bench => self.need_state(unit, BENCHED, otherwise),
            Circle::Fallen => self.need_state(unit, FALLEN, otherwise),
            _ => self.need_state(unit, ACTIVE, otherwise),
        }
    }
}

/// A group whose arguments have been worked out.
pub(super) enum Members {
    Units {
        circle: Circle,
        viewer: Value,
        rows: Set,
    },
    One {
        item: Value,
        must_be_active: bool,
    },
    /// The abilities or statuses that a row holds.
    Held(fn(&Linker, usize) -> Vec<usize>),
    Range(Value, Value),
    Cells(CellGroup),
}
