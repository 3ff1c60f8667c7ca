//! `judge new`

pub mod first_steps;
pub mod interruptions;
