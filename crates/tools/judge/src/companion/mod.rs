//! The Competitive Companion browser extension.

pub(crate) mod message; // a problem, as it describes one
pub(crate) mod listen; // receiving its messages
