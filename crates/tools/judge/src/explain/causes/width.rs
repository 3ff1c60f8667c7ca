//! A program that passes only while the input's numbers fit a type.

use crate::explain::investigation::{Failure, Investigation, Observation, largest_number};
use anyhow::Result;
use judge_core::Verdict;
use judge_reference::Rng;

/// The bits that each of the usual types holds exactly.
const TYPES: [(u32, &str); 3] = [(53, "a double"), (32, "an unsigned int"), (31, "a 32-bit int")];

fn bits(number: u128) -> u32 {
    u128::BITS - number.leading_zeros()
}

pub(crate) fn width(
    investigation: &mut Investigation,
    failure: &Failure,
) -> Result<Option<String>> {
    let largest = largest_number(&failure.input.text);
    // In our models, an input of a size has numbers of up to that many bits.
    if investigation.helpers.model.is_some()
        && let Some(generator) = &investigation.helpers.generator
    {
        for (width, _) in TYPES {
            if width >= bits(largest) {
                continue;
            }
            let input = generator.generate(&mut Rng::with_seed(1), width)?;
            let failure = investigation.failure_on(input, investigation.cut_off())?;
            // It has not passed an input on which it was cut off.
            if failure.is_some_and(|failure| failure.verdict() == Verdict::TLE) {
                return Ok(None);
            }
        }
    }
    Ok(boundary(&investigation.observations, largest))
}

fn boundary(runs: &[Observation], largest_of_failure: u128) -> Option<String> {
    let mut passed = Vec::new();
    let mut fails = largest_of_failure;
    for run in runs {
        if run.verdict == Verdict::AC {
            passed.push(run.largest_number);
        } else {
            fails = fails.min(run.largest_number);
        }
    }
    for (width, holder) in TYPES {
        if width >= bits(fails) {
            continue;
        }
        let Some(&passes) = passed.iter().filter(|&&number| bits(number) <= width).max() else {
            continue;
        };
        // One side has to be near the boundary, or any large case would do.
        let fails_just_above = bits(fails) <= width + 2;
        let passes_just_below = bits(passes) + 1 >= width;
        let passes_far_above =
            passed.iter().any(|&number| bits(number) > width + 2 && number < fails);
        if fails_just_above || (passes_just_below && !passes_far_above) {
            return Some(format!(
                "It passed every input tried whose numbers fit {width} bits, as in {holder}.\n\
                 It passes with {passes}, and fails with {fails}."
            ));
        }
    }
    None
}
