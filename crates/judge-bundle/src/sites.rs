//! What each online judge runs, from `judges.toml`.

use cargo_metadata::semver::{Version, VersionReq};
use cargo_metadata::{Edition, Package};
use judge_core::{Settings, Submit};
use serde::Deserialize;
use std::{collections::BTreeMap, sync::LazyLock};

/// An online judge: a row of `judges.toml`, which explains the fields.
#[derive(Deserialize)]
pub struct Site {
    pub(crate) name: String,
    host: String,
    #[serde(deserialize_with = "minor")]
    pub rust: u64,
    #[serde(default)]
    pub editions: Vec<Edition>,
    pub(crate) bytes: Option<usize>,
    #[serde(default)]
    pub crates: BTreeMap<String, Version>,
}

/// 89 for "1.89".
fn minor<'a, D: serde::Deserializer<'a>>(version: D) -> Result<u64, D::Error> {
    let version = String::deserialize(version)?;
    version.strip_prefix("1.").unwrap_or_default().parse().map_err(serde::de::Error::custom)
}

static SITES: LazyLock<BTreeMap<String, Vec<Site>>> =
    LazyLock::new(|| toml::from_str(include_str!("../judges.toml")).expect("a test reads it"));

impl Site {
    /// The judges that `submit` sends Rust to or, if we know none of those, that of the `url`.
    pub fn all_for(Settings { submit, url, .. }: &Settings) -> Vec<&'static Site> {
        let folded = |text: &str| text.to_lowercase().replace(' ', "");
        let taking_rust = submit.iter().filter(|(_, kind)| **kind == Submit::Rust);
        let is_named = |it: &&Site| {
            taking_rust.clone().any(|key| folded(key.0).starts_with(&folded(&it.name)))
        };
        let named = Vec::from_iter(SITES["judge"].iter().filter(is_named));
        let address = folded(url.split_once("://").map_or(url, |(_, rest)| rest));
        let host = format!(".{}", address.split(['/', ':', '?', '#']).next().unwrap_or_default());
        let hosting = SITES["judge"].iter().filter(|it| host.ends_with(&format!(".{}", it.host)));
        if named.is_empty() { hosting.collect() } else { named }
    }

    /// Whether it has this published crate, in a version that cargo takes to be compatible.
    pub(crate) fn has(&self, package: &Package) -> bool {
        self.crates.get(&*package.name).filter(|_| package.source.is_some()).is_some_and(|theirs| {
            let (older, newer) = (theirs.min(&package.version), theirs.max(&package.version));
            VersionReq::parse(&older.to_string()).is_ok_and(|it| it.matches(newer))
        })
    }

    /// The edition in which it compiles a crate of this one. A judge may have moved on since its row
    /// was written, so a later edition counts if the crate also says which Rust it is for.
    pub(crate) fn edition_for(&self, own: Edition, has_rust_version: bool) -> Edition {
        let latest = self.editions.last().copied().unwrap_or(own);
        if self.editions.contains(&own) || (own > latest && has_rust_version) {
            own
        } else {
            latest
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Edition::*;

    fn sites(url: &str, submit: &[(&str, Submit)]) -> Vec<&'static Site> {
        let submit = submit.iter().map(|(judge, kind)| (judge.to_string(), *kind)).collect();
        Site::all_for(&Settings { url: url.into(), submit, ..Settings::default() })
    }

    #[test]
    fn the_address_or_the_judge_that_takes_rust_picks_the_row() {
        let names = |url, submit| Vec::from_iter(sites(url, submit).iter().map(|it| &*it.name));
        assert_eq!(names("https://www.luogu.com.cn/problem/P1", &[]), ["Luogu"]);
        assert_eq!(names(" AtCoder.jp/contests", &[("Luogu 1", Submit::C)]), ["AtCoder"]);
        let both = [("library checker x", Submit::Rust), ("Luogu P1", Submit::Rust)];
        assert_eq!(names("https://cses.fi/1", &both), ["Luogu", "Library Checker"]);
        for url in ["", "https://notatcoder.jp/", "https://example.com/?from=a.atcoder.jp"] {
            assert!(names(url, &[]).is_empty(), "{url}");
        }
    }

    #[test]
    fn a_crate_is_compiled_in_its_judges_edition() {
        let edition = |url, own, is_told| sites(url, &[])[0].edition_for(own, is_told);
        assert_eq!(edition("atcoder.jp", E2021, true), E2024);
        assert_eq!(edition("codeforces.com", E2021, false), E2021);
        assert_eq!(edition("open.kattis.com", E2021, false), E2021);
        assert_eq!(edition("onlinejudge.u-aizu.ac.jp", E2021, false), E2018);
        assert_eq!(edition("onlinejudge.u-aizu.ac.jp", E2021, true), E2021);
    }
}
