use judge_core::workspace::Problem;
use judge_reference::{Reference, find};
use judge_tests::{OUR_FIVE, WORKSPACE};

/// The problems that have a model in judge-reference. It panics unless our five are among them.
pub fn modelled_problems() -> Vec<(&'static Problem, &'static dyn Reference)> {
    let problems = WORKSPACE.problems.iter();
    let modelled: Vec<_> = problems.filter_map(|it| Some((it, find(&it.name)?))).collect();
    for name in OUR_FIVE {
        assert!(modelled.iter().any(|(it, _)| it.name == name), "{name} or its model is missing");
    }
    modelled
}
