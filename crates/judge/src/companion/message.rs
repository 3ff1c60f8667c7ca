//! A problem as the Competitive Companion browser extension describes it.

use anyhow::{Context, Result, ensure};
use judge_core::text::without_byte_order_mark;
use judge_core::workspace::Statement;
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Message {
    name: String,
    url: Option<String>,
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
    pub tests: Vec<Sample>,
    interactive: Option<bool>,
    input: Option<Channel>,
    output: Option<Channel>,
    pub batch: Option<Batch>,
}

#[derive(Deserialize)]
pub struct Sample {
    pub input: String,
    pub output: String,
}

#[derive(Deserialize)]
struct Channel {
    r#type: String,
}

/// A contest arrives as one message for each problem.
#[derive(Deserialize)]
pub struct Batch {
    pub size: u32,
}

impl Message {
    pub fn parse(json: &str) -> Result<Message> {
        serde_json::from_slice(without_byte_order_mark(json.as_bytes()))
            .context("this is not a Competitive Companion message")
    }

    pub fn has_limits(&self) -> bool {
        [self.time_limit, self.memory_limit].iter().all(|limit| limit.is_some_and(|n| n > 0.0))
    }

    /// An error if the problem is of a kind that case files cannot judge.
    pub fn statement(&self) -> Result<Statement> {
        let title = self.name.clone();
        ensure!(
            self.interactive != Some(true),
            "{title:?} is interactive, so stored cases cannot judge it"
        );
        for (channel, stream) in [(&self.input, "stdin"), (&self.output, "stdout")] {
            let is_standard = channel.as_ref().is_none_or(|channel| channel.r#type == stream);
            ensure!(is_standard, "{title:?} uses a file where solutions here use {stream}");
        }
        let limit = |sent: Option<f64>, default| match sent {
            None | Some(0.0) => Ok(default),
            Some(limit @ 0.0..=1e9) => Ok(limit.ceil() as u64),
            Some(limit) => Err(anyhow::anyhow!("{title:?} has the impossible limit {limit}")),
        };
        let default = Statement::default();
        Ok(Statement {
            time_limit_ms: limit(self.time_limit, default.time_limit_ms)?,
            memory_limit_mb: limit(self.memory_limit, default.memory_limit_mb)?,
            url: self.url.clone().unwrap_or_default(),
            title,
            ..default
        })
    }
}
