//! Why the program fails, and what to do next.

use super::verdict::COINS_SHOWN;
use super::{Changes, Passage, Report, plain};
use crate::game::Preset;
use crate::judge::examine::trial::Trial;
use crate::judge::examine::verdict::Verdict;
use crate::judge::hints::{Hint, LikelyMistake};
use crate::judge::repair::Repair;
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
        let mut passages = mistakes(&diagnosis.mistakes);
        passages.extend(diagnosis.remarks.iter().map(plain));
        passages.extend(self.repairs());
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
        if let Some(file) = self.saved {
            passages.push(plain(format!("The stack is saved in {file}.")));
        } else if failure.case.size() > COINS_SHOWN {
            passages.push(plain("--save FILE keeps the whole stack."));
        }
        passages
    }

    /// The line comes first, and the change only on request: a pupil learns more by finding it.
    fn repairs(&self) -> Vec<Passage> {
        let repairs = &self.examination.repairs;
        let Some((best, others)) = repairs.split_first() else { return Vec::new() };
        let mut text = "With one change there, the program passes every test.".to_owned();
        if !others.is_empty() {
            let lines = Vec::from_iter(others.iter().map(|other| other.line.to_string()));
            text +=
                &format!(" One change on line {} would mend it too.", lines.join(" or on line "));
        }
        if self.changes == Changes::Offered {
            text += "\nRun again with --repair to see the change.";
        }
        let opening = format!("The fault is probably on line {}.", best.line);
        let shown = repairs.iter().filter(|_| self.changes == Changes::Shown).map(difference);
        [Passage::Paragraph(opening, text)].into_iter().chain(shown).collect()
    }

    /// Matching answers are only a sign of a mistake, and the program's table can confirm it.
    fn how_to_compare(&self, failure: &Trial) -> [Passage; 2] {
        let diagnosis = &self.examination.diagnosis;
        let opening = if diagnosis.has_only(&[]) && !diagnosis.is_cut_short {
            "Its answers match none of the known mistakes, and no experiment showed a cause. "
        } else {
            ""
        };
        let text = format!(
            "{opening}If it fills a table or a memo, print that for this stack, save it as \
             table.txt, and find its first wrong cell:"
        );
        let command = format!("xoinc explain {} --compare table.txt", self.as_arguments(failure));
        [plain(text), Passage::Quotation(vec![command])]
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

fn mistakes(mistakes: &[LikelyMistake]) -> Vec<Passage> {
    let passage = |start: &str, LikelyMistake { name, message, .. }: &LikelyMistake| {
        Passage::Paragraph(format!("{start}{name}."), message.clone())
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

fn difference(Repair { line, before, after, .. }: &Repair) -> Passage {
    let shown = |text: &str| {
        let filled = text.lines().filter(|line| !line.trim().is_empty());
        filled.map(|line| escaped(&line.replace('\t', "    "))).collect()
    };
    Passage::Difference {
        place: format!("line {line}"),
        removed: shown(before),
        added: shown(after),
    }
}
