//! On seeded inputs whose tests are known, a report may be silent about the failing test, and may
//! never be false. Each test is a list of numbers, and its answer follows from their sum.

use crate::support::output::stdout;
use crate::support::scratch::Scratch;
use fastrand::Rng;
use std::ops::Range;

/// It is called with a way of reading, a style of answer and a bug.
const IN_C: &str = r#"#include <stdio.h>
#include <stdlib.h>
#include <string.h>
char **args, text[1 << 20], *at = text;
int is(int place, char *word) { return !strcmp(args[place], word); }
int next(int is_length) {
    int number = 0;
    if (is(1, "scanf") || (is(1, "scanf-and-fgets") && is_length)) scanf("%d", &number);
    else if (is(1, "scanf-with-newline")) scanf("%d\n", &number);
    else {
        if (is(1, "scanf-and-fgets") && !at[strspn(at, " \n")]) getchar();
        if (!is(1, "fread") && !at[strspn(at, " \n")]) fgets(at = text, 200, stdin);
        number = strtol(at, &at, 10);
    }
    return number;
}
int main(int count, char **given) {
    args = given;
    if (is(1, "fread")) fread(text, 1, sizeof text - 1, stdin);
    for (int tests = next(1), test = 1, kept = 0; test <= tests; test++) {
        int length = next(1), sum = kept, is_special = 0;
        if (length == 1 && is(3, "EarlyReturn")) length = 0;
        while (length-- > 0) {
            int number = next(0);
            sum += number;
            is_special |= number == 77;
            if (is_special && is(3, "Crash")) return 3;
        }
        kept = is_special && is(3, "ForgottenReset");
        sum += is_special && is(3, "WrongFormula");
        if (is_special && is(3, "NoAnswer")) continue;
        if (is(2, "Numbered")) printf("Case #%d: ", test);
        if (is(2, "TwoLines")) puts("sum");
        if (is(2, "YesOrNo")) puts(sum % 2 ? "YES" : "NO"); else printf("%d\n", sum);
        if (is_special && is(3, "ExtraLine")) puts("debug");
    }
    return 0;
}"#;

const IN_PYTHON: &str = r#"import itertools, sys
reading, style, bug = sys.argv[1:]
if reading == "lines": words = (word for _ in itertools.count() for word in input().split())
elif reading == "parsed-first": words = iter(list(map(int, sys.stdin.read().split())))
else: words = iter(sys.stdin.read().split())
kept = 0
for test in range(int(next(words))):
    length = int(next(words))
    if length == 1 and bug == "EarlyReturn": length = 0
    if reading == "words": numbers = [int(next(words)) for _ in range(length)]
    else: numbers = list(map(int, itertools.islice(words, length)))
    is_special = 77 in numbers
    if is_special and bug == "Crash": raise IndexError
    total = kept + sum(numbers) + (is_special and bug == "WrongFormula")
    kept = is_special and bug == "ForgottenReset"
    if is_special and bug == "NoAnswer": continue
    if style == "Numbered": print(f"Case #{test + 1}: ", end="")
    if style == "TwoLines": print("sum")
    print(["NO", "YES"][total % 2] if style == "YesOrNo" else total)
    if is_special and bug == "ExtraLine": print("debug")
"#;

