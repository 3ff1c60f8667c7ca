//! The libraries' own types and traits in the header of an impl, all of which the impl needs.

use super::modules::{Meaning, ModuleId, Modules, TypeId, segments};
use crate::syntax::tokens::{
    begins, is, is_any, is_block, list, mentions, name_of, span, starts_attribute,
};
use proc_macro2::TokenTree;
use std::ops::Range;
use syn::visit::{self, Visit};
use syn::{ItemImpl, Path};

pub(super) struct Header {
    /// The trait, if it is surely a library's.
    pub(super) own_trait: Option<TypeId>,
    /// The other types that are.
    pub(super) own_types: Vec<TypeId>,
}

impl Header {
    pub(super) fn of(block: &ItemImpl, module: ModuleId, modules: &Modules) -> Header {
        let own = |path: &Path| {
            let first = &path.segments.first()?.ident;
            if block.generics.type_params().any(|parameter| parameter.ident == *first) {
                return None;
            }
            own_type(&segments(path), module, modules)
        };
        let mut paths = Paths(Vec::new());
        paths.visit_type(&block.self_ty);
        let mut own_trait = None;
        if let Some((path, _)) = &block.trait_ {
            own_trait = own(path);
            // Its arguments, without the trait itself.
            visit::visit_path(&mut paths, path);
        }
        Header { own_trait, own_types: paths.0.into_iter().filter_map(own).collect() }
    }
}

fn own_type(path: &[String], module: ModuleId, modules: &Modules) -> Option<TypeId> {
    match modules.resolve(path, module) {
        Meaning::Type(id) => Some(id),
        _ => None,
    }
}

struct Paths<'a>(Vec<&'a Path>);

impl<'a> Visit<'a> for Paths<'a> {
    fn visit_path(&mut self, path: &'a Path) {
        self.0.push(path);
        visit::visit_path(self, path);
    }

    // `<A as B>::C` may be a type that has nothing to do with A or B.
    fn visit_type_path(&mut self, path: &'a syn::TypePath) {
        if path.qself.is_none() {
            self.visit_path(&path.path);
        }
    }

    fn visit_expr(&mut self, _: &syn::Expr) {}
}

/// Something in the body of a macro's rule that can go when no impl in it is needed.
pub(super) struct Cuttable {
    pub(super) place: Range<usize>,
    /// For each impl in it, the types that it needs.
    pub(super) impls: Vec<Vec<TypeId>>,
    /// Empty for a repetition, whose impls are listed by themselves too.
    pub(super) tokens: Vec<TokenTree>,
}

/// The body of a rule, cut into impls and the rest.
#[derive(Default)]
pub(super) struct Body {
    pub(super) cuttables: Vec<Cuttable>,
    pub(super) rest: Vec<TokenTree>,
}

impl Body {
    /// A name in the body is looked up where the macro is called, which is in `callers`.
    pub(super) fn cut(tokens: &[TokenTree], callers: &[ModuleId], modules: &Modules) -> Body {
        let mut body = Body::default();
        let mut index = 0;
        while index < tokens.len() {
            let rest = &tokens[index..];
            let starts_an_item =
                body.rest.last().is_none_or(|last| is(last, ";") || is_block(last));
            if starts_an_item
                && let Some(length) = body
                    .take_impl(rest, callers, modules)
                    .or_else(|| body.take_repetition(rest, callers, modules))
            {
                index += length;
            } else {
                body.rest.push(rest[0].clone());
                index += 1;
            }
        }
        body
    }

    /// If the tokens begin with an impl for one of the libraries' types or traits, adds it and returns
    /// its length.
    fn take_impl(
        &mut self,
        tokens: &[TokenTree],
        callers: &[ModuleId],
        modules: &Modules,
    ) -> Option<usize> {
        let start = after_attributes(tokens);
        if !begins(&tokens[start..], &["impl"]) {
            return None;
        }
        let block = tokens.iter().position(is_block)?;
        let header = tokens.get(start + 1..block)?;
        if header.iter().any(|token| is_any(token, &[";", "impl"])) {
            return None;
        }
        let mut needed = Vec::new();
        for path in paths_in_header(header) {
            let meanings: Vec<_> =
                callers.iter().map(|&caller| own_type(&path, caller, modules)).collect();
            if let Some(Some(id)) = meanings.first()
                && meanings.iter().all(|other| other.as_ref() == Some(id))
            {
                needed.push(id.clone());
            }
        }
        // In `Type<{ N }>` the first braces are not the block.
        if needed.is_empty() || header.last().is_some_and(|last| is_any(last, &["<", ","])) {
            return None;
        }
        let whole = &tokens[..=block];
        self.cuttables.push(Cuttable {
            place: span(whole),
            impls: vec![needed],
            tokens: whole.to_vec(),
        });
        Some(whole.len())
    }

