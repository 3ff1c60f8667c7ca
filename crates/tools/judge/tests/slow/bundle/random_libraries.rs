//! A bundle prints what cargo's build prints, on random trees of libraries.
//!
//! In the first kind of scene a call has two candidates that print different things: a trait's method, and one
//! that takes the call if that trait or its impl is lost. `SEEDS=300` tries that many seeds.

use crate::bundle::same_meaning::{bundle, problem};
use crate::support::output::stdout;
use crate::support::shared_builds::compiled;
use fastrand::Rng;

const SCENES: usize = 12;

/// `base` has the traits, `middle` may export them again, and `top` calls them.
#[derive(Default)]
struct Program {
    base: String,
    middle: String,
    top: String,
    items: String,
    body: String,
}

/// What a scene's call is made on.
struct Receiver {
    /// Its type, as `base` names it.
    type_name: String,
    /// An expression that gives one, as any other crate would write it.
    value: String,
    method: &'static str,
}

fn pick<T, const N: usize>(rng: &mut Rng, choices: [T; N]) -> T {
    rng.choice(choices).unwrap()
}

impl Program {
    fn add_scene(&mut self, rng: &mut Rng, n: usize) {
        let receiver = self.add_receiver(rng, n);
        self.add_trait(rng, n, &receiver);
        let (module, name) = self.export(rng, n);
        self.add_call(rng, n, &receiver, &module, &name);
    }

    /// Each has a method of that name already, behind a `Deref` or an unsizing.
    fn add_receiver(&mut self, rng: &mut Rng, n: usize) -> Receiver {
        let method = pick(rng, ["concat", "to_vec", "first"]);
        let (type_name, value) = match rng.u8(..3) {
            0 => ("Vec<&'static str>".into(), "vec![\"std\"]".into()),
            1 => ("[&'static str; 1]".into(), "[\"std\"]".into()),
            _ => {
                self.base += &format!(
                    "pub mod types{n} {{
                        pub struct Inner;
                        impl Inner {{ pub fn {method}(&self) -> &'static str {{ \"inner\" }} }}
                        pub struct Outer(pub Inner);
                        impl std::ops::Deref for Outer {{ type Target = Inner; fn deref(&self) -> &Inner {{ &self.0 }} }}
                        pub fn make() -> Outer {{ Outer(Inner) }}
                    }}"
                );
                (format!("crate::types{n}::Outer"), format!("base::types{n}::make()"))
            }
        };
        Receiver { type_name, value, method }
    }

    fn add_trait(
        &mut self,
        rng: &mut Rng,
        n: usize,
        Receiver { type_name, method, .. }: &Receiver,
    ) {
        let signature = format!("fn {method}(&self) -> &'static str");
        let default = format!("{{ {signature} {{ \"default {n}\" }} }}");
        let definition = pick(
            rng,
            [
                format!("pub trait Ext {default}"),
                format!("macro_rules! define {{ () => {{ pub trait Ext {default} }} }} define!();"),
                format!(
                    "macro_rules! define {{ ($t:ident) => {{ pub trait $t {default} }} }} define!(Ext);"
                ),
            ],
        );
        let block =
            pick(rng, ["{}".to_string(), format!("{{ {signature} {{ \"override {n}\" }} }}")]);
        let path = format!("crate::traits{n}::Ext");
        let (import, name) = pick(
            rng,
            [
                (format!("use {path};"), "Ext"),
                (format!("use {path} as Other;"), "Other"),
                (format!("use super::traits{n}::*; use std::collections::*;"), "Ext"),
                (String::new(), &path),
            ],
        );
        let implementation = pick(rng, [
            format!("impl {name} for {type_name} {block}"),
            format!("type Alias = {type_name}; impl {name} for Alias {block}"),
            format!("fn never_called() {{ impl {name} for {type_name} {block} }}"),
            format!("const _: () = {{ impl {name} for {type_name} {block} }};"),
            format!("macro_rules! make {{ ($r:path, $t:ty) => {{ impl $r for $t {block} }} }} make!({name}, {type_name});"),
            format!(
                "pub trait Spare {{}}
                macro_rules! make {{ ($($t:ty),*) => {{ $(impl Spare for $t {{}} impl {name} for $t {block})* }} }}
                make!(u8, {type_name});"
            ),
        ]);
        self.base += &format!(
            "pub mod traits{n} {{ {definition} }} mod impls{n} {{ {import} {implementation} }}"
        );
    }

