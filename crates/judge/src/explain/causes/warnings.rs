//! The compiler's warnings that point at bugs, without those about style.

use super::place::{at_line, located};
use crate::subject::Subject;

const MOST: usize = 3;

/// The names that GCC and clang give them, after `-W`. Those that are most often a bug come first.
const IN_C: &str = "uninitialized sometimes-uninitialized maybe-uninitialized \
    return-type return-local-addr return-stack-address array-bounds \
    aggressive-loop-optimizations stringop-overflow format-overflow format-insufficient-args \
    infinite-recursion div-by-zero division-by-zero shift-count-negative shift-count-overflow \
    shift-overflow overflow integer-overflow constant-conversion unused-comparison unused-value \
    sequence-point unsequenced int-conversion \
    memset-transposed-args memset-elt-size sizeof-array-argument sizeof-pointer-memaccess address \
    string-compare bool-compare tautological-compare empty-body format format-extra-args \
    shift-op-parentheses parentheses misleading-indentation";

/// How they begin in javac and in rustc, in the same order.
const BY_WORDS: [&str; 8] = [
    "[divzero]",
    "function cannot return without recursing",
    "unused comparison",
    "unused arithmetic",
    "comparison is useless",
    "[empty]",
    "unreachable",
    "[fallthrough]",
];

/// `None` for a matter of style.
fn rank(message: &str) -> Option<usize> {
    match message.rsplit_once(" [-W") {
        // GCC files this matter of taste with the assignment in a condition.
        Some((words, _)) if words.contains("'&&' within '||'") => None,
        Some((_, name)) => {
            IN_C.split(' ').position(|known| known == name.trim_end_matches([']', '=']))
        }
        None => BY_WORDS.iter().position(|start| message.starts_with(start)),
    }
}

pub(crate) fn warnings(subject: &Subject, is_verbose: bool) -> Option<String> {
    let folder = std::path::absolute(subject.source()?.file).ok()?.with_file_name("");
    let lines: Vec<&str> = subject.program.warnings.lines().collect();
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
        let warning = warning.filter(|(file, ..)| file.starts_with(&folder));
        let warning =
            warning.and_then(|(file, line, it)| Some((rank(it)?, at_line(file, line, it))));
        found.extend(warning.filter(|warning| !found.contains(warning)));
    }
    found.sort_by_key(|(rank, _)| *rank);
    let mut found: Vec<String> = found.into_iter().map(|(_, text)| text).collect();
    if found.len() > MOST && !is_verbose {
        let more = found.split_off(MOST).len();
        found.push(format!("    ({more} more, which `test --verbose` shows)"));
    }
    (!found.is_empty()).then(|| format!("The compiler warns:\n{}", found.join("\n")))
}
