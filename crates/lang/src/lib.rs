//! Liza's script language: syntax, type checker and typed tree. It knows neither fights nor files.
//!
//! Internal to Liza: use the `liza` crate, whose API is kept stable.

mod builtin;
mod check;
mod diagnostic;
pub mod ir;
pub mod math;
mod syntax;
mod text;
mod vocabulary;

pub use builtin::{Builtin, Spatial};
pub use check::{Checker, Own, OwnKind, Power, Scope};
pub use diagnostic::{Diagnostic, FileId, Snippet, Span, is_near_miss, nearest};
pub use syntax::{MAX_NESTING, is_name, is_reserved};
pub use text::{Language, Text};
pub use vocabulary::*;
