//! The web lab: its server over HTTP, and its pages in a browser.

mod browser;
mod builder;
#[allow(dead_code)]
#[path = "../command/desk.rs"]
mod desk;
mod domsters;
mod guards;
mod lab;
mod pages;
mod questions;
mod runs;
mod saves;
mod types;
