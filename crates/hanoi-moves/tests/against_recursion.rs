//! The closed forms against the textbook recursion.

use hanoi_moves::{Peg, Tower, MAX_DISKS};
use judge_reference::{hanoi, Rng};

#[test]
fn moves_and_states_agree_for_every_height() {
    let mut rng = Rng::with_seed(1);
    for n in 1..=MAX_DISKS {
        let (tower, last) = (Tower::new(n), hanoi::move_count(n));
        assert_eq!(tower.move_count(), last);
        assert_eq!(tower.state_after(0), Ok([last, 0, 0]));
        for low_zeros in (0..n).flat_map(|count| [count; 4]) {
            let m = rng.u64(1..=last >> low_zeros) << low_zeros;
            let step = tower.nth_move(m).unwrap();
            assert_eq!((step.disk, step.from as usize, step.to as usize), hanoi::nth_move(n, m));
            let sets = hanoi::state_after(n, m).map(|peg| peg.iter().map(|d| 1 << (d - 1)).sum());
            assert_eq!(tower.state_after(m), Ok(sets), "n = {n}, m = {m}");
        }
    }
}

#[test]
fn a_peg_turns_by_any_number_of_steps() {
    // 2^64 - 1 is a multiple of 3.
    assert_eq!(Peg::ALL.map(|peg| peg.turned(u64::MAX)), Peg::ALL);
}

#[test]
fn moves_outside_the_solution_are_errors() {
    let message = |n, m| Tower::new(n).nth_move(m).unwrap_err().to_string();
    assert_eq!(message(3, 0), "m = 0 is before the first move (1)");
    assert_eq!(message(3, 8), "m = 8 is past the last move (7) of 3 disks");
    assert_eq!(message(1, 2), "m = 2 is past the last move (1) of 1 disk");
    assert!(Tower::new(3).state_after(8).is_err());
}

#[test]
#[should_panic(expected = "at most 64 disks")]
fn a_tower_of_65_disks_panics() {
    Tower::new(65);
}
