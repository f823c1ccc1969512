//! A fight that people play.
