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
    hosts: Vec<String>,
    #[serde(default)]
    vjudge: Vec<String>,
    /// The version, as 89 for 1.89.
    #[serde(deserialize_with = "minor")]
    pub rust: u64,
    #[serde(default)]
    pub editions: Vec<Edition>,
    #[serde(default)]
    pub(crate) cfg: Vec<String>,
    pub(crate) bytes: Option<usize>,
    #[serde(default)]
    pub crates: BTreeMap<String, String>,
    #[serde(default)]
    pub(crate) features: BTreeMap<String, Vec<String>>,
    #[serde(default, rename = "crates-of-unknown-version")]
    unversioned: Vec<String>,
}

fn minor<'a, D: serde::Deserializer<'a>>(version: D) -> Result<u64, D::Error> {
    let version = String::deserialize(version)?;
    version.strip_prefix("1.").unwrap_or_default().parse().map_err(serde::de::Error::custom)
}

#[derive(Deserialize)]
struct Table {
    judge: Vec<Site>,
}

static TABLE: LazyLock<Table> =
    LazyLock::new(|| toml::from_str(include_str!("../../judges.toml")).expect("a test reads it"));

/// How a version of a crate stands to the judge's.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Fit {
    /// Cargo would take the later of the two for the earlier.
    Compatible,
    Older,
    Newer,
}

impl Site {
    /// The judges that `submit` sends Rust to or, if we know none of those, that of the `url`.
    pub fn all_for(settings: &Settings) -> Vec<&'static Site> {
        let named: Vec<_> = TABLE.judge.iter().filter(|site| site.is_sent_rust(settings)).collect();
        if !named.is_empty() {
            return named;
        }
        TABLE.judge.iter().filter(|site| site.is_at(&settings.url)).collect()
    }

    fn is_sent_rust(&self, settings: &Settings) -> bool {
        settings.judges_that_take(Submit::Rust).iter().any(|number| self.has_number(number))
    }

    /// Whether a key of `submit`, such as "Luogu P2790", is a problem of this judge.
    pub(crate) fn has_number(&self, key: &str) -> bool {
        folded(key).starts_with(&folded(&self.name))
    }

    fn is_at(&self, url: &str) -> bool {
        let url = folded(url);
        let address = url.split_once("://").map_or(url.as_str(), |(_, rest)| rest);
        let host = address.split(['/', ':', '?', '#']).next().unwrap_or_default();
        let is_on = |known: &str| host == known || host.ends_with(&format!(".{known}"));
        if is_on("vjudge.net") || is_on("vjudge.net.cn") {
            return self
                .vjudge
                .iter()
                .any(|name| address.contains(&format!("/problem/{}-", folded(name))));
        }
        self.hosts.iter().any(|known| is_on(known))
    }

    /// Its version of this published crate.
    pub(crate) fn version_of(&self, package: &Package) -> Option<&str> {
        package.source.as_ref()?;
        self.crates.get(package.name.as_str()).map(String::as_str)
    }

    /// `None` if it is not known to have the crate in any version.
    pub(crate) fn fit_of(&self, package: &Package) -> Option<Fit> {
        Some(fit(&package.version, self.version_of(package)?))
    }

    /// Whether it has a crate of this name, in any version.
    pub(crate) fn has_crate(&self, name: &str) -> bool {
        self.crates.contains_key(name) || self.unversioned.iter().any(|known| known == name)
    }

    pub(crate) fn is_known_to_have(&self, package: &Package) -> bool {
        self.version_of(package).is_some() || self.unversioned.contains(&package.name.to_string())
    }

    /// The edition in which it compiles a crate of this one. A judge may have moved on since its row
    /// was written, so a later edition counts if the crate also says which Rust it is for.
    pub(crate) fn edition_for(&self, own: Edition, has_rust_version: bool) -> Edition {
        let latest = self.editions.last().copied().unwrap_or(own);
        let is_ahead_of_the_row = own > latest && has_rust_version;
        if self.editions.contains(&own) || is_ahead_of_the_row { own } else { latest }
    }
}

