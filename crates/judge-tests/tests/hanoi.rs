//! The Hanoi programs against simulation, against recursion, and against one another.

use judge_reference::hanoi::{Pegs, all_moves, all_states, move_count};
use judge_reference::{Rng, find};
use judge_tests::{answer, assert_same};
use rstest::rstest;

fn input_for(problem: &str, queries: &[(u32, u64)]) -> String {
    let pairs: String = queries.iter().map(|(n, m)| format!("{n} {m}\n")).collect();
    if problem == "hdu2175" { pairs + "0 0\n" } else { format!("{}\n{pairs}", queries.len()) }
}

/// Each line of the answer, as numbers.
fn ask(problem: &str, queries: &[(u32, u64)]) -> Vec<Vec<u32>> {
    let numbers = |line: &str| line.split(' ').map(|word| word.parse().unwrap()).collect();
    answer(problem, &input_for(problem, queries)).lines().map(numbers).collect()
}

fn ask_states(queries: &[(u32, u64)]) -> Vec<Pegs> {
    let disks = |line: &Vec<u32>| {
        assert_eq!(line[0] as usize, line.len() - 1, "the count in {line:?}");
        line[1..].to_vec()
    };
    let lines = ask("hdu-hanoi8", queries);
    lines.chunks(3).map(|pegs| [0, 1, 2].map(|peg| disks(&pegs[peg]))).collect()
}

#[test]
fn every_query_up_to_12_disks_agrees_with_simulation() {
    for n in 1..=12 {
        let queries: Vec<_> = (0..=move_count(n)).map(|m| (n, m)).collect();
        assert_eq!(ask_states(&queries), all_states(n));
        let moves = all_moves(n).into_iter();
        let (disks, moves): (Vec<_>, Vec<_>) = moves
            .map(|(disk, from, to)| (vec![disk], vec![disk, from as u32 + 1, to as u32 + 1]))
            .unzip();
        assert_eq!(ask("hdu2175", &queries[1..]), disks);
        assert_eq!(ask("hdu2511", &queries[1..]), moves);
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
        for power in (0..n).map(|bit| 1 << bit) {
            let edges = [power - 1, power, power + 1, last - power + 1];
            queries.extend(edges.map(|m| (n, m.clamp(1, last))));
        }
    }
    let input = input_for(problem, &queries);
    assert_same(problem, find(problem).unwrap().answer(&input).unwrap(), answer(problem, &input));
}

#[test]
fn wiki3145_agrees_with_recursion_up_to_16_disks() {
    for input in (0..=16).map(|n| format!("{n}\n")) {
        let expected = find("wiki3145").unwrap().answer(&input).unwrap();
        assert_same(&input, expected, answer("wiki3145", &input));
    }
}

#[test]
fn the_move_of_hdu2511_has_the_disk_of_hdu2175_and_links_the_states_of_hdu_hanoi8() {
    let mut rng = Rng::with_seed(8);
    let queries: Vec<(u32, u64)> = (0..2000)
        .map(|_| {
            let n = rng.u32(1..=64);
            let low_zeros = rng.u32(..n);
            (n, rng.u64(1..=move_count(n - low_zeros)) << low_zeros)
        })
        .collect();
    let earlier: Vec<_> = queries.iter().map(|&(n, m)| (n, m - 1)).collect();
    let (mut states, mut disks) = (ask_states(&earlier), Vec::new());
    for (pegs, line) in states.iter_mut().zip(ask("hdu2511", &queries)) {
        let (disk, from, to) = (line[0], line[1] as usize - 1, line[2] as usize - 1);
        assert_eq!(pegs[from].pop(), Some(disk));
        pegs[to].push(disk);
        disks.push(vec![disk]);
    }
    assert_eq!(states, ask_states(&queries));
    assert_eq!(disks, ask("hdu2175", &queries));
}

#[test]
fn wiki3145_lists_the_moves_of_hdu2511() {
    let queries: Vec<_> = (1..=move_count(14)).map(|m| (14, m)).collect();
    let mut listing = format!("{}\n", queries.len());
    for line in ask("hdu2511", &queries) {
        let [from, to] = [line[1], line[2]].map(|peg| ['A', 'B', 'C'][peg as usize - 1]);
        listing += &format!("{} from {from} to {to}\n", line[0]);
    }
    assert_same("14 disks", listing, answer("wiki3145", "14\n"));
}
