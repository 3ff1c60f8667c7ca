//! The one error that matters in a compiler's report.

/// How linkers begin to say what is wrong. Their last word is only that they failed.
const LINKER_ERRORS: [&str; 4] =
    ["undefined reference to", "undefined symbol", "unresolved external", "multiple definition of"];
/// How compilers and Python mark an error.
const ERROR_MARKS: [&str; 4] = ["error:", "error[", "error C", "Error: "];

/// The one line of a compiler's report that says most, starting with the file's name.
pub(crate) fn telling_error(report: &str, file: &str) -> String {
    let name = file.rsplit(['/', '\\']).next().unwrap_or(file);
    if let Some(error) = from_first_mark(report, &LINKER_ERRORS) {
        return format!("{name}: {error}");
    }
    // Apple's linker puts the name on a line of its own.
    if let Some(symbol) = report.lines().find_map(|line| line.strip_suffix(", referenced from:")) {
        return format!("{name}: undefined symbol {}", symbol.trim());
    }
    // A line with a bar quotes the source.
    let is_error =
        |line: &&str| ERROR_MARKS.iter().any(|mark| line.contains(mark)) && !line.contains(" | ");
    let error = report.lines().find(is_error).or(report.lines().last()).unwrap_or_default();
    if let Some(start) = error.find(&format!("{name}:")) {
        return error[start..].to_string();
    }
    // rustc and Python give the place on a line of its own.
    let next_line = report.lines().skip_while(|line| *line != error).nth(1).unwrap_or_default();
    if let Some(place) = next_line.trim_start().strip_prefix("--> ") {
        return format!(
            "{}: {error}",
            from_first_mark(place, &[&format!("{name}:")]).unwrap_or(place)
        );
    }
    let place = from_first_mark(report, &[&format!("{name}\", line ")]);
    format!("{}: {error}", place.unwrap_or(name).replace("\", line ", ":"))
}

/// The first line that has one of the marks, from that mark on.
fn from_first_mark<'a>(report: &'a str, marks: &[&str]) -> Option<&'a str> {
    for line in report.lines() {
        if let Some(start) = marks.iter().find_map(|mark| line.find(mark)) {
            return Some(&line[start..]);
        }
    }
    None
}
