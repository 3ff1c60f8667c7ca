//! Mistakes that people really make, each of which the cases within the statement must reject.
//!
//! A wrong solution is the problem's C twin with one piece of text replaced. The twin itself
//! passes (see `submissions.rs`), so the mistake is what gets rejected. None of them crashes or
//! overruns an array, which a case could reject by luck.

use judge::cases::discover_within_statement;
use judge::{compare::difference, compile};
use judge_tests::{WORKSPACE, run};
use rstest::rstest;

fn assert_rejected(problem: &str, right: &str, wrong: &str) {
    let problem = WORKSPACE.problem(problem).unwrap();
    let twin = problem.twin_source().unwrap();
    assert_eq!(twin.matches(right).count(), 1, "the twin should have {right:?} once");
    let program = compile::c(&twin.replace(right, wrong)).unwrap();
    let rejected = discover_within_statement(&problem.cases).unwrap().iter().any(|case| {
        let outcome = run(&program.path, fs_err::read(&case.input).unwrap()).success();
        difference(&case.expected().unwrap().stdout, &outcome.get_output().stdout).is_some()
    });
    assert!(rejected, "no case of {} tells {wrong:?} from {right:?}", problem.name);
}

const GUARD: &str = "if (position[a] == position[b]) continue;";

#[rstest]
#[case::move_onto_leaves_a_covered("if (is_move)", "if (is_move && !is_onto)")]
#[case::move_over_leaves_a_covered("if (is_move)", "if (is_move && is_onto)")]
#[case::pile_onto_uncovers_a("if (is_move)", "if (is_move || is_onto)")]
#[case::pile_over_uncovers_a("if (is_move)", "if (is_move || !is_onto)")]
#[case::move_onto_leaves_b_covered("if (is_onto)", "if (is_onto && !is_move)")]
#[case::pile_onto_leaves_b_covered("if (is_onto)", "if (is_onto && is_move)")]
#[case::move_over_uncovers_b("if (is_onto)", "if (is_onto || is_move)")]
#[case::pile_over_uncovers_b("if (is_onto)", "if (is_onto || !is_move)")]
#[case::uncovers_a_before_the_guard(GUARD, &format!("if (is_move) clear_above(a); {GUARD}"))]
#[case::uncovers_b_before_the_guard(GUARD, &format!("if (is_onto) clear_above(b); {GUARD}"))]
#[case::same_block_still_uncovers(GUARD, &format!("if (a == b) clear_above(a); {GUARD}"))]
#[case::illegal_command_ends_the_input("continue;", "break;")]
#[case::sends_only_one_block_home("while (stack[at][height", "if (stack[at][height")]
#[case::reverses_the_pile(
    "put(stack[from][i], to)",
    "put(stack[from][height[from] - 1 - i + bottom], to)"
)]
#[case::carries_the_whole_stack("while (stack[from][bottom] != block) bottom++;", "")]
#[case::reads_one_digit_of_a("is_onto = strcmp", "a %= 10; is_onto = strcmp")]
#[case::room_for_23_blocks("at < n;", "at < n && at < 23;")]
#[case::stacks_of_23_at_most("i < height[at];", "i < height[at] && i < 23;")]
#[case::nothing_for_one_block("at < n;", "at < n && n > 1;")]
#[case::room_for_1000_commands("\"quit\") != 0", "\"quit\") != 0 && i++ < n + 1000")]
#[case::prints_top_to_bottom("\" %d\", stack[at][i]", "\" %d\", stack[at][height[at] - 1 - i]")]
#[case::space_after_an_empty_position("\"%d:\"", "height[at] ? \"%d:\" : \"%d: \"")]
#[case::pads_the_position("\"%d:\"", "\"%2d:\"")]
#[case::no_final_newline("putchar", "if (at < n - 1) putchar")]
fn uva101_blocks(#[case] right: &str, #[case] wrong: &str) {
    assert_rejected("uva101-blocks", right, wrong);
}

#[rstest]
#[case::even_towers_end_on_b("'A', 'B', 'C'", "'A', n % 2 ? 'B' : 'C', n % 2 ? 'C' : 'B'")]
#[case::counts_2_to_the_n("(1L << n) - 1", "1L << n")]
#[case::counts_in_a_byte("(1L << n) - 1", "((1L << n) - 1) & 255")]
#[case::no_count("printf(\"%ld\\n\", (1L << n) - 1);", "")]
#[case::disk_as_one_digit("\"%d from %c to %c\\n\", n", "\"%c from %c to %c\\n\", '0' + n")]
#[case::disks_from_zero("n, from, to);", "n - 1, from, to);")]
#[case::skips_a_lone_disk("    carry(n, 'A'", "    if (n > 1) carry(n, 'A'")]
#[case::second_half_swaps_pegs("via, from, to);", "via, to, from);")]
fn wiki3145(#[case] right: &str, #[case] wrong: &str) {
    assert_rejected("wiki3145", right, wrong);
}