/// `theirs` may lack its last number.
pub(crate) fn fit(ours: &Version, theirs: &str) -> Fit {
    let theirs = Version::parse(theirs).or_else(|_| Version::parse(&format!("{theirs}.0")));
    let theirs = &theirs.expect("a test reads every version");
    let earlier = VersionReq::parse(&ours.min(theirs).to_string());
    if earlier.is_ok_and(|earlier| earlier.matches(ours.max(theirs))) {
        Fit::Compatible
    } else if ours < theirs {
        Fit::Older
    } else {
        Fit::Newer
    }
}

fn folded(text: &str) -> String {
    text.to_lowercase().replace(' ', "")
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
        let names = |url, submit| -> Vec<&str> {
            sites(url, submit).iter().map(|site| &*site.name).collect()
        };
        for (url, name) in [
            ("https://codeforces.net/contest/1", "Codeforces"),
            ("https://vjudge.net/problem/CodeForces-406C", "Codeforces"),
            ("https://vjudge.net/problem/Gym-100001A", "Codeforces"),
            ("https://vjudge.net/problem/AtCoder-abc400_a", "AtCoder"),
            ("https://acm.timus.ru/problem.aspx?num=1", "Timus"),
            ("https://timus.online/problem.aspx?num=1", "Timus"),
            ("https://vjudge.net.cn/problem/CodeForces-406C", "Codeforces"),
            ("https://vjudge.net/problem/CSES-1068", "CSES"),
            ("https://vjudge.net/problem/Yosupo-aplusb", "Library Checker"),
            ("https://old.yosupo.jp/problem/aplusb", "Library Checker"),
            ("https://qoj.ac/problem/1", "QOJ"),
            ("https://toph.co/p/a", "Toph"),
            ("https://basecamp.eolymp.com/en/problems/1", "Eolymp"),
            ("https://yukicoder.me/problems/no/1", "yukicoder"),
        ] {
            assert_eq!(names(url, &[]), [name]);
        }
        assert_eq!(names("https://www.luogu.com.cn/problem/P1", &[]), ["Luogu"]);
        assert_eq!(names(" AtCoder.jp/contests", &[("Luogu 1", Submit::C)]), ["AtCoder"]);
        let both = [("library checker x", Submit::Rust), ("Luogu P1", Submit::Rust)];
        assert_eq!(names("https://cses.fi/1", &both), ["Luogu", "Library Checker"]);
        for url in [
            "",
            "https://vjudge.net/problem/HDU-2511",
            "https://notatcoder.jp/",
            "https://example.com/?from=a.atcoder.jp",
        ] {
            assert!(names(url, &[]).is_empty(), "{url}");
        }
    }

    #[test]
    fn every_crate_has_a_version_and_every_feature_a_crate() {
        for site in &TABLE.judge {
            for version in site.crates.values() {
                assert!(fit(&Version::new(99, 0, 0), version) == Fit::Newer);
            }
            assert!(site.features.keys().all(|name| site.crates.contains_key(name)));
        }
        assert_eq!(sites("atcoder.jp", &[])[0].crates.len(), 68);
    }

    #[test]
    fn a_crate_is_compiled_in_its_judges_edition() {
        let edition = |url, own, is_told| sites(url, &[])[0].edition_for(own, is_told);
        assert_eq!(edition("atcoder.jp", E2021, true), E2024);
        assert_eq!(edition("yukicoder.me", E2021, true), E2024);
        assert_eq!(edition("codeforces.com", E2021, false), E2021);
        assert_eq!(edition("open.kattis.com", E2021, false), E2021);
        assert_eq!(edition("onlinejudge.u-aizu.ac.jp", E2021, false), E2018);
        assert_eq!(edition("onlinejudge.u-aizu.ac.jp", E2021, true), E2021);
    }
}
