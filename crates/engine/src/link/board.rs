//! Cells and summons. Without a board each unit is its own cell, and everything is within reach.

use super::Linker;
use super::groups::Members;
use super::memory::Key;
use super::op::{ONE, Value, ZERO};
use super::script::Own;
use liza_lang::ir::Group;
use liza_lang::math::Compare;
use liza_lang::{Spatial, text};

impl<'a> Linker<'a> {
    pub(super) fn spatial(&mut self, spatial: Spatial, values: &[Value]) -> Value {
        match spatial {
            Spatial::At => values[0],
            Spatial::Occupant => {
                let occupant = self.var(ZERO);
                self.block(|this, empty| {
                    this.need_active(values[0], empty);
                    this.set(occupant, values[0]);
                });
                self.get(occupant)
            }
            Spatial::Reaches | Spatial::Inside => ONE,
            Spatial::Aim => self.aim(),
            Spatial::Caught if self.actor.ability.is_some_and(|it| self.rules.abilities[it].area.is_some()) => ONE,
            Spatial::Caught => {
                let aim = self.aim();
                self.test(values[0], Compare::Equal, aim)
            }
            Spatial::Here => self.own_status().bearer,
            _ => ZERO,
        }
    }

    fn aim(&mut self) -> Value {
        let caster = if let Own::Cast { caster, .. } = self.actor.own { caster } else { self.actor.source };
        self.actor.ability.map_or(ZERO, |ability| self.read(Key::Aim(ability), caster))
    }

    pub(super) fn cells(&mut self, group: &'a Group) -> Members {
        let (Group::Around(centre, _) | Group::Area(_, centre)) = group else { unreachable!("these are not cells") };
        Members::One { item: self.value(centre), must_be_active: false }
    }

    pub(super) fn summon(&mut self, _near: Value) -> Value {
        self.refuse(text!("summons cannot be linked", "no se pueden enlazar las invocaciones"));
        ZERO
    }
}
