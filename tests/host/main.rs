//! The lobby, over real sockets on loopback.

mod challenges;
mod characters;
mod chat;
mod client;
mod console;
#[allow(dead_code)]
#[path = "../command/desk.rs"]
mod desk;
mod fights;
mod guards;
mod host;
mod joining;
mod parties;
mod stored;
