//! How a solution ends.

/// Any error can end a solution. [`run`](crate::run()) adds the program's name and the line number.
pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;