    /// Returns a module that has the trait, and its name there.
    fn export(&mut self, rng: &mut Rng, n: usize) -> (String, String) {
        let mut module = format!("base::traits{n}");
        let mut name = "Ext";
        if rng.bool() {
            module = self.export_in_a_circle(rng, n);
        }
        for step in 0..rng.usize(..3) {
            let import = match rng.u8(..3) {
                0 => format!("{module}::{name}"),
                1 => format!("{module}::*"),
                _ => {
                    let old =
                        std::mem::replace(&mut name, pick(rng, ["Outer", "Renamed", "lower"]));
                    format!("{module}::{old} as {name}")
                }
            };
            let import = import.replace("middle::", pick(rng, ["crate::", "super::"]));
            self.middle += &format!("pub mod exports{n}_{step} {{ pub use {import}; }}");
            module = format!("middle::exports{n}_{step}");
        }
        (module, name.into())
    }

    /// A module that exports its children by globs, while they import from it and from one another.
    /// Returns one of them that has the trait.
    fn export_in_a_circle(&mut self, rng: &mut Rng, n: usize) -> String {
        let count = rng.usize(2..=12);
        let mut circle = String::new();
        let mut having_it = vec![format!("middle::circle{n}")];
        for child in 0..count {
            let next = (child + 1) % count;
            let mut imports = pick(
                rng,
                [
                    "use super::Ext;".to_string(),
                    "pub use super::Ext;".to_string(),
                    "use super::*;".to_string(),
                    "pub use super::*;".to_string(),
                    format!("pub use super::child{next}::*;"),
                ],
            );
            if child == 0 {
                imports = format!("pub use super::*; pub use base::traits{n}::Ext;");
            }
            if imports.starts_with("pub") && !imports.contains("child") {
                having_it.push(format!("middle::circle{n}::child{child}"));
            }
            circle +=
                &format!("pub mod child{child} {{ {imports} }} pub use self::child{child}::*;");
        }
        self.middle += &format!("pub mod circle{n} {{ {circle} }}");
        rng.choice(having_it).unwrap()
    }

    fn add_call(&mut self, rng: &mut Rng, n: usize, receiver: &Receiver, module: &str, name: &str) {
        let import = pick(
            rng,
            [
                format!("use {module}::{name};"),
                format!("use {module}::{name} as _;"),
                format!("use {module}::*;"),
                format!("use {module} as other; use other::*;"),
                String::new(),
            ],
        );
        let call = format!("format!(\"{{:?}}\", {}.{}())", receiver.value, receiver.method);
        let plain_call = format!(
            "let value = {}; let result = value.{}(); format!(\"{{result:?}}\")",
            receiver.value, receiver.method
        );
        let call = pick(rng, [call, plain_call]);
        let function = format!("pub fn call() -> String {{ {call} }}");
        let contents = pick(
            rng,
            [
                format!("{import} {function}"),
                format!("pub fn call() -> String {{ {import} {call} }}"),
                format!(
                    "{import} mod inner {{ use super::*; {function} }} pub use self::inner::call;"
                ),
                format!("{import} macro_rules! calling {{ () => {{ {function} }} }} calling!();"),
            ],
        );
        let scene = format!("pub mod scene{n} {{ {contents} }}");
        match rng.u8(..6) {
            // It is never called.
            0 => self.top += &scene,
            1 => {
                self.items += &scene;
                self.body += &format!("println!(\"{{}}\", scene{n}::call());");
            }
            _ => {
                self.top += &scene;
                self.body += &format!("println!(\"{{}}\", top::scene{n}::call());");
            }
        }
    }
}

