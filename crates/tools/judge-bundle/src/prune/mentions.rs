//! The facts that a piece of code gives: the names that it looks up, and the methods that it may call.
//!
//! A macro call inside code is not expanded. All the rules of its macro count as code at the call,
//! and each word among its arguments counts in every way in which it may be meant.

use super::definitions::{CallSite, Definitions};
use super::parts::{Fact, PartId};
use crate::syntax::macros::{defined_by, is_std_macro, rules};
use crate::syntax::resolve::{Resolution, Resolver, enter_block};
use crate::syntax::scopes::{Meaning, ScopeId, Scopes};
use crate::syntax::tokens::{
    begins, ends, is, is_any, list, name_of, path_at, place, starts_attribute,
};
use crate::syntax::use_trees::{self, Import, VARIABLE};
use proc_macro2::{Delimiter, Group, TokenTree};
use std::collections::HashSet;

/// No word in one of these names an item.
const INERT_ATTRIBUTES: [&str; 5] = ["allow", "cfg", "cfg_attr", "doc", "inline"];

/// What kind of text some tokens are.
#[derive(Clone, Copy, PartialEq)]
enum Text {
    Code,
    /// They have variables, and may declare things beside the call.
    Rules,
    /// The macro may use each of them in any way.
    Arguments,
}

pub(super) struct Mentions<'a> {
    scopes: &'a mut Scopes,
    macros: &'a Definitions,
    pub(super) facts: Vec<Fact>,
    /// The macros that the code has defined so far. Unlike those of a module, they are no parts.
    local_macros: Vec<LocalMacro>,
    /// The macros whose rules have been read, each with the scope of its call.
    macros_read: HashSet<(MacroId, ScopeId)>,
    /// Those that are being read.
    open_macros: Vec<MacroId>,
}

#[derive(Clone)]
struct LocalMacro {
    /// It is `$` if a variable of another macro gives it.
    name: String,
    offset: usize,
    rules: Vec<TokenTree>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum MacroId {
    Part(PartId),
    /// By its offset.
    Local(usize),
}

impl<'a> Mentions<'a> {
    pub(super) fn new(scopes: &'a mut Scopes, macros: &'a Definitions) -> Mentions<'a> {
        Mentions {
            scopes,
            macros,
            facts: Vec::new(),
            local_macros: Vec::new(),
            macros_read: HashSet::new(),
            open_macros: Vec::new(),
        }
    }

    pub(super) fn code(&mut self, tokens: &[TokenTree], site: CallSite) {
        self.tokens(tokens, site, Text::Code);
    }

    /// Returns what the import means.
    pub(super) fn import(&mut self, import: &Import, scope: ScopeId) -> Vec<Meaning> {
        let mut import = import.clone();
        import.path = import.path.into_iter().take_while(|segment| segment != VARIABLE).collect();
        if import.path.iter().all(|segment| segment == use_trees::LEADING_COLONS) {
            return Vec::new();
        }
        self.facts.extend(import.path.iter().cloned().map(Fact::Word));
        let Resolution { meanings, trail, .. } = Resolver::new(self.scopes).import(&import, scope);
        self.facts.extend(trail.into_iter().map(Fact::Wants));
        meanings
    }

    /// A call that has been expanded needs its macro, and none of the rules in particular.
    pub(super) fn expanded_call(&mut self, path: &[String], site: CallSite) {
        self.path(path, site.scope);
        for definition in self.macros.meant_by(path, site, self.scopes) {
            self.facts.push(Fact::Needs(definition.part));
        }
    }

