//! The web lab's server.
