//! The forms that a solution may have beside its binary.

use crate::setting::WORKSPACE;

/// Another form of a problem's solution, which must pass its cases too.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    /// The Rust file to submit. Every problem has it.
    Bundle,
    /// The tuned C file, for judges that take no Rust.
    Twin,
    /// The solution in C, as a student would write it.
    PlainC,
    /// The solution in Rust, as a contestant would write it.
    PlainRust,
}

impl Form {
    /// Our five have them all.
    pub const ALL: [Form; 4] = [Form::Bundle, Form::Twin, Form::PlainC, Form::PlainRust];

    /// The forms that this problem has.
    pub fn all_of(problem: &str) -> Vec<Form> {
        let manifest = &WORKSPACE.packages[problem].manifest_path;
        let mut forms = Form::ALL.to_vec();
        forms.retain(|&form| form == Form::Bundle || manifest.with_file_name(form.name()).exists());
        forms
    }

    /// Its path within the crate, or the word `bundle`.
    pub fn name(self) -> &'static str {
        match self {
            Form::Bundle => "bundle",
            Form::Twin => "twin.c",
            Form::PlainC => "plain.c",
            Form::PlainRust => "examples/plain.rs",
        }
    }

    pub(crate) fn test_name(self, problem: &str) -> String {
        format!("{problem}/{}", self.name())
    }
}
