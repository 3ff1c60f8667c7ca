//! A problem as the Competitive Companion browser extension describes it.

use anyhow::{Context, Result, ensure};
use judge_core::{Settings, text::decoded};
use serde::Deserialize;

/// The file in an interactive problem's crate that has its samples.
pub(crate) const DIALOGUE: &str = "dialogue.txt";

/// These pages give Java's limits, whose time is double.
const CLASSIC_HDU: &str = "hdu.edu.cn/showproblem";
/// For these the extension always sends 32 MB.
const UVA: &str = "onlinejudge.org/";

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Message {
    pub name: String,
    url: Option<String>,
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
    tests: Vec<Sample>,
    interactive: Option<bool>,
    input: Option<Channel>,
    output: Option<Channel>,
    batch: Option<Batch>,
}

#[derive(Deserialize)]
pub(crate) struct Sample {
    pub input: String,
    pub output: String,
}

#[derive(Deserialize)]
struct Channel {
    r#type: String,
}

/// A contest arrives as one message for each problem.
#[derive(Deserialize)]
struct Batch {
    id: Option<String>,
    size: usize,
}

impl Message {
    pub(crate) fn parse(json: &[u8]) -> Result<Message> {
        serde_json::from_slice(json).context("this is not a Competitive Companion message")
    }

    /// A saved message, or an array of them.
    pub(crate) fn parse_all(saved: &[u8]) -> Result<Vec<Message>> {
        match decoded(saved).trim_ascii_start() {
            array @ [b'[', ..] => serde_json::from_slice(array)
                .context("this is not an array of Competitive Companion messages"),
            json => Ok(vec![Message::parse(json)?]),
        }
    }

    /// The id of its batch, and how many problems that has.
    pub(crate) fn batch(&self) -> (Option<String>, usize) {
        self.batch.as_ref().map_or((None, 1), |batch| (batch.id.clone(), batch.size))
    }

    pub(crate) fn is_interactive(&self) -> bool {
        self.interactive == Some(true)
    }

    /// The samples that are cases, which a dialogue is not.
    pub(crate) fn cases(&self) -> &[Sample] {
        if self.is_interactive() { &[] } else { &self.tests }
    }

    /// The samples of an interactive problem. The extension sends each side whole, not turn by turn.
    pub(crate) fn dialogue(&self) -> String {
        let sides = |it: &Sample| {
            format!(
                "The interactor says:\n{}\n\nThe solution says:\n{}\n\n",
                it.input.trim_end(),
                it.output.trim_end()
            )
        };
        self.tests.iter().map(sides).collect()
    }

    pub(crate) fn url(&self) -> &str {
        self.url.as_deref().unwrap_or_default()
    }

    /// Whether it has both limits, from a page that states them rightly.
    pub(crate) fn has_limits(&self) -> bool {
        let is_given = |limit: Option<f64>| limit.is_some_and(|it| it > 0.0);
        let is_in_doubt = self.url().contains(CLASSIC_HDU) || self.url().contains(UVA);
        !is_in_doubt && is_given(self.time_limit) && is_given(self.memory_limit)
    }

    /// An error if the problem is of a kind that case files cannot judge.
    pub(crate) fn settings(&self) -> Result<Settings> {
        for (channel, stream) in [(&self.input, "stdin"), (&self.output, "stdout")] {
            let is_standard = channel.as_ref().is_none_or(|channel| channel.r#type == stream);
            ensure!(is_standard, "the problem uses a file where solutions here use {stream}");
        }
        let limit = |sent: Option<f64>, default| match sent {
            None | Some(0.0) => Ok(default),
            Some(limit @ 0.0..=1e9) => Ok(limit.ceil() as u64),
            Some(limit) => Err(anyhow::anyhow!("the problem has the impossible limit {limit}")),
        };
        // No judge gives 16 GB, but HDU's contest pages give kilobytes.
        let megabytes = self.memory_limit.map(|it| if it >= 16384.0 { it / 1024.0 } else { it });
        let megabytes = megabytes.filter(|_| !self.url().contains(UVA));
        let millis =
            self.time_limit.map(|it| if self.url().contains(CLASSIC_HDU) { it / 2.0 } else { it });
        let default = Settings::usual(&self.name);
        Ok(Settings {
            time_limit_ms: limit(millis, default.time_limit_ms)?,
            memory_limit_mb: limit(megabytes, default.memory_limit_mb)?,
            url: self.url().into(),
            ..default
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rstest::rstest;
    use serde_json::json;

    #[rstest]
    #[case("https://onlinejudge.org/index.php?problem=37", (3000, 256))]
    #[case("http://acm.hdu.edu.cn/showproblem.php?pid=2511", (1500, 32))]
    #[case("https://judge.u-aizu.ac.jp/onlinejudge/description.jsp?id=1", (3000, 32))]
    fn limits_that_are_known_to_be_wrong_are_mended(#[case] url: &str, #[case] limits: (u64, u64)) {
        let sent =
            json!({ "name": "", "url": url, "timeLimit": 3000, "memoryLimit": 32, "tests": [] });
        let settings = Message::deserialize(sent).unwrap().settings().unwrap();
        assert_eq!((settings.time_limit_ms, settings.memory_limit_mb), limits);
    }
}
