//! The arguments that the lab's questions share.
