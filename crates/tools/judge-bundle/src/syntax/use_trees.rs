//! The one parser of `use` trees. It works on tokens, so it reads those in a macro's rules too.

use super::tokens::{begins, ends, is, list, lists, name_of, place, span};
use proc_macro2::TokenTree;
use std::ops::Range;

/// The first segment of a path that starts with `::`.
pub(crate) const LEADING_COLONS: &str = "::";
/// A segment that a macro's variable gives.
pub(crate) const VARIABLE: &str = "$";

/// One imported name, or one glob.
#[derive(Clone)]
pub(crate) struct Import {
    /// `$crate` stands here as `crate`.
    pub(crate) path: Vec<String>,
    /// What it is called where it is imported. A glob has no name.
    pub(crate) alias: Option<String>,
    /// The place of the path's first name, with any `::` before it. Several imports may share it.
    pub(crate) head: Range<usize>,
    /// Whether that name is `$crate`, or a variable.
    pub(crate) starts_with_dollar: bool,
    /// Whether nothing follows that name, as in `use name;`.
    pub(crate) is_bare: bool,
    /// The offset of its last segment, or of its `*`.
    pub(crate) offset: usize,
}

impl Import {
    /// The name that it binds. Each `as _` gets one of its own, which no code can write.
    pub(crate) fn binding(&self) -> Option<String> {
        match self.alias.as_deref()? {
            "_" => Some(format!("_ at {}", self.offset)),
            alias => Some(alias.into()),
        }
    }

    /// The path without any leading `::`.
    pub(crate) fn names(&self) -> &[String] {
        if self.path[0] == LEADING_COLONS { &self.path[1..] } else { &self.path }
    }
}

/// The tree of the `use` that `rest` begins with, if it begins with one.
pub(crate) fn tree_at<'a>(before: &[TokenTree], rest: &'a [TokenTree]) -> Option<&'a [TokenTree]> {
    // `use<'a>` is a bound, and `$use` a variable.
    if !begins(rest, &["use"]) || begins(rest, &["use", "<"]) || ends(before, &["$"]) {
        return None;
    }
    rest[1..].split(|token| is(token, ";")).next()
}

/// The imports of every `use` at any depth.
pub(crate) fn all_in(tokens: &[TokenTree]) -> Vec<Import> {
    let mut all = Vec::new();
    for tokens in lists(tokens) {
        for index in 0..tokens.len() {
            if let Some(tree) = tree_at(&tokens[..index], &tokens[index..]) {
                all.extend(imports(tree));
            }
        }
    }
    all
}

pub(crate) fn imports(tree: &[TokenTree]) -> Vec<Import> {
    let mut imports = Vec::new();
    retain(tree, &mut |import| {
        imports.push(import.clone());
        true
    });
    imports
}

/// The text of the tree with only the imports that `stays` chooses, or `None` if it chooses none.
pub(crate) fn retain(tree: &[TokenTree], stays: &mut dyn FnMut(&Import) -> bool) -> Option<String> {
    let start = Import {
        path: Vec::new(),
        alias: None,
        head: 0..0,
        starts_with_dollar: false,
        is_bare: false,
        offset: 0,
    };
    subtree(tree, start, stays)
}

/// `import` has the segments that stand before these tokens.
fn subtree(
    tokens: &[TokenTree],
    mut import: Import,
    stays: &mut dyn FnMut(&Import) -> bool,
) -> Option<String> {
    let mut text = String::new();
    for (index, token) in tokens.iter().enumerate() {
        let before = &tokens[..index];
        match token {
            TokenTree::Ident(word) if word == "as" => {
                let alias = tokens.last()?.to_string();
                import.alias = Some(alias.trim_start_matches("r#").into());
                text += &format!(" as {alias}");
                break;
            }
            TokenTree::Ident(word) => {
                let is_variable = ends(before, &["$"]) && word != "crate";
                let name = if is_variable { VARIABLE.into() } else { name_of(word) };
                if import.head.is_empty() {
                    let has_colons = begins(before, &[":"]);
                    import.head = if has_colons { span(&tokens[..=index]) } else { place(word) };
                    import.starts_with_dollar = ends(before, &["$"]);
                    import.is_bare = index + 1 == tokens.len();
                }
                // `parent::{self}` imports the parent.
                if name != "self" || import.path.is_empty() {
                    import.path.push(name);
                }
                import.alias = import.path.last().cloned();
                import.offset = place(word).start;
            }
            TokenTree::Group(_) if ends(before, &["$"]) => import.path.push(VARIABLE.into()),
            TokenTree::Group(group) if !group.stream().is_empty() => {
                return Some(text + &braces(&list(group.stream()), &import, stays)?);
            }
            _ if is(token, "*") => {
                import.alias = None;
                import.offset = place(token).start;
            }
            _ if is(token, ":") && index == 0 => import.path.push(LEADING_COLONS.into()),
            _ => {}
        }
        text += &token.to_string();
    }
    let has_a_name = import.path.iter().any(|segment| segment != LEADING_COLONS);
    if has_a_name && stays(&import) { Some(text) } else { None }
}

fn braces(
    inside: &[TokenTree],
    import: &Import,
    stays: &mut dyn FnMut(&Import) -> bool,
) -> Option<String> {
    let mut trees = Vec::new();
    for tree in inside.split(|token| is(token, ",")).filter(|tree| !tree.is_empty()) {
        trees.extend(subtree(tree, import.clone(), stays));
    }
    if trees.is_empty() {
        return None;
    }
    Some(format!("{{{}}}", trees.join(", ")))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::tokens::tokenize;
    use rstest::rstest;

    #[rstest]
    #[case("a::b", "a/b=b")]
    #[case("::a::{self, b as c, d::*,}", "::/a=a ::/a/b=c ::/a/d=*")]
    #[case("{a, r#b::{self as _}}", "a=a b=_")]
    #[case("$crate::a::$name", "crate/a/$=$")]
    fn each_import_has_its_path_and_its_name(#[case] tree: &str, #[case] expected: &str) {
        let mut found = Vec::new();
        for import in imports(&tokenize(tree).unwrap()) {
            found.push(format!("{}={}", import.path.join("/"), import.alias.unwrap_or("*".into())));
        }
        assert_eq!(found.join(" "), expected);
    }

    #[test]
    fn a_tree_keeps_the_imports_that_are_chosen() {
        let tree = tokenize("a::{b as c, d::{e, f}, g::*}").unwrap();
        let without = |name: &str| retain(&tree, &mut |import| !import.path.contains(&name.into()));
        assert_eq!(without("d").unwrap(), "a::{b as c, g::*}");
        assert_eq!(without("e").unwrap(), "a::{b as c, d::{f}, g::*}");
        assert_eq!(without("a"), None);
    }
}