    /// The same for `$( .. )*`, which rustc refuses unless a variable is left in it.
    fn take_repetition(
        &mut self,
        tokens: &[TokenTree],
        callers: &[ModuleId],
        modules: &Modules,
    ) -> Option<usize> {
        let [dollar, TokenTree::Group(group), times, ..] = tokens else { return None };
        if !is(dollar, "$") || !is_any(times, &["*", "+"]) {
            return None;
        }
        let inner = Body::cut(&list(group.stream()), callers, modules);
        if inner.cuttables.is_empty() {
            return None;
        }
        if inner.rest.is_empty() {
            let impls = inner.cuttables.iter().flat_map(|part| part.impls.clone()).collect();
            self.cuttables.push(Cuttable { place: span(&tokens[..3]), impls, tokens: Vec::new() });
        } else if !keeps_every_variable(&inner) {
            return None;
        }
        self.cuttables.extend(inner.cuttables);
        self.rest.extend(inner.rest);
        Some(3)
    }
}

/// Whether the rest of the body has each variable that stands in an impl's header.
fn keeps_every_variable(body: &Body) -> bool {
    for cuttable in &body.cuttables {
        for pair in cuttable.tokens.windows(2) {
            if is(&pair[0], "$") && !mentions(&body.rest, &["$", &pair[1].to_string()]) {
                return false;
            }
        }
    }
    mentions(&body.rest, &["$"])
}

/// The index of the first token after any attributes and `unsafe`.
fn after_attributes(tokens: &[TokenTree]) -> usize {
    let mut index = 0;
    while index + 1 < tokens.len() && starts_attribute(&tokens[index..=index]) {
        index += 2;
    }
    index + usize::from(begins(&tokens[index..], &["unsafe"]))
}

/// The paths of the trait and of the type, as far as they are written out and are no parameters.
fn paths_in_header(header: &[TokenTree]) -> Vec<Vec<String>> {
    let generics = &header[..length_of_generics(header)];
    let header = &header[generics.len()..];
    let mut paths = vec![leading_path(header)];
    if let Some(index) = header.iter().position(|token| is(token, "for"))
        && !header[..index].iter().any(|token| is(token, "where"))
    {
        paths.push(leading_path(&header[index + 1..]));
    }
    let paths = paths.into_iter().flatten();
    paths.filter(|path| path.len() > 1 || !declares(generics, &path[0])).collect()
}

fn declares(generics: &[TokenTree], name: &str) -> bool {
    generics.windows(2).any(|pair| is_any(&pair[0], &["<", ","]) && is(&pair[1], name))
}

/// How many tokens the `<..>` has that the header begins with.
fn length_of_generics(header: &[TokenTree]) -> usize {
    let mut depth = 0;
    for (index, token) in header.iter().enumerate() {
        if is(token, "<") {
            depth += 1;
        } else if depth == 0 {
            return index;
        } else if is(token, ">") && !is(&header[index - 1], "-") {
            depth -= 1;
        }
    }
    header.len()
}

/// `None` if a variable of the macro is part of it.
fn leading_path(mut tokens: &[TokenTree]) -> Option<Vec<String>> {
    if begins(tokens, &["$", "crate"]) {
        tokens = &tokens[1..];
    }
    let mut path = Vec::new();
    loop {
        let [TokenTree::Ident(segment), rest @ ..] = tokens else { return None };
        path.push(name_of(segment));
        if !begins(rest, &[":", ":"]) {
            return Some(path);
        }
        tokens = &rest[2..];
    }
}
