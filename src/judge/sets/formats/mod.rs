//! How each judge wants a set laid out. To add one, write its file here and list it in [`FORMATS`].

mod dmoj;
mod domjudge;
mod hydro;
mod kattis;
mod luogu;
mod usaco;

use super::Set;
use super::limits::JudgeLimits;

/// The first is the one that is written when none is named.
pub static FORMATS: &[&Format] = &[
    &usaco::USACO,
    &kattis::KATTIS,
    &dmoj::DMOJ,
    &hydro::HYDRO,
    &luogu::LUOGU,
    &domjudge::DOMJUDGE,
];

pub struct Format {
    /// As it is given to `--format`.
    pub name: &'static str,
    pub about: &'static str,
    pub limits: JudgeLimits,
    /// The path of a case without its extension, from its number and group. The sample is 1.
    pub stem: fn(usize, Option<&str>) -> String,
    pub answer_extension: &'static str,
    /// The path and the contents of each file that is not a case.
    pub other_files: fn(&Set) -> Vec<(String, String)>,
    /// What the coach must still do, given the name that the set was saved under.
    pub advice: fn(&Set, &str) -> Vec<String>,
}
