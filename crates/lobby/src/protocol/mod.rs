//! Every message between a host and its players. `docs/protocol.md` describes them, so their names stay.

mod character;
mod reading;
mod reports;
mod requests;

pub use character::{Attribute, Build, Dungeon, Figure, Points, Reward, Sheet, Shown, Talent, TalentKind, Weapon};
pub use reports::{
    Activity, Challenge, FightKind, Frame, Invitation, Limits, Listed, Party, Portrayed, Reason, Report, Roster, Seated,
};
pub use requests::{Hello, Pick, Request};

/// Changes whenever a client of the last version would be misled.
pub const VERSION: u32 = 1;

/// The host included.
pub const MAX_PLAYERS: usize = 16;
pub const MAX_PARTY: usize = 4;
pub const MAX_NAME_CHARS: usize = 24;
pub const MAX_CHAT_CHARS: usize = 300;
pub const MAX_MESSAGE_BYTES: usize = 32 << 10;
pub const MAX_APPRAISED: usize = 12;

/// What the console calls a connection id. It is not used again while the host runs.
pub type PlayerId = u32;

pub const HOST: PlayerId = 0;
