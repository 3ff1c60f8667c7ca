//! `use` items, name by name.

use crate::syntax::tokens::{name_of, place};
use syn::UseTree;

/// One imported name, or one glob.
#[derive(Clone)]
pub(crate) struct Import {
    pub path: Vec<String>,
    /// What it is called here. A glob has no name.
    pub alias: Option<String>,
    /// The offset of its last segment, or of its `*`.
    pub offset: usize,
}

impl Import {
    /// The last segment of the path.
    pub(crate) fn target(&self) -> &str {
        self.path.last().map_or("", String::as_str)
    }
}

pub(crate) fn of(tree: &UseTree) -> Vec<Import> {
    let mut imports = Vec::new();
    collect(tree, Vec::new(), &mut imports);
    imports
}

fn collect(tree: &UseTree, mut path: Vec<String>, imports: &mut Vec<Import>) {
    let (last, rename) = match tree {
        UseTree::Path(step) => {
            path.push(name_of(&step.ident));
            return collect(&step.tree, path, imports);
        }
        UseTree::Group(group) => {
            for tree in &group.items {
                collect(tree, path.clone(), imports);
            }
            return;
        }
        UseTree::Glob(star) => {
            return imports.push(Import { path, alias: None, offset: place(star).start });
        }
        UseTree::Name(leaf) => (&leaf.ident, None),
        UseTree::Rename(leaf) => (&leaf.ident, Some(name_of(&leaf.rename))),
    };
    // `parent::{self}` imports the parent.
    if last != "self" || path.is_empty() {
        path.push(name_of(last));
    }
    let alias = rename.or(path.last().cloned());
    imports.push(Import { path, alias, offset: place(last).start });
}

/// The tree with only the imports that `kept` answers true for, in the order of [`of`]. `None` if
/// there are none.
pub(crate) fn retain(tree: &UseTree, kept: &mut impl Iterator<Item = bool>) -> Option<String> {
    let leaf = match tree {
        UseTree::Path(step) => {
            return Some(format!("{}::{}", step.ident, retain(&step.tree, kept)?));
        }
        UseTree::Group(group) => {
            let trees: Vec<_> = group.items.iter().filter_map(|tree| retain(tree, kept)).collect();
            if trees.is_empty() {
                return None;
            }
            return Some(format!("{{{}}}", trees.join(", ")));
        }
        UseTree::Glob(_) => "*".to_string(),
        UseTree::Name(leaf) => leaf.ident.to_string(),
        UseTree::Rename(leaf) => format!("{} as {}", leaf.ident, leaf.rename),
    };
    if kept.next()? { Some(leaf) } else { None }
}
