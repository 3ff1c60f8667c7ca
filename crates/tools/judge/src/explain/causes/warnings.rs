//! The compiler's warnings that point at bugs, without those about style.

use super::place::Place;
use crate::subject::Subject;

/// How many are shown without `--verbose`.
const SHOWN: usize = 3;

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
    let mut ranked = Vec::new();
    for start in 0..lines.len() {
        if let Some((place, message)) = parse_warning(&lines[start..])
            && place.file.starts_with(&folder)
            && let Some(rank) = rank(message)
        {
            let warning = (rank, place.with_remark(message));
            if !ranked.contains(&warning) {
                ranked.push(warning);
            }
        }
    }
    if ranked.is_empty() {
        return None;
    }
    ranked.sort_by_key(|(rank, _)| *rank);
    let mut texts: Vec<String> = ranked.into_iter().map(|(_, text)| text).collect();
    if texts.len() > SHOWN && !is_verbose {
        let more = texts.split_off(SHOWN).len();
        texts.push(format!("    ({more} more, which `test --verbose` shows)"));
    }
    Some(format!("The compiler warns:\n{}", texts.join("\n")))
}

/// The place and the message of the warning that these lines start with.
fn parse_warning<'a>(lines: &[&'a str]) -> Option<(Place<'a>, &'a str)> {
    // rustc gives the place on the next line.
    if let Some(message) = lines[0].strip_prefix("warning: ") {
        let (place, _) = Place::parse(lines.get(1)?.trim().strip_prefix("--> ")?)?;
        return Some((place, message));
    }
    let (place, rest) = Place::parse(lines[0])?;
    Some((place, rest.strip_prefix("warning: ")?))
}
