//! `use` items, name by name.

use super::mentions::name;
use syn::UseTree;

/// One imported name, or one glob.
pub(super) struct Import {
    pub path: Vec<String>,
    /// What it is called here. A glob has no name.
    pub alias: Option<String>,
}

impl Import {
    /// The last segment of the path.
    pub(super) fn target(&self) -> &str {
        self.path.last().map_or("", String::as_str)
    }

    /// Whether it comes from outside the bundle. `relink` has left no other kind of root.
    pub(super) fn is_foreign(&self) -> bool {
        !self.path.first().is_some_and(|root| is_own_root(root))
    }
}

pub(super) fn is_own_root(segment: &str) -> bool {
    ["crate", "self", "super"].contains(&segment)
}

pub(super) fn of(tree: &UseTree) -> Vec<Import> {
    fn walk(tree: &UseTree, mut path: Vec<String>) -> Vec<Import> {
        let (last, rename) = match tree {
            UseTree::Path(step) => {
                return walk(&step.tree, [path, vec![name(&step.ident)]].concat());
            }
            UseTree::Group(group) => {
                return group.items.iter().flat_map(|tree| walk(tree, path.clone())).collect();
            }
            UseTree::Glob(_) => return vec![Import { path, alias: None }],
            UseTree::Name(leaf) => (&leaf.ident, None),
            UseTree::Rename(leaf) => (&leaf.ident, Some(name(&leaf.rename))),
        };
        if last != "self" || path.is_empty() {
            path.push(name(last));
        }
        vec![Import { alias: rename.or(path.last().cloned()), path }]
    }
    walk(tree, Vec::new())
}

/// The tree with only the imports that `kept` answers true for, in the order of [`of`].
pub(super) fn retain(tree: &UseTree, kept: &mut impl Iterator<Item = bool>) -> Option<String> {
    let leaf = match tree {
        UseTree::Path(step) => {
            return Some(format!(" {}::{}", step.ident, retain(&step.tree, kept)?));
        }
        UseTree::Group(group) => {
            let trees: Vec<_> = group.items.iter().filter_map(|tree| retain(tree, kept)).collect();
            return (!trees.is_empty()).then(|| format!("{{{}}}", trees.join(",")));
        }
        UseTree::Glob(_) => "*".to_string(),
        UseTree::Name(leaf) => leaf.ident.to_string(),
        UseTree::Rename(leaf) => format!("{} as {}", leaf.ident, leaf.rename),
    };
    kept.next()?.then_some(leaf)
}
