//! The multiplayer lobby: players, parties, live fights and what the host keeps of them. It knows no socket.
//!
//! Internal to Liza: use the `liza` crate, whose API is kept stable.
