//! What each fuzz target does with an input, and the inputs that it starts from.
//!
//! The loader's tests include this file and play every seed, which keeps it compiling without libFuzzer.

pub mod checker;
pub mod loader;
pub mod parser;
mod samples;

pub use samples::prepare;
