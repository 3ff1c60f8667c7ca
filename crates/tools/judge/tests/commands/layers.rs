//! No circle of imports: a file uses only the modules that are declared before its own.

use crate::support::scratch::repository;
use rstest::rstest;
use std::path::{Path, PathBuf};
use syn::visit::Visit;
use syn::{Item, UseTree, visit};

/// The paths in a file, outside its inline modules.
#[derive(Default)]
struct Paths(Vec<Vec<String>>);

impl Paths {
    fn add(&mut self, before: Vec<String>, tree: &UseTree) {
        let with = |ident: &syn::Ident| [&before[..], &[ident.to_string()]].concat();
        match tree {
            UseTree::Path(step) => self.add(with(&step.ident), &step.tree),
            UseTree::Group(group) => group.items.iter().for_each(|it| self.add(before.clone(), it)),
            UseTree::Name(syn::UseName { ident })
            | UseTree::Rename(syn::UseRename { ident, .. }) => self.0.push(with(ident)),
            UseTree::Glob(_) => self.0.push(before),
        }
    }
}

impl Visit<'_> for Paths {
    fn visit_item_mod(&mut self, _: &syn::ItemMod) {}

    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add(Vec::new(), &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.0.push(path.segments.iter().map(|it| it.ident.to_string()).collect());
        visit::visit_path(self, path);
    }
}

/// Each module with its paths. It follows the modules within it, and those declared before it.
fn modules(file: &Path, name: Vec<String>) -> Vec<(Vec<String>, Paths)> {
    let text = fs_err::read_to_string(file).unwrap();
    let parsed = syn::parse_file(&text).unwrap();
    let mut found = Vec::new();
    for item in &parsed.items {
        let Item::Mod(syn::ItemMod { ident, content: None, .. }) = item else { continue };
        let mut inner_name = name.clone();
        inner_name.push(ident.to_string());
        for file_name in possible_files(&ident.to_string()) {
            let inner_file = file.with_file_name(file_name);
            if inner_file.exists() {
                found.extend(modules(&inner_file, inner_name.clone()));
            }
        }
    }
    let mut paths = Paths::default();
    paths.visit_file(&parsed);
    found.push((name, paths));
    found
}

fn possible_files(module: &str) -> [String; 2] {
    if module == "platform" {
        return ["unix.rs".into(), "windows.rs".into()];
    }
    [format!("{module}.rs"), format!("{module}/mod.rs")]
}

/// A path in `module`, from the crate's root. Returns `None` unless it starts with `crate` or `super`.
fn from_the_root(path: &[String], module: &[String]) -> Option<Vec<String>> {
    if path[0] == "crate" {
        return Some(path.to_vec());
    }
    let steps_up = path.iter().take_while(|step| *step == "super").count();
    if steps_up == 0 {
        return None;
    }
    let mut whole = module[..module.len() - steps_up].to_vec();
    whole.extend_from_slice(&path[steps_up..]);
    Some(whole)
}

#[rstest]
fn each_file_uses_only_those_below_it(
    #[values(
        "hanoi-moves",
        "tools/judge",
        "tools/judge-bundle",
        "tools/judge-core",
        "judge-io",
        "tools/judge-reference",
        "judge-replay",
        "judge-tests"
    )]
    name: &str,
) {
    let root: PathBuf = repository().join("crates").join(name).join("src/lib.rs");
    let modules = modules(&root, vec!["crate".into()]);
    assert!(modules.len() > 1);
    for (place, (module, Paths(paths))) in modules.iter().enumerate() {
        for path in paths {
            let Some(path) = from_the_root(path, module) else { continue };
            // The innermost module comes first.
            let used = modules.iter().position(|(other, _)| path.starts_with(other)).unwrap();
            assert!(used <= place, "{} uses {}", module.join("::"), path.join("::"));
        }
    }
}
