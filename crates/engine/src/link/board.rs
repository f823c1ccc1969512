//! Cells in scripts. Without a board each unit is its own cell, and everything is within reach.

use super::Linker;
use super::groups::{Each, Members};
use super::known::Known;
use super::memory::Key;
use super::op::{Action, ONE, Value, ZERO};
use super::script::Own;
use crate::program::{Query, Ranking, Service};
use liza_lang::Spatial;
use liza_lang::ir::Group;
use liza_lang::math::Compare;

/// A group of cells on a board, with its arguments worked out.
#[derive(Clone, Copy)]
pub(super) enum CellGroup {
    Around { centre: Value, radius: Value },
    Area { area: usize, aim: Value },
}

impl<'a> Linker<'a> {
    pub(super) fn has_board(&self) -> bool {
        self.rules.board.is_some()
    }

    pub(super) fn spatial(&mut self, spatial: Spatial, values: &[Value]) -> Value {
        let area = self.actor.ability.and_then(|ability| self.rules.abilities[ability].area);
        let range = values.get(3).copied().unwrap_or(ZERO);
        match (spatial, values) {
            (Spatial::At, &[unit]) => self.cell_of(unit),
            (Spatial::Occupant, &[cell]) => self.occupant(cell),
            (Spatial::Aim, _) => self.aim(),
            (Spatial::Here, _) if self.is_on_ground(self.own_status().what.status) => self.place_of(self.own_status()),
            (Spatial::Here, _) => self.cell_of(self.own_status().bearer),
            (Spatial::Caught, &[cell]) if area.is_none() => self.passes(|this, fails| {
                let aim = this.aim();
                this.need(cell, Compare::Equal, aim, fails);
                this.need(cell, Compare::Unequal, ZERO, fails);
            }),
            (Spatial::Reaches | Spatial::Inside | Spatial::Caught, _) if !self.has_board() => ONE,
            _ if !self.has_board() => ZERO,

            (Spatial::X, _) => self.query(Query::X, values),
            (Spatial::Y, _) => self.query(Query::Y, values),
            (Spatial::CellAt, &[x, y]) => {
                let (x, y) = (self.finite(x), self.finite(y));
                self.query(Query::CellAt, &[x, y])
            }
            (Spatial::Free, &[cell]) => self.given_cells(&[cell], |this| {
                let holder = this.query(Query::Holder, &[cell]);
                this.test(holder, Compare::Equal, ZERO)
            }),
            (Spatial::Distance, &[from, to]) => self.distance(from, to),
            (Spatial::Reaches, &[unit, goal, steps, ..]) => {
                let (from, steps, range) = (self.cell_of(unit), self.finite(steps), self.finite(range));
                self.given_cells(&[from, goal], |this| this.query(Query::Reaches, &[from, goal, steps, range]))
            }
            (Spatial::Inside, &[cell, area, aim]) => {
                // An area is written as a bare name.
                self.covers(area.constant().unwrap_or_default() as usize, cell, self.actor.source, aim)
            }
            (Spatial::Caught, &[cell]) => {
                let aim = self.aim();
                self.covers(area.unwrap_or_default(), cell, self.caster(), aim)
            }
            (Spatial::Walk, &[unit, goal, steps, ..]) => self.walk(unit, goal, steps, range),
            (Spatial::Leap, &[unit, goal]) => self.leap(unit, goal),
            (Spatial::Push, &[unit, from, steps]) => self.push(unit, from, steps),
            _ => unreachable!("the checker has matched {spatial:?} with its arguments"),
        }
    }

    pub(super) fn query(&mut self, query: Query, arguments: &[Value]) -> Value {
        let known = match query {
            Query::Reaches | Query::Covers { .. } | Query::CanPlan { .. } => Known::truth(),
            Query::Holder => Known::among(self.roster.units).or(Known::Const(0.0)),
            _ => Known::Any,
        };
        self.compute(Action::Call(Service::Space(query)), arguments, known)
    }

    /// What the body gives, or 0 if one of the cells is `none`.
    fn given_cells(&mut self, cells: &[Value], body: impl FnOnce(&mut Self) -> Value) -> Value {
        let result = self.var(ZERO);
        self.block(|this, nowhere| {
            cells.iter().for_each(|cell| this.need(*cell, Compare::Unequal, ZERO, nowhere));
            let value = body(this);
            this.set(result, value);
        });
        self.get(result)
    }

    pub(super) fn cell_of(&mut self, unit: Value) -> Value {
        if self.has_board() { self.read(Key::At, unit) } else { unit }
    }

    pub(super) fn occupant(&mut self, cell: Value) -> Value {
        let occupant = self.var(ZERO);
        self.when(cell, Compare::Unequal, ZERO, |this| {
            let unit = if this.has_board() { this.query(Query::Holder, &[cell]) } else { cell };
            this.block(|this, empty| {
                this.need_active(unit, empty);
                this.set(occupant, unit);
            });
        });
        self.get(occupant)
    }

    pub(super) fn distance(&mut self, from: Value, to: Value) -> Value {
        self.ask(Service::Distance, &[from, to])
    }

    fn covers(&mut self, area: usize, cell: Value, caster: Value, aim: Value) -> Value {
        let from = self.cell_of(caster);
        self.query(Query::Covers { area }, &[cell, caster, from, aim])
    }

    fn caster(&self) -> Value {
        if let Own::Cast { caster, .. } = self.actor.own { caster } else { self.actor.source }
    }

    fn aim(&mut self) -> Value {
        self.actor.ability.map_or(ZERO, |ability| self.read(Key::Aim(ability), self.caster()))
    }

    pub(super) fn cells(&mut self, group: &'a Group) -> Members {
        let (Group::Around(centre, _) | Group::Area(_, centre)) = group else { unreachable!("these are not cells") };
        let centre = self.value(centre);
        match *group {
            Group::Area(area, _) if self.has_board() => Members::Cells(CellGroup::Area { area, aim: centre }),
            Group::Around(_, ref radius) if self.has_board() => {
                let radius = self.value(radius);
                Members::Cells(CellGroup::Around { centre, radius: self.finite(radius) })
            }
            _ => Members::One { item: centre, must_be_active: false },
        }
    }

    /// Row by row.
    pub(super) fn each_cell(&mut self, group: CellGroup, body: Each<'_, 'a>) {
        let (CellGroup::Around { centre, .. } | CellGroup::Area { aim: centre, .. }) = group;
        self.when(centre, Compare::Unequal, ZERO, |this| {
            this.with_pile(Ranking::Listed, None, |this, pile| {
                let (selector, source) = (pile.selector, this.actor.source);
                match group {
                    CellGroup::Around { radius, .. } => this.query(Query::Around { selector }, &[centre, radius]),
                    CellGroup::Area { area, aim } => {
                        let from = this.cell_of(source);
                        this.query(Query::Covered { selector, area }, &[source, from, aim])
                    }
                };
                this.take_each(pile, None, body);
            });
        });
    }
}
