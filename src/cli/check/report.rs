//! The verdict for people: what happened, why, and how the program was judged.

use std::io::{self, Write};
use std::path::Path;

use super::{advice, repairs};
use crate::cli::terminal::style::{BAD, GOOD, STRONG, paragraph};
use crate::cli::terminal::turns;
use crate::game::presets::{JUDGE_INPUT, JUDGE_OUTPUT};
use crate::judge::check::examination::Examination;
use crate::judge::check::findings::Failed;
use crate::judge::check::limits::Overrides;
use crate::judge::examine::crash::{self, Crash};
use crate::judge::examine::smallest::Shrinking;
use crate::judge::examine::trial::Trial;
use crate::judge::examine::verdict::Verdict;
use crate::judge::host::build::{CompileError, SourceFile};
use crate::judge::host::run::protocol::{Io, MAX_OUTPUT_BYTES, Stop};
use crate::judge::problem::cases::Solved;
use crate::judge::problem::task::{Task, lead};
use crate::judge::sets::folder::WrongAnswer;
use crate::words::{clipped, count, escaped, listed, megabytes, shown};

const COINS_SHOWN: usize = 40;
const GAMES_SHOWN: usize = 5;
const TURNS_SHOWN: usize = 12;

pub struct Report<'a> {
    pub examination: &'a Examination,
    pub task: &'a Task,
    pub overrides: &'a Overrides,
    pub wrong_files: &'a [WrongAnswer],
    /// Where the failing stack has been kept.
    pub saved: Option<&'a Path>,
    /// Whether a repair is shown whole, and not only by its line.
    pub changes: super::repairs::Changes,
}

