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
    let parsed = syn::parse_file(&fs_err::read_to_string(file).unwrap()).unwrap();
    let mut found = Vec::new();
    for item in &parsed.items {
        let Item::Mod(syn::ItemMod { ident, content: None, .. }) = item else { continue };
        let files = if ident == "platform" {
            ["unix.rs".to_string(), "windows.rs".to_string()]
        } else {
            [format!("{ident}.rs"), format!("{ident}/mod.rs")]
        };
        for file in files.map(|it| file.with_file_name(it)).iter().filter(|it| it.exists()) {
            found.extend(modules(file, [&name[..], &[ident.to_string()]].concat()));
        }
    }
    let mut paths = Paths::default();
    paths.visit_file(&parsed);
    found.push((name, paths));
    found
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
        for path in paths.iter().filter(|path| path[0] == "crate" || path[0] == "super") {
            let ups = path.iter().take_while(|step| *step == "super").count();
            let start = if ups > 0 { &module[..module.len() - ups] } else { &[] };
            let path = [start, &path[ups..]].concat();
            // The innermost module comes first.
            let used = modules.iter().position(|(other, _)| path.starts_with(other)).unwrap();
            assert!(used <= place, "{} uses {}", module.join("::"), path.join("::"));
        }
    }
}
