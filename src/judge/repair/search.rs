//! Tries single edits and pairs, and then follows those that help most, until a repair is proved.

use std::ops::RangeInclusive;

use super::edits::{self, Edit};
use super::evidence::Evidence;
use super::round::{Advance, DEAREST_USUAL, Proved, Round};
use super::{Repair, lines};
use crate::failure::Result;
use crate::judge::examine::budget::unless_cut_short;
use crate::judge::examine::examiner::Examiner;
use crate::judge::examine::program::Purpose;
use crate::judge::examine::testing::FailedTest;
use crate::judge::examine::trial::Trial;
use crate::judge::examine::verdict::Verdict;
use crate::judge::problem::mistakes::Slip;
use crate::judge::problem::plan::TestPlan;
use crate::judge::source::SourceFile;

const MOST_EDITS: usize = 3;

/// Edits that cost more than this together most likely only make up for each other.
const MOST_COST: u8 = 5;

/// How many of the most helpful edits are made, each in a version of its own.
const FOLLOWED: usize = 3;

/// Only edits of the usual costs are tried beside others.
const USUAL_COSTS: RangeInclusive<u8> = 0..=DEAREST_USUAL;

/// The costs of the single edits that are tried before any two, and after them.
const FIRST_COSTS: RangeInclusive<u8> = 0..=DEAREST_USUAL + 1;
const OTHER_COSTS: RangeInclusive<u8> = DEAREST_USUAL + 2..=u8::MAX;

/// What the hints have shown, which tells the edits to try first.
#[derive(Clone, Copy)]
pub struct Symptoms {
    pub has_bad_index: bool,
    pub has_narrow_type: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SearchEnd {
    Finished,
    CutShort,
    /// The file has too much code to be searched.
    Skipped,
}

pub struct Searched<'a> {
    /// The most natural first.
    pub repairs: Vec<Repair>,
    /// The test on which the first of them is still over a limit, if there is one.
    pub over_limit: Option<FailedTest<'a>>,
    pub end: SearchEnd,
}

/// The program with some edits made, which still fails.
struct Version<'a> {
    examiner: Examiner<'a>,
    file: SourceFile,
    failure: Trial,
    slips: Vec<Slip>,
    cost: u8,
}

struct Search<'a, 'p> {
    evidence: Evidence<'p>,
    symptoms: Symptoms,
    proved: Vec<Proved<'a>>,
}

/// A repair must pass all these plans.
pub fn search<'a>(
    examiner: &Examiner<'a>,
    file: &SourceFile,
    failure: &Trial,
    symptoms: Symptoms,
    plans: &[&TestPlan],
) -> Result<Searched<'a>> {
    let mut searched = Searched { repairs: Vec::new(), over_limit: None, end: SearchEnd::Skipped };
    if edits::is_too_long(file) {
        return Ok(searched);
    }
    let evidence = Evidence::deal(examiner.task, plans)?;
    let mut search = Search { evidence, symptoms, proved: Vec::new() };
    let (examiner, failure) = (examiner.clone(), failure.clone());
    let original = Version { examiner, file: file.clone(), failure, slips: Vec::new(), cost: 0 };
    let has_ended = unless_cut_short(search.follow(&original))?.is_some();
    searched.end = if has_ended { SearchEnd::Finished } else { SearchEnd::CutShort };

    for Proved { text, slips, over_limit, .. } in search.proved {
        let verdict = over_limit.as_ref().map_or(Verdict::Ac, |failed| failed.trial.verdict);
        if searched.repairs.is_empty() {
            searched.over_limit = over_limit.map(|failed| *failed);
        }
        searched.repairs.push(Repair { edits: lines::between(&file.text, &text), verdict, slips });
    }
    Ok(searched)
}

impl<'a> Search<'a, '_> {
    /// Two usual slips are likelier than one strange one, and that is likelier than three.
    fn follow(&mut self, original: &Version<'a>) -> Result<()> {
        let helped = self.try_edits(original, FIRST_COSTS, true)?;
        for version in &helped {
            self.try_edits(version, USUAL_COSTS, false)?;
        }
        self.try_edits(original, OTHER_COSTS, false)?;
        helped.iter().try_for_each(|version| self.try_edits(version, USUAL_COSTS, true).map(drop))
    }

    /// If nothing is proved, returns the versions that the most helpful edits give.
    fn try_edits(
        &mut self,
        version: &Version<'a>,
        costs: RangeInclusive<u8>,
        with_pairs: bool,
    ) -> Result<Vec<Version<'a>>> {
        let Version { examiner, file, failure, slips, cost } = version;
        let most_cost = MOST_COST.saturating_sub(*cost);
        if !self.proved.is_empty() || slips.len() + usize::from(with_pairs) >= MOST_EDITS {
            return Ok(Vec::new());
        }
        let mut edits = likely_edits(version, self.symptoms);
        edits.retain(|edit| {
            costs.contains(&edit.cost) && (slips.is_empty() || edit.cost <= most_cost)
        });
        let mut round = Round::new(examiner, file, failure, edits, &mut self.evidence);
        let mut ran = round.try_singles();
        if ran.is_ok() && with_pairs && !round.has_repair() {
            ran = round.try_pairs(most_cost);
        }
        for proved in round.take_repairs() {
            self.proved.push(Proved { slips: [&slips[..], &proved.slips].concat(), ..proved });
        }
        ran?;
        if !with_pairs || !slips.is_empty() || !self.proved.is_empty() {
            return Ok(Vec::new());
        }

        let mut versions = Vec::new();
        let advances = round.nearly_proved().into_iter().chain(round.most_helpful());
        for Advance { file, slips, cost, failing } in advances.take(FOLLOWED) {
            let Ok(examiner) = examiner.variant(file.clone(), Purpose::Judging)? else { continue };
            let failure = examiner.run(&failing)?;
            if failure.is_faulty() {
                versions.push(Version { examiner, file, failure, slips, cost });
            }
        }
        Ok(versions)
    }
}

/// The edits that could mend this failure, the likeliest first.
fn likely_edits(
    Version { examiner, file, failure, .. }: &Version,
    symptoms: Symptoms,
) -> Vec<Edit> {
    const LEAST_OVERFLOW: u128 = 128;
    const MOST_USUAL_COINS: usize = 20;
    let is_large = failure.case.size() > MOST_USUAL_COINS;
    let has_large_sums = crate::game::magnitude(failure.coins()) >= LEAST_OVERFLOW;
    let has_bad_index = failure.verdict == Verdict::Re || symptoms.has_bad_index;
    let mut edits = edits::list(file, examiner.task, |slip| match slip {
        Slip::Type => has_large_sums,
        Slip::Size => is_large || has_large_sums || has_bad_index,
        _ => true,
    });
    // A build for each is too slow for any but the usual edits.
    let is_usual = |edit: &Edit| edit.is_plain() || (has_bad_index && edit.slip == Slip::Size);
    edits.retain(|edit| edit.switch.is_some() || is_usual(edit));
    for edit in &mut edits {
        let is_expected = match edit.slip {
            Slip::Type => symptoms.has_narrow_type,
            Slip::Size => is_large && !symptoms.has_narrow_type,
            _ => false,
        };
        if is_expected {
            edit.cost = 0;
        } else if edit.switch.is_none() && !is_large {
            edit.cost += 2;
        }
    }
    edits.sort_by_key(|edit| edit.cost);
    edits
}
