//! The web lab's server.

#[allow(dead_code)]
#[path = "../command/desk.rs"]
mod desk;
