//! Questions about a whole ruleset: what is too strong, and what a patch moves.

mod bouts;
mod changes;
mod contribution;
mod diff;
mod draft;
mod matrix;
mod placing;
mod regression;
mod roster;
mod share;
mod shift;
mod subjects;
mod teams;

pub use bouts::{LeftOut, MAX_MATCHUP_FIGHTS, MatchupFault, Run};
pub use changes::{Change, ChangeKind};
pub use contribution::Contribution;
pub use diff::{Diff, Gate, Patch, Skipped};
pub use matrix::{Duels, MATRIX_FIGHTS, Matrix, Standing};
pub use regression::Effect;
pub use roster::{Entrant, MAX_PRESETS};
pub use share::Share;
pub use shift::Shift;
pub use teams::{Contributions, MAX_MATCHUPS, TEAM_FIGHTS, Teams};
