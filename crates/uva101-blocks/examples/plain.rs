//! UVa 101, The Blocks Problem: the stacks after a robot's commands.
//!
//! The four commands are one: uncover a if it says `move`, uncover b if it says `onto`, and then
//! carry a, with all that is still on it, to the top of b's stack.

use proconio::input;

/// The position of a block, and its height there.
fn find(stacks: &[Vec<usize>], block: usize) -> (usize, usize) {
    let position = stacks.iter().position(|stack| stack.contains(&block)).unwrap();
    (position, stacks[position].iter().position(|&other| other == block).unwrap())
}

/// Sends each block above this height back to its own position.
fn uncover(stacks: &mut [Vec<usize>], position: usize, height: usize) {
    for block in stacks[position].split_off(height + 1) {
        stacks[block].push(block);
    }
}

fn main() {
    input! { n: usize }
    let mut stacks: Vec<Vec<usize>> = (0..n).map(|block| vec![block]).collect();
    loop {
        input! { verb: String }
        if verb == "quit" {
            break;
        }
        input! { a: usize, landing: String, b: usize }
        let ((from, height_of_a), (to, height_of_b)) = (find(&stacks, a), find(&stacks, b));
        if from == to {
            continue;
        }
        if verb == "move" {
            uncover(&mut stacks, from, height_of_a);
        }
        if landing == "onto" {
            uncover(&mut stacks, to, height_of_b);
        }
        let carried = stacks[from].split_off(height_of_a);
        stacks[to].extend(carried);
    }
    for (position, stack) in stacks.iter().enumerate() {
        let blocks: String = stack.iter().map(|block| format!(" {block}")).collect();
        println!("{position}:{blocks}");
    }
}
