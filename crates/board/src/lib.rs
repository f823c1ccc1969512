//! The geometry of square and hex boards: distance, areas, walking, and the choice of where to stand and aim.
//! It knows neither units nor dice; where choices are equally good, the caller draws one.
//!
//! Internal to Liza: use the `liza` crate, whose API is kept stable.

mod area;
mod cells;
mod grid;
mod moves;
mod plan;
mod zone;

pub use area::{Anchor, Area, Figure, MAX_AIMED_CELLS, MAX_REACH};
pub use cells::Cells;
pub use grid::{Cell, Direction, Grid, MAX_SIDE, Offset, Tiling};
pub use moves::{Move, Walker};
pub use plan::{Cast, Plan, Planner, Preference, Priority, Target};
pub use zone::Zone;
