//! Gives a job's temporaries the processor's registers, as far as they go.

use super::kinds::Kind;
use crate::link::op::Body;
use crate::link::registers::lives;
use iced_x86::Register::{
    self, EBP, EDI, ESI, R8D, R9D, R10D, R11D, XMM3, XMM4, XMM5, XMM6, XMM7, XMM8, XMM9, XMM10, XMM11, XMM12, XMM13,
    XMM14,
};

/// The others are for working in, or hold the queues. A call leaves the first alone.
const WHOLE: [Register; 7] = [EBP, ESI, EDI, R8D, R9D, R10D, R11D];
const REAL: [Register; 12] = [XMM3, XMM4, XMM5, XMM6, XMM7, XMM8, XMM9, XMM10, XMM11, XMM12, XMM13, XMM14];

/// The slots that come first, for registers during a call.
const KEPT: usize = WHOLE.len() + REAL.len();

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Home {
    Register(Register),
    Slot(usize),
}

pub(super) struct Homes {
    /// By temporary.
    pub homes: Vec<Home>,
    /// By temporary.
    pub reads: Vec<u32>,
    pub slots: usize,
    /// For each register, its temporaries in order, each with the first and last op of its life, from 1.
    tenants: [Vec<(usize, usize, usize)>; KEPT],
}

fn register(index: usize) -> Register {
    if index < WHOLE.len() { WHOLE[index] } else { REAL[index - WHOLE.len()] }
}

impl Homes {
    pub fn of(body: &Body, kinds: &[Kind]) -> Self {
        let mut this = Self {
            homes: vec![Home::Slot(0); body.temps],
            reads: vec![0; body.temps],
            slots: KEPT,
            tenants: Default::default(),
        };
        body.ops.iter().flat_map(|op| op.temps_read()).for_each(|temp| this.reads[temp] += 1);
        for ((first, last), temp) in lives(body) {
            let class = if kinds[temp].is_whole() { 0..WHOLE.len() } else { WHOLE.len()..KEPT };
            let until = |index: &usize| this.tenants[*index].last().map(|(_, last, _)| *last);
            // An op reads before it writes, so its result may take the register of what it read last.
            let is_free = |index: &usize| until(index).is_none_or(|until| until <= first && temp >= body.arguments);
            let longest = || class.clone().max_by_key(until).filter(|index| until(index) > Some(last));
            let (free, mut homeless) = (class.clone().find(is_free), Some(temp));
            if let Some(index) = free.or_else(longest) {
                homeless = this.tenants[index].pop_if(|_| free.is_none()).map(|(_, _, temp)| temp);
                this.tenants[index].push((first, last, temp));
                this.homes[temp] = Home::Register(register(index));
            }
            if let Some(temp) = homeless {
                this.homes[temp] = Home::Slot(this.slots);
                this.slots += 1;
            }
        }
        this
    }

    /// The registers that a call in this op would spoil, each with a slot to keep it in.
    pub fn endangered(&self, op: usize) -> impl Iterator<Item = (Register, usize)> {
        let is_held = move |index: &usize| {
            let tenants = &self.tenants[*index];
            let begun = tenants.partition_point(|(first, _, _)| *first <= op);
            tenants[..begun].last().is_some_and(|(_, last, _)| *last > op + 1)
        };
        (1..KEPT).filter(is_held).map(|index| (register(index), index))
    }
}
