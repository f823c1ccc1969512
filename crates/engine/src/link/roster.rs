//! The scenario's units, by row.

use super::known::Set;
use liza_rules::{Cell, Rules, Scenario, Slot, Unit};

pub(super) const NONE: usize = 0;

pub(super) struct Roster<'a> {
    rules: &'a Rules,
    seats: Vec<Seat<'a>>,
    pub rows: usize,
    pub field: usize,
    /// Neither `none` nor the field.
    pub units: Set,
    pub everything: Set,
    /// Where each unit starts, or would; empty without a board.
    pub cells: Vec<Cell>,
}

struct Seat<'a> {
    unit: &'a Unit,
    /// From 1.
    side: usize,
    /// Its position in its side.
    place: usize,
}

impl<'a> Roster<'a> {
    pub fn of(scenario: &'a Scenario) -> Self {
        let mut seats: Vec<Seat> = Vec::new();
        for (side, unit) in scenario.units() {
            seats.push(Seat { unit, side: side + 1, place: seats.iter().filter(|it| it.side == side + 1).count() });
        }
        let field = seats.len() + 1;
        let (units, everything) = ((1..field).collect(), (0..=field).collect());
        Self { rules: &scenario.rules, seats, rows: field + 1, field, units, everything, cells: Vec::new() }
    }

    fn seat(&self, row: usize) -> Option<&Seat<'a>> {
        self.seats.get(row.checked_sub(1)?)
    }

    pub fn unit(&self, row: usize) -> Option<&'a Unit> {
        self.seat(row).map(|seat| seat.unit)
    }

    /// 0 for `none` and the field.
    pub fn side(&self, row: usize) -> usize {
        self.seat(row).map_or(0, |seat| seat.side)
    }

    pub fn place(&self, row: usize) -> usize {
        self.seat(row).map_or(0, |seat| seat.place)
    }

    pub fn on_side(&self, side: usize) -> Set {
        self.units.filter(|row| self.side(row) == side)
    }

    pub fn is_summon(&self, row: usize) -> bool {
        self.unit(row).is_some_and(|unit| unit.summoner.is_some())
    }

    /// Those who keep the side from being knocked out.
    pub fn mainstays(&self, side: usize) -> Set {
        self.on_side(side).filter(|row| !self.is_summon(row))
    }

    pub fn ability_slots(&self, row: usize) -> &'a [Slot] {
        self.unit(row).map_or(&[], |unit| unit.abilities(self.rules))
    }

    /// Those in its slots, then those that every unit has.
    pub fn abilities(&self, row: usize) -> Vec<usize> {
        let common = self.unit(row).into_iter().flat_map(|_| &self.rules.game.abilities);
        self.ability_slots(row).iter().map(|slot| slot.holds).chain(common.copied()).collect()
    }

    pub fn equipment(&self, row: usize) -> &'a [Slot] {
        self.unit(row).map_or(&[], |unit| unit.equipment(self.rules))
    }

    /// Each piece's status and copy: a second of one kind is its next copy.
    pub fn worn(&self, row: usize) -> impl Iterator<Item = (usize, usize)> + use<'a> {
        let slots = self.equipment(row);
        let earlier = move |at: usize| slots[..at].iter().filter(|it| it.holds == slots[at].holds).count();
        (0..slots.len()).map(move |at| (slots[at].holds, earlier(at)))
    }

    pub fn base_stat(&self, row: usize, stat: usize) -> f64 {
        match self.unit(row) {
            Some(unit) => unit.base_stat(stat, self.rules),
            None if row == NONE => 0.0,
            None => self.rules.stats[stat].setting.default,
        }
    }
}
