//! What all the stages know of Rust source.

pub(crate) mod tokens; // tokens, and edits at their places
pub(crate) mod macros; // the calls and definitions of macros
pub(crate) mod use_trees; // `use` items, name by name
pub(crate) mod cfg; // settles features and tests in conditions
pub(crate) mod configurations; // the conditions that are left, and how far rustc can see past them
pub(crate) mod items; // a list of tokens -> its items
pub(crate) mod scopes; // the names that each module and block has
pub(crate) mod globs; // which globs may bring in a name
pub(crate) mod resolve; // what a path names
pub(crate) mod marks; // tell which file and line a piece came from
pub(crate) mod quoting; // which macros turn their arguments into text