impl Report<'_> {
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let Examination { compile_error, findings, command_line, .. } = self.examination;
        if let Some(error) = compile_error {
            self.write_compile_error(out, error)?;
        } else if let Some(failed) = &findings.failed {
            self.write_failure(out, failed)?;
        } else {
            writeln!(
                out,
                "{GOOD}AC{GOOD:#}: the right answer on {}.",
                count(findings.tests, "test")
            )?;
            let (time, memory) = (findings.slowest.as_secs_f64(), megabytes(findings.peak_memory));
            writeln!(out, "At most {time:.2} s of CPU time and {memory} of memory.")?;
        }
        repairs::write(out, &findings.diagnosis.repairs, self.changes)?;
        advice::write(out, self)?;
        if let Some(failed) = &findings.failed {
            self.write_line(out, failed)?;
        }
        writeln!(out)?;
        if compile_error.is_none() {
            paragraph(out, 0, &self.how_it_was_judged())?;
        }
        if let Some(command_line) = command_line {
            writeln!(out, "The command was: {}", escaped(command_line))?;
        }
        for WrongAnswer { file, says, right } in self.wrong_files {
            let file = shown(file);
            writeln!(
                out,
                "{BAD}Wrong answer file{BAD:#}: {file} says `{says}`, but the answer is {right}."
            )?;
        }
        Ok(())
    }

    fn file(&self) -> Option<&SourceFile> {
        self.examination.submission.file()
    }

    fn write_compile_error(&self, out: &mut dyn Write, error: &CompileError) -> io::Result<()> {
        let place =
            error.line.map_or(String::new(), |line| format!(" The first error is on line {line}."));
        writeln!(out, "{BAD}CE{BAD:#}: it does not compile.{place}\n")?;
        error.lines.iter().try_for_each(|line| writeln!(out, "  {line}"))?;
        if let (Some(number), 1) = (error.line, error.lines.len()) {
            self.write_source_line(out, number)?;
        }
        Ok(())
    }

    fn write_source_line(&self, out: &mut dyn Write, number: usize) -> io::Result<()> {
        let line = self.file().and_then(|file| file.line(number));
        line.map_or(Ok(()), |line| writeln!(out, "  {number} | {}", clipped(line, 160)))
    }

    fn write_failure(&self, out: &mut dyn Write, failed: &Failed) -> io::Result<()> {
        let trial = &failed.trial;
        let test = failed.file.as_deref().map_or_else(|| format!("test {}", failed.test), shown);
        let original = count(failed.original_size, "coin");
        let shrinking = match failed.shrinking {
            Shrinking::NotRepeatable => {
                " It did not fail in that way a second time, so it is not shrunk.".to_owned()
            }
            Shrinking::OutOfBudget => {
                format!(" Shrunk from {original} for as long as the time lasted.")
            }
            Shrinking::Finished if trial.coins().len() < failed.original_size => {
                format!(" Shrunk from {original}.")
            }
            Shrinking::Finished => String::new(),
        };
        let (verdict, what) = (trial.verdict, self.what_happened(trial));
        paragraph(out, 0, &format!("{BAD}{verdict}{BAD:#} on {test}: {what}.{shrinking}"))?;
        writeln!(out)?;
        self.write_case(out, trial)?;

        let is_silent = verdict == Verdict::Wa && trial.run.output.is_empty();
        let crash = self.crash(trial);
        if (verdict != Verdict::Re && !is_silent) || crash.excerpt.is_empty() {
            return Ok(());
        }
        writeln!(out)?;
        if let Some(line) = crash.line {
            return self.write_source_line(out, line);
        }
        writeln!(out, "{STRONG}From its standard error{STRONG:#}")?;
        crash.excerpt.iter().try_for_each(|line| writeln!(out, "  {line}"))
    }

    /// Its games in the order in which the program got them, and both answers.
    fn write_case(&self, out: &mut dyn Write, trial: &Trial) -> io::Result<()> {
        let hidden = trial.case.games.len().saturating_sub(GAMES_SHOWN);
        if hidden > 0 {
            writeln!(out, "  (after {})", count(hidden, "other stack"))?;
        }
        let games = &trial.case.games[hidden..];
        for Solved { coins, .. } in games {
            writeln!(
                out,
                "  count     {}\n  coins     {}",
                coins.len(),
                listed(coins, COINS_SHOWN)
            )?;
        }
        let needs_word = self.examination.submission.answers_in_words(self.task.choice.preset);
        let answer =
            |Solved { coins, total }: &Solved| match self.task.word(lead(coins, (*total).into())) {
                Some(word) if needs_word => word.to_owned(),
                Some(word) => format!("{word}, or the total {total}"),
                None => total.to_string(),
            };
        let got = Vec::from_iter(trial.run.output.split('\n').skip(hidden)).join(" ");
        let got = if got.is_empty() { "(nothing)".to_owned() } else { clipped(&got, 60) };
        let expected = Vec::from_iter(games.iter().map(answer)).join(" ");
        writeln!(out, "  expected  {expected}\n  got       {got}")
    }

    fn crash(&self, trial: &Trial) -> Crash {
        crash::describe(&trial.run, self.file().map(SourceFile::name).as_deref())
    }

    pub fn crash_in_words(&self, trial: &Trial) -> String {
        let Crash { cause, line, .. } = self.crash(trial);
        line.map_or(cause.clone(), |line| format!("{cause}, at line {line}"))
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
            Verdict::Tle if trial.run.stopped == Some(Stop::WallTime) => {
                format!("it was still waiting long after the time limit of {time_limit}")
            }
            Verdict::Tle => format!("it needs more CPU time than the limit of {time_limit}"),
            Verdict::Ole => format!("it wrote more than {}", megabytes(MAX_OUTPUT_BYTES)),
            Verdict::Re => format!("it ended with {}", self.crash_in_words(trial)),
            _ if trial.run.output.is_empty() => "it printed nothing".to_owned(),
            _ => "wrong answer".to_owned(),
        }
    }

    fn write_line(&self, out: &mut dyn Write, failed: &Failed) -> io::Result<()> {
        if failed.trial.verdict == Verdict::Wa {
            writeln!(out, "\n{STRONG}The optimal line{STRONG:#}")?;
            turns::write(out, &failed.game, &failed.takes, TURNS_SHOWN)?;
        }
        if let Some(file) = self.saved {
            writeln!(out, "\nThe stack is saved in {}.", shown(file))?;
        } else if failed.trial.case.size() > COINS_SHOWN {
            writeln!(out, "\n--save FILE keeps the whole stack.")?;
        }
        Ok(())
    }

    fn how_it_was_judged(&self) -> String {
        let Examination { submission, limits, overhead, .. } = self.examination;
        let problem = &self.task.problem;
        let mut text = format!("Checked as {} ({})", problem.title, problem.source);
        if self.task.rules() != self.task.choice.preset.rules {
            text += " under your rule";
        }
        let time = humantime::format_duration(limits.time);
        text += &format!(", with limits of {time} and {}", megabytes(limits.memory));
        if let Some(language) = submission.language().filter(|language| language.runtime.is_some())
        {
            text += &format!(
                " for {}, beyond the {} of an empty program",
                language.name,
                megabytes(*overhead)
            );
        }
        text + "." + &self.how_it_was_called()
    }

    fn how_it_was_called(&self) -> String {
        let mut text = String::new();
        if let Some(method) = self.examination.submission.method() {
            text += &format!(" It ran {} on line {}", method.full_name(), method.line);
            if method.among > 1 {
                text += &format!(", one of {} solutions in the file", method.among);
            }
            return text + ".";
        }
        if self.file().and_then(|file| file.preset).is_some_and(|it| it.problem.method.is_some()) {
            text += " The file names that site's method, but it reads its own input, or no method \
                of that name takes just the coins. So it was run as a whole program.";
        }
        let io = self.examination.findings.io.filter(|_| self.task.problem.most_games.is_none());
        if let Some((read, wrote)) = io {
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
