//! Reading, however the input is saved and however it is split into reads.

use fastrand::Rng;
use judge_io::{run_on, Io, Number, Result, Word, MAX_TOKEN_BYTES};
use proconio::{input, source::Source};
use rstest::rstest;
use std::io::{self, ErrorKind, Read};

/// Stdout, exit status and the message.
type Ending = (String, u8, Option<String>);

fn ending(input: impl Read, solve: fn(&mut Io) -> Result) -> Ending {
    let mut output = Vec::new();
    let (status, message) = run_on(Io::new(input, &mut output, false), solve);
    (String::from_utf8(output).unwrap(), status, message)
}

fn echo_numbers(io: &mut Io) -> Result {
    while !io.input().is_empty() {
        input! { from io.input(), x: with Number("x", 0..=u64::MAX) }
        io.out.number(x?).end_line()?;
    }
    Ok(())
}

fn echo_tokens(io: &mut Io) -> Result {
    while let Some(token) = io.input().next_token().map(str::to_string) {
        io.out.text(&token).end_line()?;
    }
    Ok(())
}

fn one_digit(io: &mut Io) -> Result {
    input! { from io.input(), digit: with Number("a digit", 0..=9_u8) }
    io.out.number(digit?.into()).end_line()
}

/// Hands over its bytes a few at a time, and is sometimes interrupted.
struct Dribble<'a>(&'a [u8], Rng);

impl Read for Dribble<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.1.usize(..8) {
            0 => Err(ErrorKind::Interrupted.into()),
            scale => self.0.read(&mut buffer[..self.1.usize(1..=scale * scale)]),
        }
    }
}

#[rstest]
#[case::crlf("1\r\n20\r\n")]
#[case::cr("1\r20\r")]
#[case::no_final_newline("1\n20")]
#[case::blanks("\n\n 1\t\x0b\x0c 20 \n\n")]
#[case::pasted_spaces("1\u{a0}20\u{3000}")]
#[case::byte_order_mark("\u{feff}1 20")]
#[case::ctrl_z("1 20\x1a")]
#[case::sign_and_zeros("+1 000000000000000000000000000020")]
fn everyday_input_reads_like_clean_input(#[case] input: &str) {
    assert_eq!(ending(input.as_bytes(), echo_numbers), ("1\n20\n".into(), 0, None));
}

#[rstest]
#[case::letters("abc", r#"line 1: expected a digit (a number from 0 to 9), found "abc""#)]
#[case::negative("\r\n-5\n", r#"line 2: expected a digit (a number from 0 to 9), found "-5""#)]
#[case::too_high("\r\r\n\n10", r#"line 4: expected a digit (a number from 0 to 9), found "10""#)]
#[case::wraps_to_1("257", r#"line 1: expected a digit (a number from 0 to 9), found "257""#)]
#[case::escape("\x1b[1", r#"line 1: expected a digit (a number from 0 to 9), found "\u{1b}[1""#)]
#[case::empty("", "line 1: expected a digit (a number from 0 to 9), found the end of the input")]
#[case::shortened(
    "一二三四五六七八九十一二三四五六七八九十一二三四五",
    r#"line 1: expected a digit (a number from 0 to 9), found "一二三四五六七八九十一二三四五六七八九十一二三四"..."#
)]
fn a_bad_number_is_named_with_its_line(#[case] input: &str, #[case] message: &str) {
    assert_eq!(ending(input.as_bytes(), one_digit), (String::new(), 1, Some(message.into())));
}

#[rstest]
#[case::latin_1(b"7\n\xe9 8")]
#[case::inside_a_token(b"7\n8\xff\n")]
#[case::cut_character(b"7\n\xe4\xb8")]
fn what_is_not_utf8_is_refused_after_the_answers_before_it(#[case] input: &[u8]) {
    let message = "line 2: expected UTF-8 text, found bytes that are not UTF-8";
    for solve in [echo_numbers, one_digit] {
        assert_eq!(ending(input, solve), ("7\n".into(), 1, Some(message.into())));
    }
}

#[test]
fn an_endless_token_is_refused() {
    let message =
        r#"line 1: expected a token of at most 1024 bytes, found "999999999999999999999999"..."#;
    assert_eq!(ending(io::repeat(b'9'), echo_numbers), (String::new(), 1, Some(message.into())));
}

#[test]
fn the_token_limit_is_exact() {
    let zeros = "0".repeat(MAX_TOKEN_BYTES);
    assert_eq!(ending(zeros.as_bytes(), one_digit), ("0\n".into(), 0, None));
    assert_eq!(ending(format!("0{zeros}\n").as_bytes(), one_digit).1, 1);
}

#[test]
fn a_failed_read_is_not_the_end_of_the_input() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::new(ErrorKind::Other, "disk on fire"))
        }
    }
    let message = Some("line 2: cannot read the input: disk on fire".into());
    assert_eq!(ending(b"7\n8".chain(Broken), echo_numbers), ("7\n".into(), 1, message));
}

