//! The creature of a web page.
