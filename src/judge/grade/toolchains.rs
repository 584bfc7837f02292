//! A student is at fault only if an empty program in the same language builds and runs.

use std::collections::{BTreeMap, HashSet};
use std::sync::Mutex;

use super::Grader;
use super::class::Class;
use crate::failure::{Failure, Result};
use crate::judge::host::run::RunnerPool;
use crate::judge::host::{Host, Overrides};
use crate::judge::source::Language;

pub struct Toolchains<'a> {
    grader: &'a Grader<'a>,
    pool: &'a RunnerPool,
    /// The languages for which the coach's flags cannot be meant.
    refusing_flags: HashSet<&'static str>,
    working: Mutex<HashSet<&'static str>>,
}

impl<'a> Toolchains<'a> {
    /// Refuses flags that suit no language of the class.
    pub fn for_class(grader: &'a Grader, pool: &'a RunnerPool, class: &Class) -> Result<Self> {
        let mut all = Self { grader, pool, refusing_flags: [].into(), working: Mutex::default() };
        if grader.overrides.compiler_flags.is_empty() {
            return Ok(all);
        }
        let languages = class.solutions().filter_map(|solution| solution.language);
        let languages = BTreeMap::from_iter(languages.map(|language| (language.name, language)));
        let mut refusals = Vec::new();
        for (&name, language) in &languages {
            if let Some(complaint) = all.complaint_about(language).unwrap_or(None) {
                all.refusing_flags.insert(name);
                refusals.push((name, complaint));
            }
        }
        if let Some((_, complaint)) = refusals.first().filter(|_| refusals.len() == languages.len())
        {
            let cause = format!("even an empty program fails with --compiler-flags: {complaint}");
            return Err(Failure::new(cause).help("correct the flags, or leave them out"));
        }
        // Python would take `-Werror` for a flag of its own.
        let is_c = |language: &&Language| language.has_checked_build();
        if languages.values().any(|it| is_c(it) && !all.refusing_flags.contains(it.name)) {
            all.refusing_flags.extend(languages.values().filter(|it| !is_c(it)).map(|it| it.name));
        }
        for name in languages.keys().filter(|&name| all.refusing_flags.contains(name)) {
            (grader.note)(format!("--compiler-flags is taken not to be meant for {name}"));
        }
        Ok(all)
    }

    pub fn overrides_for(&self, language: Option<&Language>) -> Overrides {
        let mut overrides = self.grader.overrides.clone();
        if language.is_some_and(|language| self.refusing_flags.contains(language.name)) {
            overrides.compiler_flags.clear();
        }
        overrides
    }

    pub fn require_working(&self, language: &'static Language) -> Result<()> {
        let working = || self.working.lock().expect("no holder panics");
        if working().contains(language.name) {
            return Ok(());
        }
        if let Some(complaint) = self.complaint_about(language)? {
            let cause = format!("even an empty {} program fails here: {complaint}", language.name);
            return Err(
                Failure::new(cause).help("a compiler in an unusual place needs --no-sandbox")
            );
        }
        working().insert(language.name);
        Ok(())
    }

    fn complaint_about(&self, language: &'static Language) -> Result<Option<String>> {
        let (pool, overrides) = (self.pool.clone(), &self.overrides_for(Some(language)));
        let host =
            Host { pool, task: self.grader.task, overrides, width: 1, watcher: &|_, _, _| {} };
        host.try_empty_program(language)
    }
}
