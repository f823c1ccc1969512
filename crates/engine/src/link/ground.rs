//! Statuses that lie on the cells of a board.
//!
//! Each cell that bears one is a *patch*: a row of one of the status's copies, with its cell in [`Key::Ground`]. The
//! row has nothing to do with the unit of that number; it lets the code for a unit's statuses serve for patches too,
//! written once for many of them.

use super::Linker;
use super::apply::With;
use super::groups::Each;
use super::known::{Known, Set};
use super::memory::{Key, StatusCopy};
use super::op::{FOREVER, ONE, Value, ZERO};
use super::script::Borne;
use liza_lang::Type;
use liza_lang::math::{Binary, Compare};
use liza_rules::Stacking;

impl<'a> Linker<'a> {
    pub(super) fn is_on_ground(&self, status: usize) -> bool {
        self.rules.statuses[status].ground && self.has_board()
    }

    /// What a script's unit or cell stands for: a cell for a ground status, and a unit for any other.
    pub(super) fn place_for(&mut self, status: usize, given: Value, ty: Type) -> Value {
        match (self.is_on_ground(status), ty == Type::Cell && self.has_board()) {
            (true, false) => self.cell_of(given),
            (false, true) => self.occupant(given),
            _ => given,
        }
    }

    /// A patch's cell, or the unit that bears any other status.
    pub(super) fn place_of(&mut self, Borne { what, bearer, .. }: Borne) -> Value {
        if self.is_on_ground(what.status) { self.read(Key::Ground(what), bearer) } else { bearer }
    }

    /// The `bearer` of its scripts.
    pub(super) fn bearer_of(&mut self, borne: Borne) -> Value {
        let place = self.place_of(borne);
        if self.is_on_ground(borne.what.status) { self.occupant(place) } else { place }
    }

    /// Each copy with its rows. There are as many as the cells that may bear the status.
    fn patches(&self, status: usize) -> Vec<(StatusCopy, Set)> {
        let (count, rows) = (self.rules.statuses[status].copies, self.roster.field);
        let rows_of = |copy: usize| (1..=rows.min(count - copy * rows)).collect();
        (0..count.div_ceil(rows)).map(|copy| (StatusCopy { status, copy }, rows_of(copy))).collect()
    }

    /// Writes the body for each row of this copy that has been in use. Low rows are taken first, so these are few.
    pub(super) fn each_patch(&mut self, what: StatusCopy, body: Each<'_, 'a>) {
        let rows = self.facts.bearers.get(&(what.status, what.copy)).copied().unwrap_or_default();
        if rows.is_empty() {
            return;
        }
        let last = self.read(Key::LastPatch(what), self.roster.field.into());
        self.when(last, Compare::Greater, ZERO, |this| {
            let cursor = this.var(ONE);
            this.repeat(|this, out| {
                let row = this.get(cursor);
                let row = this.narrow(row, rows);
                body(this, row);
                this.need(row, Compare::Less, last, out);
                this.update(cursor, Binary::Add, ONE);
            });
        });
    }

    /// Writes the body for each patch of this copy that lies on the cell.
    pub(super) fn each_patch_on(&mut self, what: StatusCopy, cell: Value, body: &mut dyn FnMut(&mut Self, Borne)) {
        self.each_patch(what, &mut |this, row| {
            let place = this.read(Key::Ground(what), row);
            this.when(place, Compare::Equal, cell, |this| this.if_borne(what, row, &mut *body));
        });
    }

    pub(super) fn stacks_on(&mut self, cell: Value, status: usize) -> Value {
        let sum = self.var(ZERO);
        self.each_copy(cell, status, |this, Borne { what, bearer, .. }| {
            let stacks = this.read(Key::Stacks(what), bearer);
            this.update(sum, Binary::Add, stacks);
        });
        self.get(sum)
    }

    /// Takes the cell's own patch, else one that is not in use, else the one nearest its end.
    pub(super) fn lay(&mut self, cell: Value, status: usize, with: &With) {
        let (patches, copy, row) = (self.patches(status), self.var(ZERO), self.var(ONE));
        let choose = |this: &mut Self, what: StatusCopy, bearer: Value| {
            this.set(copy, what.copy.into());
            this.set(row, bearer);
        };
        let with_chosen = |this: &mut Self, body: &dyn Fn(&mut Self, Borne)| {
            let (copy, row) = (this.get(copy), this.get(row));
            this.switch(copy, 0..patches.len(), |this, copy| {
                let (what, rows) = patches[copy];
                let bearer = this.narrow(row, rows);
                body(this, Borne { what, bearer, last_stacks: None });
            });
        };
        self.block(|this, out| {
            this.need(cell, Compare::Unequal, ZERO, out);
            if this.is_unreachable() {
                return;
            }
            // Finding out that each copy can fill up would take a pass for each.
            patches.iter().for_each(|&(what, rows)| this.may_write(Key::Stacks(what), rows, Known::truth()));
            this.block(|this, found| {
                if this.rules.statuses[status].stacking != Stacking::Separate {
                    this.each_copy(cell, status, |this, borne| {
                        choose(this, borne.what, borne.bearer);
                        this.jump(found);
                    });
                }
                let least = this.var(FOREVER);
                for &(what, rows) in &patches {
                    this.each_row(rows, false, &mut |this, bearer| {
                        let stacks = this.read(Key::Stacks(what), bearer);
                        this.when(stacks, Compare::AtMost, ZERO, |this| {
                            choose(this, what, bearer);
                            this.jump(found);
                        });
                        let (left, so_far) = (this.left(Borne { what, bearer, last_stacks: None }), this.get(least));
                        this.when(left, Compare::Less, so_far, |this| {
                            this.set(least, left);
                            choose(this, what, bearer);
                        });
                    });
                }
                with_chosen(this, &|this, borne| {
                    this.end_status(borne, false);
                    // Its `removed` script may have taken the patch again.
                    let stacks = this.read(Key::Stacks(borne.what), borne.bearer);
                    this.need(stacks, Compare::AtMost, ZERO, out);
                });
            });
            with_chosen(this, &|this, Borne { what, bearer, .. }| {
                let last = this.read(Key::LastPatch(what), this.roster.field.into());
                let last = this.binary(Binary::Max, last, bearer);
                this.write(Key::LastPatch(what), this.roster.field.into(), last);
                this.write(Key::Ground(what), bearer, cell);
                this.put_on(what, bearer, with);
            });
        });
    }
}
