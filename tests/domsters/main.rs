//! DOMsters, played as a user plays it.

mod collection;
#[allow(dead_code)]
#[path = "../command/desk.rs"]
mod desk;
mod encounters;
mod fusion;
mod home;
mod journey;
mod odds;
mod scan;
mod storage;
