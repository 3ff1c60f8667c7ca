//! `judge new` and `judge init`

pub mod contests;
pub mod one_problem;
pub mod templates;
pub mod workspaces;
