//! The Hanoi programs against simulation, against recursion, and against one another.

use judge_reference::Rng;
use judge_reference::hanoi::{Pegs, all_moves, all_states, move_count};
use judge_tests::Program;
use rstest::rstest;

/// `n` disks and move `m`.
type Query = (u32, u64);

/// `disk` goes from one peg to another, and the pegs count from 0.
type Move = (u32, usize, usize);

fn input_for(problem: &str, queries: &[Query]) -> String {
    let mut pairs = String::new();
    for (n, m) in queries {
        pairs += &format!("{n} {m}\n");
    }
    if problem == "hdu2175" {
        return pairs + "0 0\n";
    }
    format!("{}\n{pairs}", queries.len())
}

#[track_caller]
fn assert_answers(problem: &str, queries: &[Query], expected: &str) {
    Program::solution(problem).assert_answers(&input_for(problem, queries), expected);
}

/// Each line that the solution prints, as numbers.
fn ask(problem: &str, queries: &[Query]) -> Vec<Vec<u32>> {
    let answer = Program::solution(problem).answer(&input_for(problem, queries));
    let mut lines = Vec::new();
    for line in answer.lines() {
        lines.push(line.split(' ').map(|word| word.parse().unwrap()).collect());
    }
    lines
}

fn moves_by_hdu2511(queries: &[Query]) -> Vec<Move> {
    let mut moves = Vec::new();
    for line in ask("hdu2511", queries) {
        moves.push((line[0], line[1] as usize - 1, line[2] as usize - 1));
    }
    moves
}

fn states_by_hdu_hanoi8(queries: &[Query]) -> Vec<Pegs> {
    let mut states = Vec::new();
    for lines in ask("hdu-hanoi8", queries).chunks(3) {
        // Each line starts with its number of disks.
        states.push([0, 1, 2].map(|peg| lines[peg][1..].to_vec()));
    }
    states
}

/// The states as hdu-hanoi8 prints them.
fn text_of_states(states: &[Pegs]) -> String {
    let mut text = String::new();
    for peg in states.iter().flatten() {
        text += &peg.len().to_string();
        for disk in peg {
            text += &format!(" {disk}");
        }
        text += "\n";
    }
    text
}

/// The moves as hdu2175 prints them.
fn text_of_disks(moves: &[Move]) -> String {
    moves.iter().map(|(disk, _, _)| format!("{disk}\n")).collect()
}

/// The moves as hdu2511 prints them.
fn text_of_moves(moves: &[Move]) -> String {
    moves.iter().map(|(disk, from, to)| format!("{disk} {} {}\n", from + 1, to + 1)).collect()
}

#[test]
fn every_query_up_to_12_disks_agrees_with_simulation() {
    for n in 1..=12 {
        let from_move_0: Vec<Query> = (0..=move_count(n)).map(|m| (n, m)).collect();
        assert_answers("hdu-hanoi8", &from_move_0, &text_of_states(&all_states(n)));
        let moves = all_moves(n);
        assert_answers("hdu2175", &from_move_0[1..], &text_of_disks(&moves));
        assert_answers("hdu2511", &from_move_0[1..], &text_of_moves(&moves));
    }
}

#[rstest]
#[case::hdu_hanoi8("hdu-hanoi8")]
#[case::hdu2175("hdu2175")]
#[case::hdu2511("hdu2511")]
fn edges_up_to_64_disks_agree_with_recursion(#[case] problem: &str) {
    let mut queries = Vec::new();
    for n in 1..=64 {
        let last = move_count(n);
        for bit in 0..n {
            let power = 1 << bit;
            for m in [power - 1, power, power + 1, last - power + 1] {
                queries.push((n, m.clamp(1, last)));
            }
        }
    }
    let model = judge_reference::find(problem).unwrap();
    let expected = model.answer(&input_for(problem, &queries)).unwrap();
    assert_answers(problem, &queries, &expected);
}

#[test]
fn wiki3145_agrees_with_recursion_up_to_16_disks() {
    let model = judge_reference::find("wiki3145").unwrap();
    for n in 0..=16 {
        let input = format!("{n}\n");
        Program::solution("wiki3145").assert_answers(&input, &model.answer(&input).unwrap());
    }
}

#[test]
fn the_move_of_hdu2511_has_the_disk_of_hdu2175_and_links_the_states_of_hdu_hanoi8() {
    let mut rng = Rng::with_seed(8);
    let mut queries = Vec::new();
    let mut one_move_earlier = Vec::new();
    for _ in 0..2000 {
        let n = rng.u32(1..=64);
        let low_zeros = rng.u32(..n);
        let m = rng.u64(1..=move_count(n - low_zeros)) << low_zeros;
        queries.push((n, m));
        one_move_earlier.push((n, m - 1));
    }
    let moves = moves_by_hdu2511(&queries);
    assert_answers("hdu2175", &queries, &text_of_disks(&moves));

    let mut states = states_by_hdu_hanoi8(&one_move_earlier);
    for (index, &(disk, from, to)) in moves.iter().enumerate() {
        let top_disk = states[index][from].pop();
        assert_eq!(top_disk, Some(disk), "hdu-hanoi8 and hdu2511 differ on {:?}", queries[index]);
        states[index][to].push(disk);
    }
    assert_answers("hdu-hanoi8", &queries, &text_of_states(&states));
}

#[test]
fn wiki3145_lists_the_moves_of_hdu2511() {
    const PEGS: [char; 3] = ['A', 'B', 'C'];
    let queries: Vec<Query> = (1..=move_count(14)).map(|m| (14, m)).collect();
    let mut listing = format!("{}\n", queries.len());
    for (disk, from, to) in moves_by_hdu2511(&queries) {
        listing += &format!("{disk} from {} to {}\n", PEGS[from], PEGS[to]);
    }
    Program::solution("wiki3145").assert_answers("14\n", &listing);
}
