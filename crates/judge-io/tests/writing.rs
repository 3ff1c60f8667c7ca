//! Writing, and what a failed write does.

use judge_io::{run_on, Io, Result, SetPrinter};
use proconio::source::Source;
use std::io::{self, ErrorKind, Read, Write};

fn written(solve: impl FnOnce(&mut Io) -> Result) -> String {
    let mut output = Vec::new();
    assert_eq!(run_on(Io::new(io::empty(), &mut output, false), solve), (0, None));
    String::from_utf8(output).unwrap()
}

#[test]
fn numbers_of_every_length_are_written_in_decimal() {
    let powers = (0..20).map(|exponent| 10_u64.pow(exponent));
    for number in powers.flat_map(|power| [power - 1, power]).chain(0..300).chain([u64::MAX]) {
        assert_eq!(written(|io| io.out.number(number).end_line()), format!("{number}\n"));
    }
}

#[test]
fn a_set_is_its_size_and_its_members_from_the_largest_down() {
    let mut rng = fastrand::Rng::with_seed(1);
    let every_byte = (0..8).flat_map(|place| (0..256).map(move |byte| byte << (8 * place)));
    let every_size = (0..64).map(|shift| u64::MAX >> shift);
    let printer = SetPrinter::default();
    for set in every_byte.chain(every_size).chain((0..500).map(|_| rng.u64(..))) {
        let members = (1..=64).rev().filter(|member| set >> (member - 1) & 1 == 1);
        let listed: String = members.map(|member| format!(" {member}")).collect();
        let line = written(|io| printer.print(set, &mut io.out).end_line());
        assert_eq!(line, format!("{}{listed}\n", set.count_ones()));
    }
}

/// Fails once and then works, so that a forgotten failure would show.
struct FailsOnce(Option<ErrorKind>);

impl Write for FailsOnce {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.take().map_or(Ok(bytes.len()), |kind| Err(io::Error::new(kind, "no room")))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn a_failed_write_stops_a_long_output_early() {
    let failed = (1, Some("cannot write the output: no room".to_string()));
    for (kind, ending) in [(ErrorKind::BrokenPipe, (0, None)), (ErrorKind::Other, failed)] {
        let mut lines = 0;
        let solve = |io: &mut Io| {
            while lines < 1_000_000 {
                lines += 1;
                io.out.text("a").end_line()?;
            }
            Ok(())
        };
        assert_eq!(run_on(Io::new(io::empty(), FailsOnce(Some(kind)), false), solve), ending);
        assert!((1000..1_000_000).contains(&lines), "output is buffered, within bounds: {lines}");
    }
}

#[test]
fn answers_are_sent_before_a_read_that_may_wait_and_not_between_reads_of_a_file() {
    /// How many bytes get sent while the solution reads on to a second token.
    fn sent_while_reading(input: impl Read) -> usize {
        let mut sent = Vec::new();
        let mut io = Io::new(input, &mut sent, false);
        assert_eq!(io.input().next_token(), Some("1"));
        io.out.text("answer");
        assert_eq!(io.input().next_token(), Some("2"));
        drop(io);
        sent.len()
    }
    let full_pipe = format!("1{}", " ".repeat(65_535));
    assert_eq!(sent_while_reading(full_pipe.as_bytes().chain(&b"2 "[..])), "answer".len());
    let file = format!("1{}2 ", " ".repeat(1 << 20));
    assert_eq!(sent_while_reading(file.as_bytes()), 0);
}
