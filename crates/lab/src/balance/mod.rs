//! Everyone against everyone, and what a patch moves.
