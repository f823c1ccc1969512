//! Teamfight Tactics: the built-in ruleset as its fights show it, and the importer.

mod advice;
mod audit;
mod boards;
mod data;
#[allow(dead_code)]
#[path = "../command/desk.rs"]
mod desk;
mod import;
mod reading;
