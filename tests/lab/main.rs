//! The lab's questions, asked as a user asks them.

mod balance;
#[allow(dead_code)]
#[path = "../command/desk.rs"]
mod desk;
mod exact;
mod optimize;
mod reports;
mod studies;
