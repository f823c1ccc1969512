//! The multiplayer lobby: players, parties, live fights and what the host keeps of them. It knows no socket.
//!
//! One thread owns all of it, and takes what happens from a [`Handle`] in order. Whatever is slow, such as linking a
//! fight, is a chore for other threads.
//!
//! Internal to Liza: use the `liza` crate, whose API is kept stable.

mod allowance;
mod campaign;
mod lobby;
pub mod protocol;
mod secrets;
mod store;

pub use allowance::Allowance;
pub use lobby::{Handle, Line, Lobby, MAX_SPEED, MIN_SPEED, Said, Settings};
pub use secrets::network;

use liza_lang::{Diagnostic, Text};
use liza_rules::Error;

/// The folder under `LIZA_HOME` that holds characters, bans and mutes.
pub const FOLDER: &str = "host";

type Outcome<T = ()> = Result<T, Error>;

fn refuse<T>(message: Text) -> Outcome<T> {
    Err(Error::new(message))
}

fn with_help(message: Text, help: Text) -> Error {
    Diagnostic::nowhere(message).help(help).into()
}
