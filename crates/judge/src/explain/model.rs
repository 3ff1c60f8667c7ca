//! Where a problem's random inputs and their answers come from: its own programs, or our models.

use crate::run::measured;
use anyhow::{Context, Result, ensure};
use judge_core::text::{as_clean_file, preview};
use judge_core::{Helper, Problem};
use judge_reference::{FULL_SIZE, Reference, Rng};

pub(crate) const HOW_TO_ADD: &str = r#"Add these to [package.metadata.judge], or pass the flags of the same names:
    generator = "gen.py"              # called as: generator SEED SIZE, with SIZE from 1 to 64; prints one input
    reference = "src/bin/brute.rs"    # reads an input, prints the answer; not needed with a checker"#;

#[derive(Default)]
pub(crate) struct Model {
    /// What we know of one of our five: how to validate an input, and so to edit and draw one. It
    /// also stands in for a generator or a reference that the problem does not name.
    pub format: Option<&'static dyn Reference>,
    generator: Option<Helper>,
    reference: Option<Helper>,
}

/// An input that a program is tried on.
#[derive(Clone)]
pub(crate) struct Probe {
    pub input: String,
    /// The size that was asked for.
    pub size: u32,
    /// The call that printed it, if a generator of the problem's own did.
    pub origin: Option<String>,
}

impl Model {
    pub(crate) fn new(problem @ Problem { settings, .. }: &Problem) -> Result<Model> {
        let helper = |role, file| Helper::new(role, file, Some(problem), measured);
        Ok(Model {
            format: judge_reference::find(&problem.name),
            generator: helper("generator", settings.generator.as_deref())?,
            reference: helper("reference", settings.reference.as_deref())?,
        })
    }

    pub(crate) fn has_inputs(&self) -> bool {
        self.generator.is_some() || self.format.is_some()
    }

    pub(crate) fn has_answers(&self) -> bool {
        self.reference.is_some() || self.format.is_some()
    }

    pub(crate) fn generate(&self, rng: &mut Rng, size: u32) -> Result<Probe> {
        let Some(generator @ Helper { name, .. }) = &self.generator else {
            let input = self.format.context("there is no generator")?.random(rng, size);
            return Ok(Probe { input, size, origin: None });
        };
        // The seed fits the `int` of any language.
        let seed = rng.u32(1..1 << 31);
        let print = || {
            let printed =
                generator.run_to_success(&[seed, size].map(|arg| arg.to_string()), b"")?.stdout;
            let input = String::from_utf8(as_clean_file(&printed).into())?;
            ensure!(!input.is_empty(), "it printed nothing");
            let is_valid = self.format.is_none_or(|it| it.within_statement(&input));
            ensure!(is_valid, "it printed an invalid input:\n{}", preview(input.as_bytes()));
            Ok(input)
        };
        let input = print()
            .with_context(|| format!("the generator {name} failed on seed {seed}, size {size}"))?;
        Ok(Probe { input, size, origin: Some(format!("{name} with seed {seed}, size {size}")) })
    }

    /// An input a step larger than this one, if there is any.
    pub(crate) fn larger(&self, probe: &Probe) -> Result<Option<Probe>> {
        if let Some(format) = self.format {
            return Ok(format
                .larger(&probe.input)
                .filter(|it| format.within_statement(it))
                .map(Probe::of));
        }
        let size = FULL_SIZE.min(probe.size + probe.size.div_ceil(8));
        (size > probe.size).then(|| self.generate(&mut Rng::with_seed(1), size)).transpose()
    }

    /// With no reference, a checker gets an empty answer.
    pub(crate) fn answer(&self, probe: &Probe) -> Result<Option<Vec<u8>>> {
        let Some(reference @ Helper { name, .. }) = &self.reference else {
            let answer = self.format.map(|it| it.answer(&probe.input)).transpose()?;
            return Ok(answer.map(Into::into));
        };
        reference
            .run_to_success(&[], probe.input.as_bytes())
            .map(|run| Some(run.stdout))
            .with_context(|| format!("the reference {name} failed on {}", probe.describe()))
    }
}

impl Probe {
    /// An input that no generator has printed.
    pub(crate) fn of(input: String) -> Probe {
        Probe { input, size: FULL_SIZE, origin: None }
    }

    /// Whether it fits a row of a table.
    pub(crate) fn is_short(&self) -> bool {
        self.input.len() <= 60
    }

    pub(crate) fn describe(&self) -> String {
        match &self.origin {
            Some(origin) => format!("the input from {origin}"),
            None => format!("this input:\n{}\n", preview(self.input.as_bytes())),
        }
    }
}