/// The number at which most bugs strike.
const SPECIAL: usize = 77;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Style {
    Number,
    YesOrNo,
    Numbered,
    TwoLines,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Bug {
    None,
    WrongFormula,
    ForgottenReset,
    EarlyReturn,
    NoAnswer,
    ExtraLine,
    Crash,
}

const STYLES: [Style; 4] = [Style::Number, Style::YesOrNo, Style::Numbered, Style::TwoLines];
const BUGS: [Bug; 6] = [
    Bug::WrongFormula,
    Bug::ForgottenReset,
    Bug::EarlyReturn,
    Bug::NoAnswer,
    Bug::ExtraLine,
    Bug::Crash,
];

#[derive(Debug)]
struct Scene {
    count: usize,
    /// Those after the count.
    lines: Vec<String>,
    style: Style,
    bug: Bug,
    has_reference: bool,
}

/// What a program does for one test.
struct Step {
    read: Range<usize>,
    printed: Vec<String>,
    crashes: bool,
}

impl Scene {
    fn random(rng: &mut Rng) -> Scene {
        let bug = rng.choice(BUGS).unwrap();
        let count = rng.usize(2..=9);
        let special_test = rng.usize(..count);
        let separator = rng.choice([" ", "\n"]).unwrap();
        let mut text = String::new();
        for test in 0..count {
            let mut list: Vec<usize> = (0..rng.usize(2..=4)).map(|_| rng.usize(2..=5)).collect();
            if test == special_test && bug == Bug::EarlyReturn {
                list.truncate(1);
            } else if test == special_test {
                list.insert(rng.usize(..list.len()), SPECIAL);
            }
            let words: Vec<String> = list.iter().map(usize::to_string).collect();
            text += &format!("{}\n{}\n", list.len(), words.join(separator));
        }
        let lines = text.lines().map(String::from).collect();
        Scene { count, lines, style: rng.choice(STYLES).unwrap(), bug, has_reference: rng.bool() }
    }

    /// The programs above, as a simulation. It stops where one would read past the end.
    fn steps(&self, bug: Bug) -> Vec<Step> {
        let mut words = Vec::new();
        for (line, text) in self.lines.iter().enumerate() {
            words.extend(text.split(' ').map(|word| (word.parse::<usize>().unwrap(), line)));
        }
        let mut steps: Vec<Step> = Vec::new();
        let mut rest = &words[..];
        let mut kept = 0;
        while let [(length, _), ..] = *rest
            && steps.len() < self.count
        {
            let length = if length == 1 && bug == Bug::EarlyReturn { 0 } else { length };
            let Some((test, after)) = rest.split_at_checked(1 + length) else { break };
            rest = after;
            let numbers: Vec<usize> = test[1..].iter().map(|(number, _)| *number).collect();
            let bug = if numbers.contains(&SPECIAL) { bug } else { Bug::None };
            let sum = kept + numbers.iter().sum::<usize>() + usize::from(bug == Bug::WrongFormula);
            kept = usize::from(bug == Bug::ForgottenReset);
            let start = steps.last().map_or(0, |step| step.read.end);
            let printed = self.printed(steps.len() + 1, sum, bug);
            let read = start..test[length].1 + 1;
            steps.push(Step { read, printed, crashes: bug == Bug::Crash });
        }
        steps
    }

    fn printed(&self, test: usize, sum: usize, bug: Bug) -> Vec<String> {
        let mut lines = match self.style {
            Style::Number => vec![sum.to_string()],
            Style::YesOrNo => vec![["NO", "YES"][sum % 2].to_string()],
            Style::Numbered => vec![format!("Case #{test}: {sum}")],
            Style::TwoLines => vec!["sum".to_string(), sum.to_string()],
        };
        match bug {
            Bug::NoAnswer | Bug::Crash => lines.clear(),
            Bug::ExtraLine => lines.push("debug".into()),
            _ => {}
        }
        lines
    }

    fn answer(&self) -> Vec<String> {
        self.steps(Bug::None).into_iter().flat_map(|step| step.printed).collect()
    }

    /// With no reference, that is the test which prints the first difference. It counts from 0.
    fn failing_test(&self) -> Option<usize> {
        let right_steps = self.steps(Bug::None);
        let mut output = Vec::new();
        for (test, step) in self.steps(self.bug).into_iter().enumerate() {
            let is_wrong = step.printed != right_steps[test].printed;
            output.extend(step.printed);
            let differs =
                if self.has_reference { is_wrong } else { !self.answer().starts_with(&output) };
            if step.crashes || differs {
                return Some(test);
            }
        }
        None
    }

    /// `program` is a command that lacks its last two arguments.
    fn report(&self, scratch: &Scratch, program: &str) -> String {
        scratch.write("cases/a.in", format!("{}\n{}\n", self.count, self.lines.join("\n")));
        scratch.write("cases/a.out", self.answer().join("\n"));
        scratch.path_with("right", &format!("exec {program} {:?} None", self.style));
        let run = format!("--run=exec {program} {:?} {:?}", self.style, self.bug);
        let reference: &[&str] = if self.has_reference { &["--reference=bin/right"] } else { &[] };
        stdout(&scratch.test(&[&[run.as_str()], reference].concat()).code(1))
    }

    /// Returns whether the report shows a test's lines.
    fn assert_true(&self, report: &str, test: usize) -> bool {
        let Some((_, place)) = report.split_once(", in test ") else { return false };
        assert!(
            place.starts_with(&format!("{} of {}", test + 1, self.count)),
            "{self:?}\n{report}"
        );
        let may_differ_alone = matches!(self.bug, Bug::ForgottenReset | Bug::EarlyReturn);
        assert!(may_differ_alone || !report.contains("something else"), "{self:?}\n{report}");
        if !place.lines().next().unwrap().contains("which") {
            return false;
        }
        let shown: Vec<&str> =
            place.lines().skip(2).map_while(|line| line.strip_prefix("    ")).collect();
        let readers_bug = if self.has_reference { Bug::None } else { self.bug };
        let read = &self.lines[self.steps(readers_bug)[test].read.clone()];
        // A crash may come before the end of its test, but not before the special number.
        let length =
            if readers_bug == Bug::Crash { shown.len().min(read.len()) } else { read.len() };
        assert_eq!(shown, read[..length], "{self:?}\n{report}");
        assert!(readers_bug != Bug::Crash || shown.concat().contains("77"), "{self:?}\n{report}");
        true
    }
}

/// Returns how many of the reports show a test's lines.
fn try_scenes(scratch: &Scratch, program: &str, readings: &[&str], count: usize) -> usize {
    // SEED in the environment tries other scenes.
    let seed = std::env::var("SEED").map_or(1, |seed| seed.parse().unwrap());
    let mut rng = Rng::with_seed(seed);
    let mut with_lines = 0;
    for reading in readings.iter().cycle().take(count) {
        let (scene, test) = loop {
            let scene = Scene::random(&mut rng);
            // Out of step, this reader takes other words than the simulation does.
            let is_simulated = *reading != "scanf-and-fgets"
                || (scene.bug != Bug::EarlyReturn && scene.lines.len() == 2 * scene.count);
            if is_simulated && let Some(test) = scene.failing_test() {
                break (scene, test);
            }
        };
        let report = scene.report(scratch, &format!("{program} {reading}"));
        with_lines += usize::from(scene.assert_true(&format!("{reading}:\n{report}"), test));
    }
    println!("{with_lines} of {count} reports show lines");
    with_lines
}

#[test]
fn no_report_on_a_program_in_c_is_false() {
    let scratch = Scratch::empty();
    scratch.write("mine.c", IN_C);
    let mut compiler = assert_cmd::Command::new("cc");
    compiler.args(["-w", "mine.c", "-o", "mine"]).current_dir(scratch.path(".")).assert().success();
    let program = format!("'{}'", scratch.path("mine").display());
    let readings = ["scanf", "scanf-with-newline", "scanf-and-fgets", "fgets", "fread"];
    assert!(try_scenes(&scratch, &program, &readings, 60) >= 15);
}

#[test]
#[ignore = "needs Python"]
fn no_report_on_a_program_in_python_is_false() {
    let scratch = Scratch::empty();
    scratch.write("mine.py", IN_PYTHON);
    // A version manager's wrapper would take most of the time.
    let mut python = assert_cmd::Command::new("python3");
    let python =
        stdout(&python.args(["-c", "import sys; print(sys.executable)"]).assert().success());
    let program = format!("'{}' -S '{}'", python.trim(), scratch.path("mine.py").display());
    let readings = ["lines", "words", "slices", "parsed-first"];
    assert!(try_scenes(&scratch, &program, &readings, 24) >= 10);
}
