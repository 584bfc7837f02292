//! Runs one program on the groups of a scheme.

use super::scheme::Scheme;
use crate::failure::Result;
use crate::judge::Watcher;
use crate::judge::check::findings::{FailedTest, Findings};
use crate::judge::examine::examiner::Examiner;
use crate::judge::examine::site;
use crate::judge::examine::trial::Trial;
use crate::judge::examine::verdict::Verdict;

/// With no groups, a program that is too slow for this many cases is not run on larger ones.
const MOST_SLOW_CASES: usize = 2;

pub struct Marking<'a> {
    examiner: &'a Examiner<'a>,
    /// One for each group.
    pub verdicts: Vec<Verdict>,
    pub findings: Findings,
    pub first_failure: Option<FailedTest<'a>>,
    /// By test, for those that have been run alone.
    trials: Vec<Option<Trial>>,
}

impl<'a> Marking<'a> {
    /// Stops each group at its first failure.
    pub fn run(examiner: &'a Examiner<'a>, scheme: &Scheme, watcher: Watcher) -> Result<Self> {
        let mut marking = Self {
            examiner,
            verdicts: Vec::new(),
            findings: Findings::default(),
            first_failure: None,
            trials: vec![None; scheme.tests.len()],
        };
        for group in &scheme.groups {
            watcher("checking", 0.0, String::new());
            let slow_cases =
                marking.verdicts.iter().filter(|verdict| **verdict == Verdict::Tle).count();
            let is_hopeless = !scheme.is_grouped && slow_cases >= MOST_SLOW_CASES;
            let verdict =
                if is_hopeless { Verdict::Tle } else { marking.run_alone(scheme, &group.tests)? };
            marking.verdicts.push(verdict);
        }
        if examiner.submission.method().is_some() {
            marking.run_as_on_the_site(scheme)?;
        }
        Ok(marking)
    }

    fn run_alone(&mut self, scheme: &Scheme, tests: &[usize]) -> Result<Verdict> {
        for &place in tests {
            if self.trials[place].is_none() {
                let mut trial =
                    self.examiner.judge(&scheme.tests[place].case(self.examiner.task)?)?;
                self.findings.count(self.examiner, &trial)?;
                if trial.verdict != Verdict::Ac {
                    let failed = site::confirm(self.examiner, &trial, self.findings.tests)?;
                    trial.verdict = failed.trial.verdict;
                    self.first_failure.get_or_insert(failed);
                }
                self.trials[place] = Some(trial);
            }
            if let Some(failed) = self.trials[place].as_ref().filter(|it| it.verdict != Verdict::Ac)
            {
                return Ok(failed.verdict);
            }
        }
        Ok(Verdict::Ac)
    }

    /// Runs the passed tests again in one process. A group fails if one of its tests does there.
    fn run_as_on_the_site(&mut self, scheme: &Scheme) -> Result<()> {
        let numbered =
            (1..).zip(&self.trials).filter_map(|(number, trial)| Some((number, trial.as_ref()?)));
        let passed = Vec::from_iter(numbered.filter(|(_, trial)| trial.verdict == Verdict::Ac));
        let Some((failed, numbers)) = site::run_together(self.examiner, &passed)? else {
            return Ok(());
        };
        for (group, verdict) in scheme.groups.iter().zip(&mut self.verdicts) {
            let has_failed = group.tests.iter().any(|place| numbers.contains(&(place + 1)));
            if has_failed && *verdict == Verdict::Ac {
                *verdict = failed.trial.verdict;
            }
        }
        self.first_failure.get_or_insert(failed);
        Ok(())
    }
}