#[rstest]
#[case::widely_copied_and_one_move_ahead_after_the_largest_disk(
    "place(n, read_number(),",
    "u64 m = read_number(); place(n, m + (m >> (n - 1)),"
)]
#[case::never_counts_a_middle_move("m - middle", "m - (middle - 1)")]
#[case::largest_disk_moves_late("m < middle", "m <= middle")]
#[case::even_towers_end_on_b("0, 1, 2)", "0, 2 - n % 2, 1 + n % 2)")]
#[case::state_before_the_move("read_number(), 0", "read_number() - 1, 0")]
#[case::m_in_32_bits("read_number(), 0", "(unsigned)read_number(), 0")]
#[case::m_in_a_double("read_number(), 0", "(u64)(double)read_number(), 0")]
#[case::shift_in_32_bits("(u64)1 << (n - 1)", "1u << (n - 1) % 32")]
#[case::room_for_62_disks("place(n, ", "place(n < 63 ? n : 62, ")]
#[case::pegs_of_62_at_most("i < height[peg];", "i < height[peg] && i < 62;")]
#[case::prints_top_to_bottom("disks[peg][i]", "disks[peg][height[peg] - 1 - i]")]
#[case::space_after_an_empty_peg("\"%d\", height", "height[peg] ? \"%d\" : \"%d \", height")]
#[case::blank_line_between_answers(
    "putchar('\\n');",
    "puts(peg == 2 && queries ? \"\\n\" : \"\");"
)]
fn hdu_hanoi8(#[case] right: &str, #[case] wrong: &str) {
    assert_rejected("hdu-hanoi8", right, wrong);
}

#[rstest]
#[case::m_in_32_bits("disk_of(n, m)", "(unsigned)m ? disk_of(n, (unsigned)m) : 0")]
#[case::m_in_a_double("disk_of(n, m)", "disk_of(64, (u64)(double)m)")]
#[case::disks_from_zero("return n;", "return n - 1;")]
#[case::disks_from_the_largest("disk_of(n, m)", "n + 1 - disk_of(n, m)")]
#[case::looks_at_62_bits("return n;", "return n < 63 ? n : 62;")]
#[case::stops_at_one_disk("!= 0)", "> 1)")]
#[case::misses_the_last_move("disk_of(n, m)", "(m + 1) >> n ? 0 : disk_of(n, m)")]
#[case::answers_the_terminator("    return 0;", "    puts(\"0\"); return 0;")]
#[case::answers_on_one_line("\"%d\\n\"", "\"%d \"")]
fn hdu2175(#[case] right: &str, #[case] wrong: &str) {
    assert_rejected("hdu2175", right, wrong);
}

#[rstest]
#[case::even_towers_end_on_2("1, 2, 3)", "1, 3 - n % 2, 2 + n % 2)")]
#[case::odd_towers_end_on_2("1, 2, 3)", "1, 2 + n % 2, 3 - n % 2)")]
#[case::pegs_from_zero("1, 2, 3)", "0, 1, 2)")]
#[case::m_in_32_bits(
    "print_move(n, read_number(),",
    "u64 m = (unsigned)read_number(); if (m) print_move(n, m,"
)]
#[case::m_in_a_double(
    "print_move(n, read_number(),",
    "u64 m = (u64)(double)read_number(); if (!(m >> n)) print_move(n, m,"
)]
#[case::misses_the_last_move(
    "print_move(n, read_number(),",
    "u64 m = read_number(); if (!((m + 1) >> n)) print_move(n, m,"
)]
#[case::looks_at_62_bits("n, from, to);", "n < 63 ? n : 62, from, to);")]
#[case::swaps_from_and_to("n, from, to);", "n, to, from);")]
#[case::second_half_keeps_its_pegs("via, from, to)", "from, via, to)")]
#[case::drops_the_last_query("queries-- > 0", "--queries > 0")]
#[case::trailing_space("%d\\n\"", "%d \\n\"")]
fn hdu2511(#[case] right: &str, #[case] wrong: &str) {
    assert_rejected("hdu2511", right, wrong);
}