#[test]
fn leftover_input_gets_one_warning() {
    let warning = r#"line 3: warning: ignored input after the last case, from "8" on"#;
    assert_eq!(ending(&b"7\n\n8 9"[..], one_digit), ("7\n".into(), 0, Some(warning.into())));
}

#[rstest]
#[case("5", true)]
#[case("+50\n", true)]
#[case("+", false)]
#[case("5x", false)]
#[case("-5", false)]
#[case(" \n", false)]
fn number_follows_only_before_a_number(#[case] input: &str, #[case] follows: bool) {
    assert_eq!(Io::new(input.as_bytes(), io::sink(), false).number_follows(), follows);
}

#[test]
fn at_a_terminal_only_what_is_typed_already_can_follow() {
    for (line, follows) in [("1\n", false), ("1 2\n", true)] {
        let mut io = Io::new(line.as_bytes().chain(&b"3\n"[..]), io::sink(), true);
        assert_eq!(io.input().next_token(), Some("1"));
        assert_eq!(io.number_follows(), follows);
    }
}

#[rstest]
#[case("move", Some(0))]
#[case("MoVe", Some(0))]
#[case("Go1", Some(1))]
#[case("A-VERY-LONG-WORD", Some(2))]
#[case("mov", None)]
#[case("moves", None)]
#[case("move\0", None)]
#[case("go\x11", None)]
#[case("a-very-long-ward", None)]
#[case("", None)]
fn words_match_whole_in_any_letter_case(#[case] input: &str, #[case] expected: Option<u8>) {
    let mut io = Io::new(input.as_bytes(), io::sink(), false);
    input! { from io.input(), word: with Word([("move", 0), ("GO1", 1), ("a-very-long-word", 2)]) }
    assert_eq!(word.ok(), expected);
}

#[test]
fn numbers_are_what_std_says_they_are() {
    let mut rng = Rng::with_seed(1);
    let mut tokens = vec![u64::MAX.to_string(), (u128::from(u64::MAX) + 1).to_string()];
    for _ in 0..20_000 {
        let mut token: Vec<char> = (0..rng.usize(1..27)).map(|_| rng.digit(10)).collect();
        if rng.bool() {
            let place = rng.usize(..token.len());
            token[place] = *rng.choice(&['+', '-', '.', '/', ':', '?', 'p', '\x10', 'ù']).unwrap();
        }
        tokens.push(token.into_iter().collect());
    }
    let input = tokens.join(" ");
    let mut io = Io::new(input.as_bytes(), io::sink(), false);
    for token in tokens {
        input! { from io.input(), x: with Number("x", 0..=u64::MAX) }
        assert_eq!(x.ok(), token.parse().ok(), "{token:?}");
    }
}

#[test]
fn tokens_and_line_numbers_survive_any_split_into_reads() {
    let words = ["7", "12345678", "1234567890123456", "é", "a\0b", "~\x7f!", "\x01", "汉诺塔"];
    let gaps = [" ", "\t", "\n", "\r", "\r\n", "\u{a0}", "\u{feff}", "\x1a", &"\n".repeat(300)];
    for seed in 0..500 {
        let mut rng = Rng::with_seed(seed);
        let (mut input, mut tokens) = (String::new(), String::new());
        for _ in 0..rng.usize(..40) {
            let token = rng.choice(words).unwrap().repeat(rng.usize(1..4));
            input.push_str(&token);
            input.extend((0..rng.usize(1..3)).map(|_| rng.choice(gaps).unwrap()));
            tokens += &(token + "\n");
        }
        let line = input.replace("\r\n", "\n").matches(['\r', '\n']).count() + 1;
        let message = format!("line {line}: expected UTF-8 text, found bytes that are not UTF-8");
        let input = [input.as_bytes(), b"\xff"].concat();
        let expected = (tokens, 1, Some(message));
        assert_eq!(ending(&input[..], echo_tokens), expected, "seed {seed}");
        assert_eq!(ending(Dribble(&input, rng), echo_tokens), expected, "seed {seed}");
    }
}

#[test]
fn arbitrary_bytes_end_the_same_way_under_any_split_and_never_panic() {
    for seed in 0..3000 {
        let mut rng = Rng::with_seed(seed);
        let noise = rng.u8(..) >> rng.u8(..8);
        let mut byte = |_| {
            if rng.u8(..) < noise {
                rng.u8(..)
            } else {
                *rng.choice(b"0123456789 \r\n").unwrap()
            }
        };
        let input: Vec<u8> = (0..seed % 200).map(&mut byte).collect();
        for solve in [echo_numbers, echo_tokens, one_digit] {
            let whole = ending(&input[..], solve);
            assert!(!whole.2.iter().any(|line| line.contains(char::is_control)), "seed {seed}");
            assert_eq!(ending(Dribble(&input, rng.fork()), solve), whole, "seed {seed}");
        }
    }
}
