//! A program that passes only while the input's numbers fit a type.

use crate::explain::hunt::{Failure, Hunt, Seen, largest_number};
use anyhow::Result;
use judge_core::Verdict;
use judge_reference::Rng;

/// The bits that each of the usual types holds exactly.
const TYPES: [(u32, &str); 3] = [
    (53, "a double holds exactly"),
    (32, "an unsigned 32-bit integer holds"),
    (31, "a 32-bit int holds"),
];

fn bits(number: u128) -> u32 {
    u128::BITS - number.leading_zeros()
}

pub(crate) fn width(hunt: &mut Hunt, failure: &Failure) -> Result<Option<String>> {
    let largest = largest_number(&failure.probe.input);
    // In our models, an input of a size has numbers of up to that many bits.
    if hunt.model.format.is_some() {
        for (width, _) in TYPES.into_iter().filter(|&(width, _)| width < bits(largest)) {
            let probe = hunt.model.generate(&mut Rng::with_seed(1), width)?;
            // It has not passed an input on which it was cut off.
            if hunt
                .failure_on(probe, hunt.cut_off())?
                .is_some_and(|it| it.verdict() == Verdict::TLE)
            {
                return Ok(None);
            }
        }
    }
    Ok(boundary(&hunt.seen, largest))
}

fn boundary(seen: &[Seen], largest_of_failure: u128) -> Option<String> {
    let numbers = |passed: bool| {
        seen.iter()
            .filter(move |it| (it.verdict == Verdict::AC) == passed)
            .map(|it| it.largest_number)
    };
    let fails = numbers(false).chain([largest_of_failure]).min()?;
    let mut types = TYPES.into_iter().filter(|&(width, _)| width < bits(fails));
    types.find_map(|(width, holder)| {
        let passes = numbers(true).filter(|&number| bits(number) <= width).max()?;
        let passes_far_beyond =
            numbers(true).any(|number| bits(number) > width + 2 && number < fails);
        // One side has to be near the boundary, or any large case would do.
        let is_near = bits(fails) <= width + 2 || (bits(passes) + 1 >= width && !passes_far_beyond);
        is_near.then(|| format!(
            "It passed every input tried whose numbers fit {width} bits, which is what {holder}.\n\
             Among the inputs tried, it passes with {passes}, and fails with {fails}."
        ))
    })
}
