//! Variants of a scenario on the same dice.