    fn tokens(&mut self, tokens: &[TokenTree], site: CallSite, text: Text) {
        let mut index = 0;
        while let Some(token) = tokens.get(index) {
            let (before, rest) = tokens.split_at(index);
            index += 1;
            if let Some(tree) = use_trees::tree_at(before, rest) {
                self.use_tree(tree, site.scope, text);
                // A macro may take the word `use` for anything.
                if text != Text::Arguments {
                    index += tree.len();
                }
                continue;
            }
            match token {
                TokenTree::Group(group) => self.group(group, before, site, text),
                TokenTree::Ident(_) => index += self.word(before, rest, site, text) - 1,
                TokenTree::Literal(literal) if literal.to_string().contains('{') => {
                    for name in in_format_string(&literal.to_string()) {
                        self.path(&[name], site.scope);
                    }
                }
                TokenTree::Literal(_) | TokenTree::Punct(_) => {}
            }
        }
    }

    fn use_tree(&mut self, tree: &[TokenTree], scope: ScopeId, text: Text) {
        for import in use_trees::imports(tree) {
            let meanings = self.import(&import, scope);
            // What a macro imports may serve its arguments too, and the code after its call.
            if text != Text::Code {
                self.open_modules(&meanings);
            }
        }
    }

    fn open_modules(&mut self, meanings: &[Meaning]) {
        for meaning in meanings {
            if let Meaning::Module(module) = meaning {
                self.facts.push(Fact::IsOpen(*module));
            }
        }
    }

    fn group(&mut self, group: &Group, before: &[TokenTree], mut site: CallSite, mut text: Text) {
        let inside = list(group.stream());
        if starts_attribute(before)
            && inside.first().is_some_and(|name| is_any(name, &INERT_ATTRIBUTES))
        {
            return;
        }
        if let Some(name) = defined_by(before) {
            let offset = place(group).start;
            if self.local_macros.iter().all(|known| known.offset != offset) {
                self.local_macros.push(LocalMacro { name, offset, rules: inside.clone() });
            }
            if text == Text::Code {
                text = Text::Rules;
            }
        }
        let module = match before {
            [.., keyword, TokenTree::Ident(name)]
                if is(keyword, "mod") && group.delimiter() == Delimiter::Brace =>
            {
                self.scopes.child(site.scope, &name_of(name))
            }
            _ => None,
        };
        site.scope = match module {
            Some(module) => module,
            None => enter_block(self.scopes, site.scope, &inside),
        };
        self.tokens(&inside, site, text);
    }

    /// Reads the word, the path or the macro call that `rest` begins with, and returns its length.
    fn word(
        &mut self,
        before: &[TokenTree],
        rest: &[TokenTree],
        site: CallSite,
        text: Text,
    ) -> usize {
        let (path, length) = path_at(rest);
        let after = &rest[length..];
        if ends(before, &["'"]) || (ends(before, &["$"]) && path[0] != "crate") {
            if let [_, bang, TokenTree::Group(arguments), ..] = rest
                && is(bang, "!")
            {
                self.tokens(&list(arguments.stream()), site, Text::Arguments);
            }
            return 1;
        }
        if text == Text::Arguments {
            self.member(path.last().expect("a path has a segment"), site.scope);
            self.call(&path, site);
            let meanings = self.path(&path, site.scope);
            self.open_modules(&meanings);
            return length;
        }
        let follows_a_dot = ends(before, &["."]) && !ends(before, &[".", "."]);
        if follows_a_dot || ends(before, &[":", ":"]) {
            let is_a_field = follows_a_dot && text == Text::Code && !is_called(&rest[1..]);
            if !is_a_field {
                self.member(&path[0], site.scope);
            }
            self.facts.push(Fact::Word(path[0].clone()));
            return 1;
        }
        // An impl that is no part of its own still needs these members of its trait.
        if length == 1
            && (ends(before, &["fn"]) || (ends(before, &["const"]) && begins(after, &[":"])))
        {
            self.facts.push(Fact::Member(path[0].clone()));
            return 1;
        }
        let is_a_label = length == 1 && begins(after, &[":"]) && !begins(after, &[":", ":"]);
        if is_a_label && text == Text::Code {
            return 1;
        }
        let meanings = self.path(&path, site.scope);
        if begins(after, &[":", ":", "$"]) {
            self.open_modules(&meanings);
        }
        match after {
            [bang, TokenTree::Group(arguments), ..] if is(bang, "!") && !is_a_keyword(&path) => {
                self.call_with_arguments(&path, arguments, site, text);
                length + 2
            }
            _ => length,
        }
    }

