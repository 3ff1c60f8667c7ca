//! What a call of the tool has printed.

use assert_cmd::assert::Assert;

pub fn stdout(outcome: &Assert) -> String {
    String::from_utf8(outcome.get_output().stdout.clone()).unwrap()
}

pub fn stderr(outcome: &Assert) -> String {
    String::from_utf8_lossy(&outcome.get_output().stderr).into()
}

pub fn json(outcome: &Assert) -> serde_json::Value {
    serde_json::from_str(&stdout(outcome)).unwrap_or_else(|error| panic!("{error}\n{outcome}"))
}
