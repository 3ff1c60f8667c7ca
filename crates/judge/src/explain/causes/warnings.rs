//! The compiler's warnings that point at bugs, without those about style.

use super::place::{at_line, located};
use crate::subject::Subject;

const MOST: usize = 3;

/// The names that GCC and clang give them, after `-W`.
const IN_C: &str = "address aggressive-loop-optimizations array-bounds bool-compare \
    constant-conversion div-by-zero division-by-zero empty-body format format-extra-args \
    format-insufficient-args format-overflow infinite-recursion int-conversion integer-overflow \
    maybe-uninitialized memset-elt-size memset-transposed-args misleading-indentation overflow \
    parentheses return-local-addr return-stack-address return-type sequence-point \
    shift-count-negative shift-count-overflow shift-op-parentheses shift-overflow \
    sizeof-array-argument sizeof-pointer-memaccess sometimes-uninitialized string-compare \
    stringop-overflow tautological-compare uninitialized unsequenced";

/// How they begin in javac and in rustc.
const BY_WORDS: [&str; 8] = [
    "[divzero]",
    "[empty]",
    "[fallthrough]",
    "comparison is useless",
    "function cannot return without recursing",
    "unreachable",
    "unused arithmetic",
    "unused comparison",
];

fn points_at_a_bug(message: &str) -> bool {
    match message.rsplit_once(" [-W") {
        // GCC files this matter of taste with the assignment in a condition.
        Some((words, _)) if words.contains("'&&' within '||'") => false,
        Some((_, name)) => IN_C.split(' ').any(|known| known == name.trim_end_matches([']', '='])),
        None => BY_WORDS.iter().any(|start| message.starts_with(start)),
    }
}

pub fn warnings(subject: &Subject) -> Option<String> {
    let folder = std::path::absolute(subject.source?.file).ok()?.with_file_name("");
    let lines: Vec<&str> = subject.program.warnings().lines().collect();
    let mut found = Vec::new();
    for (index, text) in lines.iter().enumerate() {
        let warning = match text.strip_prefix("warning: ") {
            // rustc gives the place on the next line.
            Some(message) => {
                (lines.get(index + 1).and_then(|next| located(next.trim().strip_prefix("--> ")?)))
                    .map(|(file, line, _)| (file, line, message))
            }
            None => located(text)
                .and_then(|(file, line, rest)| Some((file, line, rest.strip_prefix("warning: ")?))),
        };
        let warning = warning
            .filter(|(file, _, message)| file.starts_with(&folder) && points_at_a_bug(message));
        let warning = warning.map(|(file, line, message)| at_line(file, line, message));
        found.extend(warning.filter(|warning| !found.contains(warning)));
    }
    if found.len() > MOST {
        let more = found.split_off(MOST).len();
        found.push(format!("    ({more} more)"));
    }
    (!found.is_empty()).then(|| format!("The compiler warns:\n{}", found.join("\n")))
}