    fn call_with_arguments(
        &mut self,
        path: &[String],
        arguments: &Group,
        site: CallSite,
        text: Text,
    ) {
        let name = path.last().expect("a path has a segment");
        let is_own = self.call(path, site);
        if !is_own && name == "cfg" {
            return;
        }
        let takes_plain_code = !is_own && is_std_macro(name);
        self.group(arguments, &[], site, if takes_plain_code { text } else { Text::Arguments });
    }

    /// Reads the rules of each macro that the path may mean, and returns whether there is one.
    fn call(&mut self, path: &[String], site: CallSite) -> bool {
        let name = path.last().expect("a path has a segment");
        if name == "write" || name == "writeln" {
            // Alone among std's macros, these call a method of their argument.
            self.member("write_fmt", site.scope);
        }
        let definitions = self.macros.meant_by(path, site, self.scopes);
        for definition in &definitions {
            let part = definition.part;
            self.facts.extend([Fact::Needs(part), Fact::KeepsWhole(part)]);
            self.read_rules(MacroId::Part(part), &definition.rules, site);
        }
        let mut locals = Vec::new();
        for local in &self.local_macros {
            if local.name == *name || local.name == VARIABLE {
                locals.push(local.clone());
            }
        }
        for local in &locals {
            self.read_rules(MacroId::Local(local.offset), &local.rules, site);
        }
        !definitions.is_empty() || !locals.is_empty()
    }

    /// The names and the methods in a macro's rules are looked up at its call.
    fn read_rules(&mut self, id: MacroId, definition: &[TokenTree], site: CallSite) {
        if self.open_macros.contains(&id) || !self.macros_read.insert((id, site.scope)) {
            return;
        }
        self.open_macros.push(id);
        for rule in rules(definition) {
            let scope = enter_block(self.scopes, site.scope, &rule.body);
            self.tokens(&rule.body, CallSite { scope, ..site }, Text::Rules);
        }
        self.open_macros.pop();
    }

    fn path(&mut self, path: &[String], scope: ScopeId) -> Vec<Meaning> {
        self.facts.extend(path.iter().cloned().map(Fact::Word));
        // Alone, `self` is a value.
        if path == ["self"] {
            return Vec::new();
        }
        let Resolution { meanings, trail, members } = Resolver::new(self.scopes).path(path, scope);
        self.facts.extend(trail.into_iter().map(Fact::Wants));
        for name in members {
            self.member(&name, scope);
        }
        meanings
    }

    fn member(&mut self, name: &str, scope: ScopeId) {
        self.facts.push(Fact::Member(name.into()));
        for scope in self.scopes.around(scope) {
            self.facts.extend([Fact::HasCalls(scope), Fact::MemberIn(scope, name.into())]);
        }
    }
}

fn is_called(after_the_name: &[TokenTree]) -> bool {
    match after_the_name.first() {
        Some(TokenTree::Group(group)) => group.delimiter() == Delimiter::Parenthesis,
        _ => begins(after_the_name, &[":", ":"]),
    }
}

/// `if !(..)` looks like a macro call.
fn is_a_keyword(path: &[String]) -> bool {
    ["if", "while", "return", "match", "break", "in"].contains(&path[0].as_str())
}

/// Every word between braces, as in `{TOTAL:>0WIDTH$}`.
fn in_format_string(text: &str) -> Vec<String> {
    let mut names = Vec::new();
    for after_brace in text.split('{').skip(1) {
        let placeholder = after_brace.split('}').next().unwrap_or_default();
        for word in placeholder.split(|c: char| !c.is_alphanumeric() && c != '_') {
            names.push(word.trim_start_matches(char::is_numeric).to_string());
        }
    }
    names.retain(|name| !name.is_empty());
    names
}
