//! The second stage: making one crate of them.

pub(crate) mod shared_macros; // gives shared macros names that cannot clash
pub(crate) mod contested; // macro names that may mean more than one thing
pub(crate) mod externs; // `extern crate`, and the macros that it brings in
pub(crate) mod scope; // the names that change what the start of a path means
pub(crate) mod macro_scope; // which macro a name with no path means
pub(crate) mod paths; // points paths at the crates' new places
pub(crate) mod prelude; // supplies what older editions leave out of scope
pub(crate) mod fragments; // macro calls that another edition may read otherwise
pub(crate) mod crates; // runs those steps in turn
pub(crate) mod code; // the text of the file
