//! The Competitive Companion browser extension.

pub mod message; // a problem, as it describes one
pub mod listen; // receiving its messages
