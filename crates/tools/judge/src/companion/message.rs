//! A problem as the Competitive Companion browser extension describes it.

use anyhow::{Context, Result, ensure};
use judge_core::{Settings, text::decoded};
use serde::Deserialize;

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

    pub(crate) fn batch_id(&self) -> Option<&str> {
        self.batch.as_ref()?.id.as_deref()
    }

    /// How many problems the extension has sent together with this one, itself included.
    pub(crate) fn batch_size(&self) -> usize {
        self.batch.as_ref().map_or(1, |batch| batch.size)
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
        let mut text = String::new();
        for sample in &self.tests {
            text += &format!("The interactor says:\n{}\n\n", sample.input.trim_end());
            text += &format!("The solution says:\n{}\n\n", sample.output.trim_end());
        }
        text
    }

    pub(crate) fn url(&self) -> &str {
        self.url.as_deref().unwrap_or_default()
    }

    /// HDU's classic pages give Java's limits, whose time is double.
    fn has_javas_limits(&self) -> bool {
        self.url().contains("hdu.edu.cn/") && self.url().contains("showproblem")
    }

    /// Whether it has both limits, from a page that states them rightly.
    pub(crate) fn has_limits(&self) -> bool {
        if self.has_javas_limits() || self.url().contains(UVA) {
            return false;
        }
        self.time_limit > Some(0.0) && self.memory_limit > Some(0.0)
    }

    /// An error if the problem is of a kind that case files cannot judge.
    pub(crate) fn settings(&self) -> Result<Settings> {
        for (channel, stream) in [(&self.input, "stdin"), (&self.output, "stdout")] {
            let is_standard = channel.as_ref().is_none_or(|channel| channel.r#type == stream);
            ensure!(is_standard, "the problem uses a file where solutions here use {stream}");
        }
        let mut settings = Settings::usual(&self.name);
        settings.url = self.url().into();
        if let Some(mut millis) = self.time_limit
            && millis != 0.0
        {
            if self.has_javas_limits() {
                millis /= 2.0;
            }
            settings.time_limit_ms = rounded_up(millis)?;
        }
        if let Some(mut megabytes) = self.memory_limit
            && megabytes != 0.0
            && !self.url().contains(UVA)
        {
            // No judge gives 16 GB, but HDU's contest pages give kilobytes.
            if megabytes >= 16384.0 {
                megabytes /= 1024.0;
            }
            settings.memory_limit_mb = rounded_up(megabytes)?;
        }
        Ok(settings)
    }
}

fn rounded_up(limit: f64) -> Result<u64> {
    ensure!((0.0..=1e9).contains(&limit), "the problem has the impossible limit {limit}");
    Ok(limit.ceil() as u64)
}

#[cfg(test)]
mod tests {
    use super::*;
    use rstest::rstest;
    use serde_json::json;

    #[rstest]
    #[case("https://onlinejudge.org/index.php?problem=37", (3000, 256))]
    #[case("http://acm.hdu.edu.cn/showproblem.php?pid=2511", (1500, 32))]
    #[case("http://acm.hdu.edu.cn/contests/contest_showproblem.php?pid=1001&cid=9", (1500, 32))]
    #[case("https://judge.u-aizu.ac.jp/onlinejudge/description.jsp?id=1", (3000, 32))]
    fn limits_that_are_known_to_be_wrong_are_mended(#[case] url: &str, #[case] limits: (u64, u64)) {
        let sent =
            json!({ "name": "", "url": url, "timeLimit": 3000, "memoryLimit": 32, "tests": [] });
        let settings = Message::deserialize(sent).unwrap().settings().unwrap();
        assert_eq!((settings.time_limit_ms, settings.memory_limit_mb), limits);
    }
}
