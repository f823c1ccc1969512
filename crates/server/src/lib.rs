//! The web lab's server, and in `host/` the sockets of the multiplayer host.
//!
//! Of the lab, only `http/` knows HTTP. Each other area is plain functions from a question to an answer, listed in `routes.rs`.
//!
//! Internal to Liza: use the `liza` crate, whose API is kept stable.

mod builder;
mod domsters;
mod draft;
mod fights;
mod games;
mod host;
mod http;
mod lab;
mod problem;
mod routes;
mod run;
mod typescript;

pub use domsters::Domsters;
pub use games::Lab;
pub use host::{Host, PublicUrl, Reach};
pub use http::{App, Server};
pub use routes::typescript;

use liza_lang::Language;
use std::sync::Arc;

/// What every route is given beside its question.
struct Context {
    lab: Arc<Lab>,
    /// Of the names in the answer.
    language: Language,
}

type Answer<T> = Result<T, problem::Problem>;
