//! The `liza` command, run as a user runs it.

mod bad_input;
mod boards;
mod browsing;
mod desk;
mod faults;
mod gen5;
mod hostile;
mod library;
mod manual;
mod pausing;
mod play;
mod replays;
mod reports;
mod rule_tests;
mod scene;
mod stored;
mod terminal;
mod waves;
mod words;
