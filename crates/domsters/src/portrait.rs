//! A creature's picture.