impl Program {
    /// `base` exports a macro whose value depends on where it is expanded. Either the solution or
    /// `top` calls it, directly or through a macro of `middle`.
    fn add_macro_scene(&mut self, rng: &mut Rng, n: usize) {
        for (text, value) in
            [(&mut self.base, 1), (&mut self.middle, 2), (&mut self.top, 3), (&mut self.items, 4)]
        {
            *text += &format!("pub const VALUE{n}: u8 = {value};");
        }
        let feature = pick(rng, ["base", "middle", "top"]);
        let rule = pick(
            rng,
            [
                format!("crate::VALUE{n}"),
                format!("$crate::VALUE{n}"),
                format!("{{ use crate::VALUE{n} as V; use $crate::VALUE{n} as W; 10 * V + W }}"),
                format!("cfg!(feature = \"{feature}\")"),
                format!("{{ let x = 0; #[cfg(feature = \"{feature}\")] let x = 1; x }}"),
                format!("{{ mod inner {{ pub(crate) const V: u8 = crate::VALUE{n}; }} inner::V }}"),
                format!("base::VALUE{n}"),
            ],
        );
        self.base += &format!("#[macro_export] macro_rules! value{n} {{ () => {{ {rule} }} }}");
        self.middle +=
            &format!("#[macro_export] macro_rules! outer{n} {{ () => {{ base::value{n}!() }} }}");
        let call = pick(
            rng,
            [
                format!("base::value{n}!()"),
                format!("middle::outer{n}!()"),
                format!("{{ use base::value{n} as renamed; renamed!() }}"),
            ],
        );
        self.add_printed(rng, &format!("by_macro{n}"), &call);
    }

    /// An item inside a function has the name of the dependency `middle`.
    fn add_local_scene(&mut self, rng: &mut Rng, n: usize) {
        self.middle += &format!("pub fn local{n}() -> u8 {{ 1 }}");
        let function = format!("pub fn local{n}() -> u8 {{ 2 }}");
        let item = pick(
            rng,
            [
                format!("mod middle {{ {function} }}"),
                format!("enum middle {{}} impl middle {{ {function} }}"),
                format!("struct middle; impl middle {{ {function} }}"),
                format!("struct S; impl S {{ {function} }} type middle = S;"),
                "fn middle() {}".to_string(),
            ],
        );
        let call = format!("[{{ {item} middle::local{n}() }}, middle::local{n}()]");
        self.add_printed(rng, &format!("by_local{n}"), &call);
    }

    /// Has the solution print this value, from a function of its own or of `top`.
    fn add_printed(&mut self, rng: &mut Rng, name: &str, value: &str) {
        let function = format!(
            "pub fn {name}() -> String {{ let value = {value}; format!(\"{{value:?}}\") }}"
        );
        if rng.bool() {
            self.items += &function;
            self.body += &format!("println!(\"{{}}\", {name}());");
        } else {
            self.top += &function;
            self.body += &format!("println!(\"{{}}\", top::{name}());");
        }
    }
}

/// With few scenes, no other keeps a name alive that one needs.
fn assert_same_for(seed: u64) {
    let mut rng = Rng::with_seed(seed);
    let mut program = Program::default();
    for n in 0..pick(&mut rng, [1, 1, 2, 3, SCENES]) {
        program.add_scene(&mut rng, n);
        program.add_macro_scene(&mut rng, n);
        program.add_local_scene(&mut rng, n);
    }
    // Each library has one feature, which is on, and has the library's name.
    let manifest = |name: &str, dependencies: &[&str]| {
        let mut text = format!("[features]\ndefault = ['{name}']\n{name} = []\n[dependencies]\n");
        for dependency in dependencies {
            text += &format!("{dependency}.path = '../{dependency}'\n");
        }
        text
    };
    let libraries = [
        ("base", &*manifest("base", &[]), &*program.base),
        ("middle", &manifest("middle", &["base"]), &program.middle),
        ("top", &manifest("top", &["base", "middle"]), &program.top),
    ];
    let scratch = problem(&libraries, &program.items, &program.body);
    let outcome = bundle(&scratch, &[]).append_context("seed", seed).success().stderr("");
    let text = stdout(&outcome);
    let print =
        |program| stdout(&assert_cmd::Command::new(program).write_stdin("5").assert().success());
    let by_cargo = print(scratch.path("target/release/mine"));
    assert_eq!(print(compiled(&text, "2021")), by_cargo, "seed {seed}:\n{text}");
    assert_eq!(by_cargo.lines().count(), program.body.matches("println").count());
}

#[test]
fn a_few_seeds() {
    for seed in 1..=3 {
        assert_same_for(seed);
    }
}

#[test]
fn more_seeds() {
    let count = std::env::var("SEEDS").map_or(20, |count| count.parse().unwrap());
    for seed in 4..=count {
        assert_same_for(seed);
    }
}
