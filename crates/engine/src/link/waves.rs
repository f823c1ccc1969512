//! A side that comes in waves: each enters once the one before it has fallen.

use super::Linker;
use super::jobs::Task;
use super::known::Set;
use super::memory::Key;
use super::op::Value;
use super::script::Actor;
use crate::program::{FALLEN, Lane};
use liza_lang::EngineHook;
use liza_lang::math::Compare;

impl Linker<'_> {
    /// The rows of each of the side's waves, in order.
    fn waves(&self, side: usize) -> Vec<Set> {
        self.scenario.waves(side - 1).iter().map(|wave| wave.iter().map(|unit| unit + 1).collect()).collect()
    }

    pub(super) fn call_waves(&mut self) {
        let field = Value::from(self.roster.field);
        for side in 1..=self.scenario.sides.len() {
            let waves = self.waves(side);
            for (next, before) in (1..waves.len()).zip(waves) {
                self.block(|this, not_yet| {
                    let called = this.read(Key::Wave(side), field);
                    this.need(called, Compare::Equal, next - 1, not_yet);
                    for row in before.iter() {
                        this.need_state(row.into(), FALLEN, not_yet);
                    }
                    this.add_to(Key::Wave(side), field, 1.0);
                    let task = Task::Wave { side, wave: next };
                    match &this.rules.game.between_waves {
                        Some(script) => {
                            let seconds = this.number(script, &[]);
                            this.queue_after(seconds, task, &[]);
                        }
                        None => this.queue(Lane::Step, task, &[]),
                    }
                });
            }
        }
    }

    /// All are in the fight before any hears `start`.
    pub(super) fn bring_wave(&mut self, side: usize, wave: usize) {
        let rows = self.waves(side)[wave];
        for row in rows.iter() {
            self.enter(row.into());
            self.start_first_cooldowns(row);
        }
        for unit in rows.iter().map(Value::from) {
            self.block(|this, is_out| {
                this.need_active(unit, is_out);
                this.acting(Actor::unit(unit), |this| this.raise(EngineHook::Start as usize, &[unit]));
            });
        }
    }
}
