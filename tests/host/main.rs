//! The lobby, over real sockets on loopback.
