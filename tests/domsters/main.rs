//! DOMsters, played as a user plays it.

mod collection;
#[allow(dead_code)]
#[path = "../command/desk.rs"]
mod desk;
mod odds;
mod scan;
