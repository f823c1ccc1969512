//! Casts with a range, which choose where to stand and aim.

use super::Linker;
use super::known::{Known, Set};
use super::op::{Action, Label, ONE, Value, ZERO};
use super::roster::NONE;
use crate::program::{Detail, Note, Query, Service};
use liza_lang::ir::{ExprKind, Selector};
use liza_lang::math::Compare;
use liza_rules::Aiming;

impl<'a> Linker<'a> {
    /// The caster, its cell, its steps and its range.
    fn reach(&mut self, aiming: &'a Aiming, caster: Value) -> [Value; 4] {
        [caster, self.cell_of(caster), self.number(&aiming.steps, &[]), self.number(&aiming.range, &[])]
    }

    /// Goes on only if the ability has no range, or could be cast at this target after its walk.
    pub(super) fn need_in_reach(&mut self, index: usize, caster: Value, target: Value, otherwise: Label) {
        let ability = &self.rules.abilities[index];
        let Some(aiming) = &ability.aiming else { return };
        let reach = self.reach(aiming, caster);
        self.query(Query::Gather, &[]);
        self.consider(target, ONE, &[]);
        let is_in_reach = self.query(Query::CanPlan { ability: index as u32 }, &reach);
        self.need(is_in_reach, Compare::Unequal, false, otherwise);
    }

    /// A unit that has no cell can be neither aimed at nor caught.
    fn consider(&mut self, unit: Value, may_aim: Value, keys: &[Value]) {
        let cell = self.cell_of(unit);
        self.when(cell, Compare::Unequal, ZERO, |this| {
            this.query(Query::Consider, &[&[unit, cell, may_aim], keys].concat());
        });
    }

    /// Walks to the best place for the cast, and gives the target and the aim. With `only`, no other target is weighed.
    pub(super) fn take_aim(
        &mut self,
        index: usize,
        caster: Value,
        (only, is_named): (Value, bool),
        otherwise: Label,
    ) -> (Value, Value) {
        let ability = &self.rules.abilities[index];
        let (Some(aiming), ExprKind::Pick(selector)) = (&ability.aiming, &ability.target.body.kind) else {
            unreachable!("the ability has a range, and a target is a `pick`")
        };
        let reach = self.reach(aiming, caster);
        self.need(reach[1], Compare::Unequal, ZERO, otherwise);
        if is_named {
            self.need(only, Compare::Unequal, ZERO, otherwise);
        }
        let is_open = if is_named { ZERO } else { self.test(only, Compare::Equal, ZERO) };
        self.query(Query::Gather, &[]);
        self.when(is_open, Compare::Equal, false, |this| this.consider(only, ONE, &[]));
        let mut targets = self.rows_of(only) | Set::of(NONE);
        let (exit, _) = self.in_frame(&ability.target, None, Vec::new(), |this| {
            targets = targets | this.quietly(|this| this.gather(selector, only, is_open, ability.area.is_some()));
        });
        self.place(exit);
        if self.is_unreachable() {
            return (ZERO, ZERO);
        }
        let plan = Query::Plan { ability: index as u32, ties: self.live_stream("tie") };
        let target = self.compute(Action::Call(Service::Space(plan)), &reach, Known::among(targets));
        self.need(target, Compare::Unequal, ZERO, otherwise);
        let [stand, steps, aim] =
            [Detail::Stand, Detail::Steps, Detail::Aim].map(|it| self.query(Query::Detail(it), &[]));
        self.relocate(caster, (reach[1], stand), steps, Note::Walked);
        // A `before` trigger may have answered the walk.
        self.need_active(caster, otherwise);
        (target, aim)
    }

    /// Lists the selector's group, and gives the rows that may be in it. Those that its filter rules out, and all but
    /// `only` unless the choice `is_open`, matter only to an area.
    fn gather(&mut self, selector: &'a Selector, only: Value, is_open: Value, has_area: bool) -> Set {
        let members = self.members(&selector.group);
        self.each_member(&members, true, &mut |this, unit| {
            this.block(|this, next| {
                this.need_member(&members, unit, next);
                this.block(|this, bystander| {
                    this.need(is_open, Compare::Unequal, false, bystander);
                    this.bind(selector, unit);
                    selector.filter.iter().for_each(|filter| this.jump_if(filter, false, bystander));
                    let keys = this.keys(selector);
                    this.consider(unit, ONE, &keys);
                    this.jump(next);
                });
                if has_area {
                    this.when(unit, Compare::Unequal, only, |this| this.consider(unit, ZERO, &[]));
                }
            });
        });
        self.possible(&members).unwrap_or(self.roster.everything)
    }
}
