//! Drops from the libraries what the solution cannot reach.
//!
//! It goes by names. Each part of a library waits for some names, and once it is kept it mentions
//! others. All that share a name stay or go together, so no name that is used changes its meaning.
//! That keeps too much rather than too little, and does not depend on the platform.
//!
//! - An item stays if kept code mentions its name, in a format string too. `write!` counts as naming
//!   `write_fmt`, and with a provided crate a type keeps all its own methods.
//! - A function stays if it may hold an impl for a type from outside it, even through a macro.
//! - An impl stays if its types and its trait do. An impl of a trait from std, such as `Drop`, keeps
//!   every method. A library's own trait loses only methods that nothing names.
//! - A macro call stays whole if anything that it may define or implement is used.
//! - A macro rule goes if rustc reaches it in no call. All stay if any kept code has a `cfg` that
//!   depends on the platform or the profile.

mod mentions; // the names that a piece of code uses
mod imports; // `use` items, name by name
mod definitions; // which names are surely the libraries' own types and traits
mod macro_calls; // what a macro call may define or implement
mod parts; // cuts the libraries into parts, and says what each waits for
pub(crate) mod macro_rules; // drops the rules of a macro that no call reaches

use crate::text::{Edits, place, tokenize};
use anyhow::Result;
use parts::Part;
use std::collections::HashSet;

/// `libraries` holds one module for each library. The macros of a provided crate are unseen, and
/// may call any method of a type.
pub(crate) fn unused_items(
    solution: &str,
    libraries: &str,
    has_unseen_macros: bool,
) -> Result<String> {
    let file: syn::File = syn::parse_str(libraries)?;
    let cut = parts::cut(&file.items, has_unseen_macros);
    let kept = reached(&cut.parts, mentions::of(&tokenize(solution)?));

    let dropped = cut.parts.iter().zip(&kept).filter(|(_, kept)| !**kept);
    let mut changes: Vec<_> =
        dropped.filter_map(|(part, _)| Some((part.place.clone()?, String::new()))).collect();
    for (tree, first_part) in cut.imports {
        let rest = imports::retain(tree, &mut kept[first_part..].iter().copied());
        changes.extend(rest.map(|text| (place(tree), text)));
    }
    // A change within a part that goes whole is not made.
    changes.sort_by_key(|(place, _)| (place.start, usize::MAX - place.end));
    let (mut edits, mut done) = (Edits::default(), 0);
    for (place, text) in changes {
        if place.start >= done {
            done = place.end;
            edits.replace(place, text);
        }
    }
    Ok(edits.apply(libraries))
}

fn reached(parts: &[Part], roots: Vec<String>) -> Vec<bool> {
    let mut mentioned: HashSet<&String> = roots.iter().collect();
    let (mut kept, mut grew) = (vec![false; parts.len()], true);
    while std::mem::take(&mut grew) {
        for (part, kept) in parts.iter().zip(&mut kept).filter(|(_, kept)| !**kept) {
            if part.waits_for.iter().all(|names| names.iter().any(|name| mentioned.contains(name)))
            {
                mentioned.extend(&part.mentions);
                (*kept, grew) = (true, true);
            }
        }
    }
    kept
}
