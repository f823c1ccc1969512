//! Changes to pools, and the tallies that they feed.

use super::Linker;
use super::memory::Key;
use super::op::{Value, ZERO};
use crate::program::Note;
use liza_lang::math::{Binary, Compare, Unary};

/// One change that a script asked for.
#[derive(Clone, Copy)]
struct Change {
    unit: Value,
    pool: usize,
    before: Value,
    /// Where the pool would stand if it had no bounds.
    wanted: Value,
    gain: Value,
    loss: Value,
}

impl Linker<'_> {
    pub(super) fn change_pool(&mut self, unit: Value, pool: usize, operator: Option<Binary>, value: Value) {
        self.block(|this, done| {
            this.need_alive(unit, done);
            let before = this.read(Key::Pool(pool), unit);
            let wanted = operator.map_or(value, |operator| this.binary(operator, before, value));
            let is_loss = operator == Some(Binary::Subtract);
            let size = match operator {
                Some(Binary::Add | Binary::Subtract) => value,
                _ => this.binary(Binary::Subtract, wanted, before),
            };
            // The way that the script wrote is tried first, and the other is negated only if it is taken.
            for (compare, gains) in [(Compare::Greater, !is_loss), (Compare::Less, is_loss)] {
                this.when(size, compare, ZERO, |this| {
                    let opposite = this.unary(Unary::Negate, size);
                    let (gain, loss) = if is_loss { (opposite, size) } else { (size, opposite) };
                    let change = Change { unit, pool, before, wanted, gain, loss };
                    if gains {
                        this.gain(change)
                    } else {
                        this.lose(change)
                    }
                    this.jump(done);
                });
            }
            this.finite(size);
        });
    }

    fn lose(&mut self, change: Change) {
        self.block(|this, done| {
            this.when(change.wanted, Compare::Greater, ZERO, |this| {
                this.settle(change, change.wanted, false, change.loss, ZERO);
                this.jump(done);
            });
            this.finite(change.loss);
            let excess = this.unary(Unary::Negate, change.wanted);
            this.settle(change, ZERO, false, change.before, excess);
            if this.rules.pools[change.pool].vital {
                this.fall(change.unit);
            }
        });
    }

    fn gain(&mut self, change: Change) {
        self.block(|this, done| {
            let max = this.read(Key::Stat(this.rules.pools[change.pool].max), change.unit);
            this.when(change.wanted, Compare::AtMost, max, |this| {
                this.settle(change, change.wanted, true, change.gain, ZERO);
                this.jump(done);
            });
            this.finite(change.gain);
            let fitted = this.binary(Binary::Subtract, max, change.before);
            let excess = this.binary(Binary::Subtract, change.wanted, max);
            this.settle(change, max, true, fitted, excess);
        });
    }

    fn settle(&mut self, change: Change, after: Value, gains: bool, fitted: Value, excess: Value) {
        let Change { unit, pool, before, gain, .. } = change;
        for (tally, declared) in self.rules.tallies.iter().enumerate() {
            if let Some(feed) = declared.feed.filter(|feed| feed.pool == pool && feed.gains == gains) {
                let credited = if feed.credits_target { unit } else { self.actor.source };
                self.tally(tally, credited, if feed.excess { excess } else { fitted });
            }
        }
        self.log(Note::Pool { pool }, &[unit, before, after, gain]);
        self.write(Key::Pool(pool), unit, after);
    }

    /// Sets a pool without counting it as a gain or a loss.
    pub(super) fn resize_pool(&mut self, unit: Value, pool: usize, value: Value, max: Value) {
        self.write(Key::Pool(pool), unit, value);
        self.log(Note::Resized { pool }, &[unit, value, max]);
        if self.rules.pools[pool].vital {
            self.block(|this, stands| {
                this.need(value, Compare::AtMost, ZERO, stands);
                this.need_alive(unit, stands);
                this.fall(unit);
            });
        }
    }
}
