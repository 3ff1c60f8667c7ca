//! The third stage: dropping what the solution cannot reach.

mod mentions; // the names that a piece of code uses
mod expansion; // what a macro call may define or implement
mod modules; // which type or trait a path means
mod headers; // the types and traits that an impl needs
mod parts; // parts that stay or go, and finding those that stay
mod cut; // the libraries -> their parts
mod macro_rules; // drops the rules of a macro that no call reaches
mod by_names; // drops the items that nothing names
mod rounds; // asks rustc about what is left
