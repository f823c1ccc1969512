//! A designer's own game, from nothing to a report.

#[allow(dead_code)]
#[path = "../command/desk.rs"]
mod desk;
mod editing;
mod examples;
mod game_loop;
mod new;
mod pages;
mod recipes;
mod reference;
mod tables;
mod tutorial;
mod warnings;
