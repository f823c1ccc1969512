//! Runs one fight of a program.

mod agenda;
mod aiming;
mod chains;
mod control;
mod dice;
mod execute;
mod faults;
mod fight;
mod log;
#[cfg_attr(not(target_arch = "x86_64"), path = "portable.rs")]
mod native;
mod piles;
mod position;
mod queues;
mod schedule;
mod services;
mod space;
mod state;
mod tier;
mod uptimes;

pub(crate) use dice::stream_seed;
pub use fight::Fight;
pub(crate) use tier::{Source, Tier};

use crate::Luck;
use crate::program::{Cause, Memory, Program};
use state::State;

/// A fight while it runs.
struct Run<'a, 'luck> {
    program: &'a Program,
    state: &'a mut State,
    luck: Option<&'a mut (dyn Luck + 'luck)>,
    /// Whether each roll must be shown to the luck or to the log.
    shows_rolls: bool,
    bounds: schedule::Bounds,
}

/// Why the code stopped short, and at which instruction if it was in one.
struct Failure {
    cause: Cause,
    at: Option<usize>,
}

impl From<Cause> for Failure {
    fn from(cause: Cause) -> Self {
        Self { cause, at: None }
    }
}

/// Implements `Clone` with a `clone_from` that reuses each field's allocation, which the derived one does not.
macro_rules! reusable {
    ($(#[$meta:meta])* $seen:vis struct $name:ident { $($(#[$note:meta])* $shown:vis $field:ident: $ty:ty,)* }) => {
        $(#[$meta])*
        $seen struct $name { $($(#[$note])* $shown $field: $ty,)* }

        impl Clone for $name {
            fn clone(&self) -> Self {
                Self { $($field: Clone::clone(&self.$field),)* }
            }

            fn clone_from(&mut self, other: &Self) {
                $(self.$field.clone_from(&other.$field);)*
            }
        }
    };
}
use reusable;

fn blank_memory() -> Box<Memory> {
    // Zeroed pages cost nothing until they are touched.
    vec![0.0; crate::program::MEMORY].into_boxed_slice().try_into().expect("the length is the array's")
}
