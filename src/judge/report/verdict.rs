//! What happened, on which stack, and how the program was judged.

use super::{Front, Passage, Report, ShownFailure, plain};
use crate::game::presets::{JUDGE_INPUT, JUDGE_OUTPUT};
use crate::judge::check::Examination;
use crate::judge::examine::run::{Io, MAX_OUTPUT_BYTES, Stop};
use crate::judge::examine::smallest::Shrinking;
use crate::judge::examine::testing::Tested;
use crate::judge::examine::trial::Trial;
use crate::judge::examine::verdict::Verdict;
use crate::judge::problem::cases::Solved;
use crate::judge::problem::task::lead;
use crate::judge::source::CompileError;
use crate::words::{clipped, count, escaped, megabytes, shown};

pub const COINS_SHOWN: usize = 40;
const GAMES_SHOWN: usize = 5;

impl Report<'_> {
    pub(super) fn verdict(&self) -> Vec<Passage> {
        let Examination { compile_error, failed, tested, .. } = self.examination;
        if let Some(error) = compile_error {
            return self.compile_error(error);
        }
        let Some((trial, number)) = failed else {
            let mut text = format!(": the right answer on {}", count(tested.tests, "test"));
            if self.front == Front::PageAlone {
                text += &format!(" of up to {}.", count(self.task.most_coins(), "coin"));
            } else {
                let (seconds, memory) =
                    (tested.slowest.as_secs_f64(), megabytes(tested.peak_memory));
                text += &format!(".\nAt most {seconds:.2} s of CPU time and {memory} of memory.");
            }
            return vec![Passage::Headline(Verdict::Ac, text)];
        };
        let test =
            trial.case.file.as_ref().map_or(format!("test {number}"), |(name, _)| shown(name));
        let text = format!(" on {test}: {}.{}", self.what_happened(trial), self.other_tests());
        vec![Passage::Headline(trial.verdict, text)]
    }

    fn compile_error(&self, error: &CompileError) -> Vec<Passage> {
        let place = error.line.map(|line| format!(" The first error is on line {line}."));
        let text = format!(": it does not compile.{}", place.unwrap_or_default());
        let mut lines = error.lines.clone();
        if lines.len() == 1 {
            lines.extend(error.line.and_then(|line| self.source_line(line)));
        }
        vec![Passage::Headline(Verdict::Ce, text), Passage::Quotation(lines)]
    }

    pub(super) fn source_line(&self, number: usize) -> Option<String> {
        let file = self.examination.examinee.file.as_ref()?;
        Some(format!("{} | {}", file.place(number), clipped(file.line(number)?, 160)))
    }

    fn what_happened(&self, trial: &Trial) -> String {
        let limits = self.examination.limits;
        let time_limit = humantime::format_duration(limits.time);
        match trial.verdict {
            Verdict::Mle if trial.run.peak_memory <= limits.memory => {
                "it ran out of memory".to_owned()
            }
            Verdict::Mle => format!(
                "it used {}, over the limit of {}",
                megabytes(trial.run.peak_memory),
                megabytes(limits.memory)
            ),
            Verdict::Tle if trial.run.stopped == Some(Stop::Idle) => {
                format!("it was still waiting long after the time limit of {time_limit}")
            }
            Verdict::Tle => format!("it needs more CPU time than the limit of {time_limit}"),
            Verdict::Ole => format!("it wrote more than {}", megabytes(MAX_OUTPUT_BYTES)),
            Verdict::Re => format!("it ended with {}", self.examination.crash(trial).in_brief()),
            _ if trial.run.output.is_empty() => "it printed nothing".to_owned(),
            _ => "wrong answer".to_owned(),
        }
    }

    /// For a program that is over a limit, whether its answers were right.
    fn other_tests(&self) -> String {
        let Tested { right, unanswered, peak_memory, ref verdicts, .. } = self.examination.tested;
        let (right_tests, limit) = (count(right, "test"), self.examination.limits.memory);
        let is_wrong_elsewhere = verdicts.iter().any(|it| matches!(it, Verdict::Wa | Verdict::Re));
        match self.examination.verdict() {
            Verdict::Tle if is_wrong_elsewhere => " It also failed a test in another way.".into(),
            Verdict::Tle if right == 0 => " It has not given any answer yet.".into(),
            Verdict::Tle => format!(" Every answer that it gave was right, on {right_tests}."),
            Verdict::Mle if unanswered > 0 => format!(
                " It was stopped before answering {}, and was right on {right_tests}.",
                count(unanswered, "test")
            ),
            Verdict::Mle => format!(" Every answer was right, on {right_tests}."),
            Verdict::Wa if peak_memory > limit => {
                format!(" Its memory also peaked at {}, over the limit.", megabytes(peak_memory))
            }
            _ => String::new(),
        }
    }

    pub(super) fn smallest_failure(&self) -> Vec<Passage> {
        if let Some(trial) = &self.examination.wrong_beyond_tests {
            let text = "But it fails on this stack, which is not among those tests.";
            return vec![plain(text), self.stacks(trial)];
        }
        let Examination { failed: Some((original, _)), smallest: Some((trial, shrinking)), .. } =
            self.examination
        else {
            return Vec::new();
        };
        let original_coins = count(original.coins().len(), "coin");
        let shrunk = match shrinking {
            Shrinking::NotRepeatable => {
                Some("It did not fail in that way a second time, so it is not shrunk.".to_owned())
            }
            Shrinking::OutOfBudget => Some(format!("Shrunk from {original_coins}, in part.")),
            Shrinking::Finished => (trial.coins().len() < original.coins().len())
                .then(|| format!("Shrunk from {original_coins}.")),
        };
        let mut passages = vec![self.stacks(trial)];
        passages.extend(shrunk.map(plain));

        let is_silent = trial.verdict == Verdict::Wa && trial.run.output.is_empty();
        let crash = self.examination.crash(trial);
        if (trial.verdict == Verdict::Re || is_silent) && !crash.excerpt.is_empty() {
            let line = crash.line.and_then(|line| self.source_line(line));
            if line.is_none() {
                passages.push(Passage::Paragraph("From its standard error".into(), String::new()));
            }
            passages.push(Passage::Quotation(line.map_or(crash.excerpt, |line| vec![line])));
        }
        passages
    }

    fn stacks(&self, trial: &Trial) -> Passage {
        let hidden = trial.case.games.len().saturating_sub(GAMES_SHOWN);
        let games = &trial.case.games[hidden..];
        let needs_word = self.examination.examinee.needs_word(self.task.choice.preset);
        let answer = |Solved { coins, total }: &Solved| match self
            .task
            .problem
            .word(lead(coins, (*total).into()))
        {
            Some(word) if needs_word => word.to_owned(),
            Some(word) => format!("{word}, or the total {total}"),
            None => total.to_string(),
        };
        let got = Vec::from_iter(trial.run.output.split('\n').skip(hidden)).join(" ");
        let got = if got.is_empty() { "(nothing)".to_owned() } else { clipped(&got, 60) };
        let expected = Vec::from_iter(games.iter().map(answer)).join(" ");
        let stacks = games.iter().map(|game| game.coins.clone()).collect();
        Passage::Stacks(ShownFailure { earlier: hidden, stacks, expected, got })
    }

    /// A wrong answer needs no word about limits or compilers.
    pub(super) fn how_it_was_judged(&self) -> Option<Passage> {
        let Examination { examinee, limits, .. } = self.examination;
        let command = examinee.command_line.as_ref();
        let command = command.map(|line| format!("The command was: {}", escaped(line)));
        let (verdict, problem) = (self.examination.verdict(), &self.task.problem);
        if verdict == Verdict::Ce {
            return command.map(plain);
        }
        let mut text = format!("Checked as {} ({})", problem.title, problem.source);
        if self.task.rules() != self.task.choice.preset.rules {
            text += " under your rule";
        }
        if self.front == Front::PageAlone {
            text += ", on small stacks alone. Time and memory were not judged";
        } else if matches!(verdict, Verdict::Ac | Verdict::Tle | Verdict::Mle) {
            let time = humantime::format_duration(limits.time);
            text += &format!(", with limits of {time} and {}", megabytes(limits.memory));
            let language = examinee.language.filter(|language| language.has_runtime);
            text.extend(language.map(|language| format!(" for {}", language.name)));
        }
        text += &format!(".{}", self.how_it_was_called());
        text.extend(command.filter(|_| verdict == Verdict::Ac).map(|line| format!("\n{line}")));
        Some(plain(text))
    }

    fn how_it_was_called(&self) -> String {
        let (mut text, file) = (String::new(), self.examination.examinee.file.as_ref());
        if let Some((file, method)) = file.and_then(|file| Some((file, file.method.as_ref()?))) {
            text += &format!(" It ran {} at {}", method.full_name(), file.place(method.line));
            if method.among > 1 {
                text += &format!(", one of {} solutions in the file", method.among);
            }
            return text + ".";
        }
        if file.and_then(|file| file.preset).is_some_and(|it| it.problem.method.is_some()) {
            text += " The file names that site's method, but it reads its own input, or no method \
                of that name takes just the coins. So it was run as a whole program.";
        }
        let is_right = self.examination.verdict() == Verdict::Ac;
        let io = self.examination.tested.io.filter(|_| self.task.problem.most_games.is_none());
        if let Some((read, wrote)) = io.filter(|(read, wrote)| is_right || read != wrote) {
            let input = if read == Io::File { JUDGE_INPUT } else { "standard input" };
            let output = if wrote == Io::File { JUDGE_OUTPUT } else { "standard output" };
            text += &format!(" The program read {input} and wrote {output}.");
            if read != wrote {
                text += " A judge wants one kind for both.";
            }
        }
        text
    }
}
