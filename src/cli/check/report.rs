//! The verdict for people: what happened, why, and how the program was judged.

use std::io::{self, Write};
use std::path::Path;

use super::advice;
use crate::cli::terminal::style::{BAD, GOOD, STRONG, paragraph};
use crate::cli::terminal::turns;
use crate::failure::Result;
use crate::judge::build::CompileError;
use crate::judge::check::examination::{Examination, Outcome};
use crate::judge::check::search::{Failed, Findings, Shrinking};
use crate::judge::check::trial::{Overrides, Trial, Verdict};
use crate::judge::run::crash::{self, Crash};
use crate::judge::run::protocol::{Io, MAX_OUTPUT_BYTES, Stop};
use crate::judge::sets::folder::WrongAnswer;
use crate::judge::task::{Task, lead};
use crate::words::{clipped, count, escaped, listed, megabytes, shown};

const COINS_SHOWN: usize = 40;
const TURNS_SHOWN: usize = 12;

pub struct Report<'a> {
    pub examination: &'a Examination,
    pub task: &'a Task,
    pub overrides: &'a Overrides,
    pub wrong_files: &'a [WrongAnswer],
    /// Where the failing stack has been kept.
    pub saved: Option<&'a Path>,
}

impl Report<'_> {
    pub fn write(&self, out: &mut dyn Write) -> Result<()> {
        let (command_line, overhead, findings) = match &self.examination.outcome {
            Outcome::NotBuilt(error) => return Ok(self.write_compile_error(out, error)?),
            Outcome::Examined { command_line, overhead, findings } => {
                (command_line, *overhead, findings)
            }
        };
        match &findings.failed {
            Some(failed) => self.write_failure(out, failed)?,
            None => {
                writeln!(
                    out,
                    "{GOOD}AC{GOOD:#}: the right answer on {}.",
                    count(findings.tests, "test")
                )?;
                let (time, memory) =
                    (findings.slowest.as_secs_f64(), megabytes(findings.peak_memory));
                writeln!(out, "At most {time:.2} s of CPU time and {memory} of memory.")?;
            }
        }
        let stack = findings.failed.as_ref().map(|failed| self.stack_argument(failed));
        for (text, command) in
            advice::paragraphs(findings, self.examination.limits, self.overrides, stack)
        {
            writeln!(out)?;
            paragraph(out, 0, &text)?;
            command.iter().try_for_each(|command| writeln!(out, "  {command}"))?;
        }
        if let Some(failed) = &findings.failed {
            self.write_line(out, failed)?;
        }
        writeln!(out)?;
        self.write_terms(out, findings, command_line.as_deref(), overhead)?;
        for WrongAnswer { file, says, right } in self.wrong_files {
            let file = shown(file);
            writeln!(
                out,
                "{BAD}Wrong answer file{BAD:#}: {file} says `{says}`, but the answer is {right}."
            )?;
        }
        Ok(())
    }

    fn write_compile_error(&self, out: &mut dyn Write, error: &CompileError) -> io::Result<()> {
        let place =
            error.line.map_or(String::new(), |line| format!(" The first error is on line {line}."));
        writeln!(out, "{BAD}CE{BAD:#}: it does not compile.{place}\n")?;
        error.lines.iter().try_for_each(|line| writeln!(out, "  {line}"))?;
        if error.lines.len() == 1 {
            self.write_source_line(out, error.line)?;
        }
        if !error.command_line.is_empty() {
            writeln!(out, "\nThe command was: {}", escaped(&error.command_line))?;
        }
        Ok(())
    }

    fn write_source_line(&self, out: &mut dyn Write, number: Option<usize>) -> io::Result<()> {
        let line = number
            .and_then(|number| Some((number, self.examination.submission.file()?.line(number)?)));
        line.map_or(Ok(()), |(number, line)| writeln!(out, "  {number} | {}", clipped(line, 160)))
    }

    fn write_failure(&self, out: &mut dyn Write, failed: &Failed) -> io::Result<()> {
        let (trial, verdict, coins) = (&failed.trial, failed.trial.verdict, failed.trial.coins());
        let test = failed.file.as_deref().map_or_else(|| format!("test {}", failed.test), shown);
        let original = count(failed.original_size, "coin");
        let shrinking = match failed.shrinking {
            Shrinking::NotRepeatable => {
                " It did not fail in that way a second time, so it is not shrunk.".to_owned()
            }
            Shrinking::OutOfBudget => {
                format!(" Shrunk from {original} for as long as the time lasted.")
            }
            Shrinking::Finished if coins.len() < failed.original_size => {
                format!(" Shrunk from {original}.")
            }
            Shrinking::Finished => String::new(),
        };
        paragraph(
            out,
            0,
            &format!("{BAD}{verdict}{BAD:#} on {test}: {}.{shrinking}", self.what_happened(trial)),
        )?;

        let got = if trial.run.output.is_empty() {
            "(nothing)".to_owned()
        } else {
            clipped(&trial.run.output, 60)
        };
        let totals = Vec::from_iter(trial.case.games.iter().map(|game| game.total));
        let expected = match self.task.word(lead(coins, trial.expected().into())) {
            Some(word) => format!("{word}, or the total {}", trial.expected()),
            None => listed(&totals, totals.len()),
        };
        writeln!(out)?;
        for game in &trial.case.games {
            writeln!(
                out,
                "  count     {}\n  coins     {}",
                game.coins.len(),
                listed(&game.coins, COINS_SHOWN)
            )?;
        }
        writeln!(out, "  expected  {expected}\n  got       {got}")?;

        let crash = self.crash(trial);
        let is_silent = verdict == Verdict::Wa && trial.run.output.is_empty();
        if (verdict == Verdict::Re || is_silent) && !crash.excerpt.is_empty() {
            writeln!(out)?;
            match crash.line {
                Some(_) => self.write_source_line(out, crash.line)?,
                None => {
                    writeln!(out, "{STRONG}From its standard error{STRONG:#}")?;
                    crash.excerpt.iter().try_for_each(|line| writeln!(out, "  {line}"))?;
                }
            }
        }
        Ok(())
    }

    fn crash(&self, trial: &Trial) -> Crash {
        crash::describe(
            &trial.run,
            self.examination.submission.file().map(|file| file.name()).as_deref(),
        )
    }

    pub fn crash_in_words(&self, trial: &Trial) -> String {
        let Crash { cause, line, .. } = self.crash(trial);
        line.map_or(cause.clone(), |line| format!("{cause}, at line {line}"))
    }

    pub fn what_happened(&self, trial: &Trial) -> String {
        let limits = self.examination.limits;
        let time_limit = humantime::format_duration(limits.time);
        match (trial.verdict, trial.run.stopped) {
            (Verdict::Mle, _) if trial.run.peak_memory <= limits.memory => {
                "it ran out of memory".to_owned()
            }
            (Verdict::Mle, _) => format!(
                "it used {}, over the limit of {}",
                megabytes(trial.run.peak_memory),
                megabytes(limits.memory)
            ),
            (Verdict::Tle, Some(Stop::WallTime)) => {
                format!("it was still waiting long after the time limit of {time_limit}")
            }
            (Verdict::Tle, _) => format!("it needs more CPU time than the limit of {time_limit}"),
            (Verdict::Ole, _) => format!("it wrote more than {}", megabytes(MAX_OUTPUT_BYTES)),
            (Verdict::Re, _) => format!("it ended with {}", self.crash_in_words(trial)),
            _ => "wrong answer".to_owned(),
        }
    }

    /// How to name the failing stack and its rules to another command.
    fn stack_argument(&self, failed: &Failed) -> String {
        let (coins, choice) = (failed.trial.coins(), self.task.choice);
        let mut words = vec![match self.saved {
            _ if coins.len() <= COINS_SHOWN => {
                format!("--coins {}", listed(coins, COINS_SHOWN).replace(' ', ","))
            }
            Some(file) => shlex::try_quote(&shown(file)).map_or("FILE".into(), String::from),
            None => "FILE".to_owned(),
        }];
        words.extend(
            (choice.preset != <&crate::game::Preset>::default())
                .then(|| format!("--rules {}", choice.preset.name)),
        );
        words.extend(choice.first_limit.map(|limit| format!("--first-limit {limit}")));
        words.extend(
            choice.next_limit.map(|_| format!("--next-limit {}", self.task.rules().formula())),
        );
        words.join(" ")
    }

    fn write_line(&self, out: &mut dyn Write, failed: &Failed) -> io::Result<()> {
        if failed.trial.verdict == Verdict::Wa {
            writeln!(out, "\n{STRONG}The optimal line{STRONG:#}")?;
            turns::write(out, &failed.game, &failed.takes, TURNS_SHOWN)?;
        }
        match self.saved {
            Some(file) => writeln!(out, "\nThe stack is saved in {}.", shown(file)),
            None if failed.trial.case.size() > COINS_SHOWN => {
                writeln!(out, "\n--save FILE keeps the whole stack.")
            }
            None => Ok(()),
        }
    }

    fn write_terms(
        &self,
        out: &mut dyn Write,
        findings: &Findings,
        command_line: Option<&str>,
        overhead: u64,
    ) -> io::Result<()> {
        let (submission, limits, problem) =
            (&self.examination.submission, self.examination.limits, &self.task.problem);
        let runtime = submission.language().filter(|language| language.runtime.is_some());
        let (time, memory) = (humantime::format_duration(limits.time), megabytes(limits.memory));
        let language = runtime.map_or(String::new(), |language| {
            format!(
                " for {}, beyond the {} of an empty program",
                language.name,
                megabytes(overhead)
            )
        });
        let changed = if self.task.rules() == self.task.choice.preset.rules {
            ""
        } else {
            " under your rule"
        };
        let mut sentences = vec![format!(
            "Checked as {} ({}){changed}, with limits of {time} and {memory}{language}.",
            problem.title, problem.source
        )];
        if let Some(method) = submission.method() {
            let among = if method.among > 1 {
                format!(", one of {} solutions in the file", method.among)
            } else {
                String::new()
            };
            sentences.push(format!(
                "It ran {}.{} on line {}{among}.",
                method.owners.join("."),
                method.name,
                method.line
            ));
        } else if let Some((read, wrote)) = findings.io.filter(|_| problem.most_games.is_none()) {
            let input = if read == Io::File { "xoinc.in" } else { "standard input" };
            let output = if wrote == Io::File { "xoinc.out" } else { "standard output" };
            let warning = if read == wrote { "" } else { " A judge wants one kind for both." };
            sentences.push(format!("The program read {input} and wrote {output}.{warning}"));
        }
        paragraph(out, 0, &sentences.join(" "))?;
        command_line.map_or(Ok(()), |command_line| {
            writeln!(out, "The command was: {}", escaped(command_line))
        })
    }
}
