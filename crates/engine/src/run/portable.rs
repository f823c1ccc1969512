//! Stands in for `native` on other processors, where the interpreter plays every fight.

use super::state::State;
use crate::Tallies;
use crate::program::{Memory, Program};

#[derive(Debug)]
pub(crate) enum Native {}

pub(super) enum Frame {}

impl Native {
    pub(super) fn compile(_: &Program) -> Option<Self> {
        None
    }
}

impl Frame {
    pub fn new(native: &Native) -> Self {
        match *native {}
    }

    pub fn play(&mut self, _: &Native, _: &Program, _: &mut State, _: &mut Memory, _: (u64, u64)) -> Option<u32> {
        match *self {}
    }

    pub fn empty_into(&mut self, _: &Native, _: &mut Tallies) {
        match *self {}
    }
}
