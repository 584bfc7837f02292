//! Why the program fails, and what to do next.

use super::verdict::COINS_SHOWN;
use super::{Front, Passage, Report, plain};
use crate::game::Preset;
use crate::judge::check::Reveal;
use crate::judge::examine::trial::Trial;
use crate::judge::examine::verdict::Verdict;
use crate::judge::hints::{Hint, LikelyMistake};
use crate::judge::repair::LineEdit;
use crate::judge::source::SourceFile;
use crate::words::{escaped, listed, megabytes};

impl Report<'_> {
    pub(super) fn hints(&self) -> Vec<Passage> {
        let passage = |Hint { name, message }: &Hint| {
            Passage::Paragraph(format!("Hint: {name}."), message.clone())
        };
        self.examination.diagnosis.hints.iter().map(passage).collect()
    }

    /// What can only be said at the end. A proved repair may rule out a likely mistake.
    pub(super) fn conclusions(&self) -> Vec<Passage> {
        let (diagnosis, verdict) = (&self.examination.diagnosis, self.examination.verdict());
        let mut passages = mistakes(&diagnosis.mistakes, self.reveal);
        passages.extend(diagnosis.remarks.iter().map(plain));
        if self.reveal >= Reveal::Line {
            passages.extend(self.repairs());
        }
        if verdict == Verdict::Mle && diagnosis.has_only(&[]) {
            let limit = megabytes(self.examination.limits.memory);
            passages.push(plain(format!(
                "If your judge allows more than {limit}, raise --judge-memory."
            )));
        }
        let Some(failure) = self.examination.smallest_failure() else { return passages };
        if diagnosis.is_cut_short {
            passages.push(plain(
                "The search for a cause ran out of time, so it may have missed one. \
                 --diagnosis-time SECONDS gives it longer.",
            ));
        }
        if verdict == Verdict::Wa
            && diagnosis.hints.is_empty()
            && self.examination.repairs.is_empty()
        {
            passages.extend(self.how_to_compare(failure));
        }
        passages
    }

    pub(super) fn where_the_stack_is(&self) -> Option<Passage> {
        let failure =
            self.examination.smallest_failure().filter(|_| self.reveal >= Reveal::Stack)?;
        match self.saved {
            Some(file) => Some(plain(format!("The stack is saved in {file}."))),
            None if self.front == Front::Terminal && failure.case.size() > COINS_SHOWN => {
                Some(plain("--save FILE keeps the whole stack."))
            }
            None => None,
        }
    }

    /// The line comes first, and the change only on request: a pupil learns more by finding it.
    fn repairs(&self) -> Vec<Passage> {
        let (repairs, file) = (&self.examination.repairs, self.examination.examinee.file.as_ref());
        let (Some((best, others)), Some(file)) = (repairs.split_first(), file) else {
            return Vec::new();
        };
        let changes = ["one change", "two changes", "three changes"][best.slips.len() - 1];
        let outcome = match best.verdict {
            Verdict::Ac => "the program passes",
            Verdict::Mle => "its answers are right, but it needs too much memory",
            _ => "its answers are right, but it is too slow",
        };
        let mut text = format!("With {changes} there, {outcome}.");
        for other in others {
            let place = file.place(other.edits[0].line);
            text += &format!(" A change at {place} would mend it too.");
        }
        if self.reveal < Reveal::Change && self.front == Front::Terminal {
            text += "\nRun again with --repair to see the change.";
        }
        let numbers = Vec::from_iter(best.edits.iter().map(|edit| edit.line.to_string()));
        let opening = match &numbers[..] {
            [only] => format!("The fault is probably on line {only}."),
            _ => format!("The fault is probably on lines {}.", numbers.join(", ")),
        };
        let mut passages = vec![Passage::Paragraph(opening, text)];
        if self.reveal < Reveal::Change {
            let quoted = best.edits.iter().filter_map(|edit| self.source_line(edit.line));
            passages.push(Passage::Quotation(quoted.collect()));
            return passages;
        }
        for (index, repair) in repairs.iter().enumerate() {
            passages.extend((index > 0).then(|| plain("Or else:")));
            passages.extend(repair.edits.iter().map(|edit| difference(file, edit)));
        }
        passages
    }

    /// Matching answers are only a sign of a mistake, and the program's table can confirm it.
    fn how_to_compare(&self, failure: &Trial) -> Vec<Passage> {
        let diagnosis = &self.examination.diagnosis;
        let opening = if diagnosis.has_only(&[]) && !diagnosis.is_cut_short {
            "Its answers match none of the known mistakes, and no experiment showed a cause. "
        } else {
            ""
        };
        let start = format!("{opening}If it fills a table or a memo, print that for this stack");
        if matches!(self.front, Front::Page | Front::PageAlone) {
            return vec![plain(format!("{start}, and press Check my table."))];
        }
        let text = format!("{start}, save it as table.txt, and find its first wrong cell:");
        let command = format!("xoinc explain {} --compare table.txt", self.as_arguments(failure));
        vec![plain(text), Passage::Quotation(vec![command])]
    }

    /// How to name the failing stack and its rules to another command.
    fn as_arguments(&self, failure: &Trial) -> String {
        let (coins, choice) = (failure.coins(), self.task.choice);
        let mut words = if coins.len() <= COINS_SHOWN {
            format!("--coins {}", listed(coins, COINS_SHOWN).replace(' ', ","))
        } else {
            let quoted = self.saved.and_then(|file| shlex::try_quote(file).ok());
            quoted.unwrap_or("FILE".into()).into_owned()
        };
        if choice.preset != <&Preset>::default() {
            words += &format!(" --rules {}", choice.preset.name);
        }
        if let Some(limit) = choice.first_limit {
            words += &format!(" --first-limit {limit}");
        }
        if choice.next_limit.is_some() {
            words += &format!(" --next-limit {}", self.task.rules().formula());
        }
        words
    }
}

fn mistakes(mistakes: &[LikelyMistake], reveal: Reveal) -> Vec<Passage> {
    let passage = |start: &str, LikelyMistake { name, message, change, .. }: &LikelyMistake| {
        let text = if reveal == Reveal::Change {
            format!("{message} {change}").trim_end().to_owned()
        } else {
            message.clone()
        };
        Passage::Paragraph(format!("{start}{name}."), text)
    };
    if mistakes.len() < 2 {
        return mistakes.iter().map(|only| passage("Likely mistake: ", only)).collect();
    }
    let opening = plain(
        "On every stack tried, its answers were those of each of these mistakes. Answers alone \
         cannot tell them apart, and another bug could give the same.",
    );
    [opening].into_iter().chain(mistakes.iter().map(|mistake| passage("- ", mistake))).collect()
}

fn difference(file: &SourceFile, LineEdit { line, before, after }: &LineEdit) -> Passage {
    let shown = |text: &str| {
        let filled = text.lines().filter(|line| !line.trim().is_empty());
        filled.map(|line| escaped(&line.replace('\t', "    "))).collect()
    };
    Passage::Difference { place: file.place(*line), removed: shown(before), added: shown(after) }
}
