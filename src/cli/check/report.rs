//! The verdict, for people and as JSON.

use std::io::{self, Write};

use crate::{Game, Solver};
use indicatif::HumanBytes;
use serde::Serialize;
use serde_json::Value;

use super::Check;
use crate::cli::terminal::style::{BAD, GOOD, STRONG, paragraph};
use crate::cli::terminal::turns;
use crate::failure::Result;
use crate::judge::folder::WrongAnswer;
use crate::judge::protocol::{Io, MAX_OUTPUT_BYTES, Stop};
use crate::judge::search::{Failed, Findings, Shrinking};
use crate::judge::trial::{Trial, Verdict};
use crate::words::{clipped, count, listed};

const COINS_SHOWN: usize = 40;
const TURNS_SHOWN: usize = 20;

pub struct Report<'a> {
    pub options: &'a Check,
    pub findings: Findings,
    pub wrong_files: Vec<WrongAnswer>,
}

#[derive(Serialize)]
pub struct Json<'a> {
    verdict: Verdict,
    coins: Option<&'a [i64]>,
    expected: Option<i64>,
    got: Value,
    likely_mistakes: Vec<&'static str>,
    tests: usize,
    io: Option<&'static str>,
    wrong_answer_files: Vec<String>,
}

impl Report<'_> {
    pub fn verdict(&self) -> Verdict {
        self.findings.failed.as_ref().map_or(Verdict::Ac, |failed| failed.trial.verdict)
    }

    pub fn json(&self) -> Json<'_> {
        let failed = self.findings.failed.as_ref();
        let trial = failed.map(|failed| &failed.trial);
        let output =
            trial.map(|trial| trial.run.output.as_str()).filter(|output| !output.is_empty());
        let got = output.map_or(Value::Null, |output| match output.parse::<i64>() {
            Ok(number) if number.to_string() == output => number.into(),
            _ => output.chars().take(200).collect::<String>().into(),
        });
        let causes = failed.iter().flat_map(|failed| failed.causes.iter().flatten());
        Json {
            verdict: self.verdict(),
            coins: trial.map(|trial| trial.coins.as_slice()),
            expected: trial.map(|trial| trial.expected),
            got,
            likely_mistakes: causes.map(|cause| cause.name).collect(),
            tests: self.findings.tests,
            io: self.findings.io.map(|io| match io {
                (Io::Stdio, Io::Stdio) => "stdio",
                (Io::File, Io::File) => "file",
                _ => "mixed",
            }),
            wrong_answer_files: self
                .wrong_files
                .iter()
                .map(|wrong| wrong.file.display().to_string())
                .collect(),
        }
    }

    pub fn write(&self, out: &mut dyn Write) -> Result<()> {
        let findings = &self.findings;
        match &findings.failed {
            Some(failed) => self.write_failure(out, failed)?,
            None => {
                writeln!(
                    out,
                    "{GOOD}AC{GOOD:#}: the right answer on {}.",
                    count(findings.tests, "test")
                )?;
                let (time, memory) =
                    (findings.slowest.as_secs_f64(), HumanBytes(findings.peak_memory));
                writeln!(out, "At most {time:.2} s of CPU time and {memory} of memory.")?;
            }
        }
        if let Some((read, wrote)) = findings.io {
            let input = if read == Io::File { "xoinc.in" } else { "standard input" };
            let output = if wrote == Io::File { "xoinc.out" } else { "standard output" };
            let warning = if read == wrote { "" } else { " A judge wants one kind for both." };
            paragraph(out, 0, &format!("The program read {input} and wrote {output}.{warning}"))?;
        }
        for WrongAnswer { file, says, right } in &self.wrong_files {
            let file = clipped(&file.to_string_lossy(), 200);
            writeln!(
                out,
                "{BAD}Wrong answer file{BAD:#}: {file} says `{says}`, but the answer is {right}."
            )?;
        }
        Ok(())
    }

    fn write_failure(&self, out: &mut dyn Write, failed: &Failed) -> Result<()> {
        let trial = &failed.trial;
        let test = failed.file.as_ref().map_or_else(
            || format!("test {}", failed.test),
            |file| clipped(&file.to_string_lossy(), 200),
        );
        let shrinking = match failed.shrinking {
            Shrinking::NotRepeatable => {
                " It did not fail in that way a second time, so it is not shrunk.".to_owned()
            }
            Shrinking::OutOfBudget => format!(
                " Shrunk from {} for as long as the budget lasted.",
                count(failed.original_size, "coin")
            ),
            Shrinking::Finished if trial.coins.len() < failed.original_size => {
                format!(" Shrunk from {}.", count(failed.original_size, "coin"))
            }
            Shrinking::Finished => String::new(),
        };
        let verdict = format!("{:?}", trial.verdict).to_uppercase();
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
        writeln!(out, "\n  count     {}", trial.coins.len())?;
        writeln!(out, "  coins     {}", listed(&trial.coins, COINS_SHOWN))?;
        writeln!(out, "  expected  {}\n  got       {got}\n", trial.expected)?;
        if trial.verdict != Verdict::Mle
            && (trial.run.crash.is_some() || trial.run.output.is_empty())
        {
            write_errors(out, &trial.run.last_errors)?;
        }
        let game = Game::new(trial.coins.clone(), self.options.rules.rules())?;
        writeln!(out, "{STRONG}The optimal line{STRONG:#}")?;
        turns::write(out, &game, &Solver::new().line(&game)?.takes, TURNS_SHOWN)?;
        writeln!(out)?;
        Ok(self.advice(failed).iter().try_for_each(|advice| paragraph(out, 0, advice))?)
    }

    fn what_happened(&self, trial: &Trial) -> String {
        let Check { time_limit, judge_memory, .. } = *self.options;
        let time_limit = humantime::format_duration(time_limit);
        match (trial.verdict, trial.run.stopped) {
            (Verdict::Mle, _) => format!(
                "it used {}, over the limit of {}",
                HumanBytes(trial.run.peak_memory),
                HumanBytes(judge_memory)
            ),
            (Verdict::Tle, Some(Stop::WallTime)) => {
                format!("it was still waiting long after the time limit of {time_limit}")
            }
            (Verdict::Tle, _) => format!("it needs more CPU time than the limit of {time_limit}"),
            (Verdict::Ole, _) => format!("it wrote more than {}", HumanBytes(MAX_OUTPUT_BYTES)),
            (Verdict::Re, _) => {
                format!("it ended with {}", trial.run.crash.as_deref().unwrap_or_default())
            }
            _ => "wrong answer".to_owned(),
        }
    }

    fn advice(&self, Failed { trial, causes, .. }: &Failed) -> Vec<String> {
        let (options, findings) = (self.options, &self.findings);
        let mut advice = Vec::new();
        match causes.as_deref() {
            Some([]) => advice.push("Its answers match none of the known mistakes.".to_owned()),
            Some([cause]) => advice
                .push(format!("{STRONG}Likely mistake: {}.{STRONG:#} {}", cause.name, cause.fix)),
            Some(causes) => {
                advice.push("Its answers match each of these likely mistakes:".to_owned());
                advice.extend(
                    causes
                        .iter()
                        .map(|cause| format!("- {STRONG}{}.{STRONG:#} {}", cause.name, cause.fix)),
                );
            }
            None => {}
        }
        let is_answer = |word: &str| word.parse() == Ok(trial.expected as f64);
        match (trial.verdict, options.io) {
            (Verdict::Wa, _)
                if trial.run.output.split([' ', '\n', '\r', ':', '=']).any(is_answer) =>
            {
                advice.push(
                    "The right number is in the output. Print it alone, as a plain integer.".into(),
                );
            }
            (Verdict::Wa | Verdict::Re, Some(Io::File)) if trial.run.output.is_empty() => {
                advice.push("With --io file, it must read xoinc.in and write xoinc.out.".into());
            }
            (Verdict::Wa | Verdict::Re, Some(Io::Stdio)) if trial.run.output.is_empty() => {
                advice.push("With --io stdio, it must use standard input and output.".into());
            }
            (Verdict::Tle, _) => {
                advice.push("If your judge allows more time, raise --time-limit.".into())
            }
            (Verdict::Mle, _) => {
                advice.push(match (findings.unanswered, findings.tests - findings.unanswered) {
                    (0, right) => format!("Every answer was right, on {}.", count(right, "test")),
                    (stopped, right) => format!(
                        "It was stopped before answering {}, and was right on {right}.",
                        count(stopped, "test")
                    ),
                })
            }
            _ => {}
        }
        if findings.peak_memory > options.judge_memory {
            advice.push(format!(
                "Its memory peaked at {}. If your judge allows more than {}, raise --judge-memory; \
                 an interpreter alone can need tens of megabytes.",
                HumanBytes(findings.peak_memory),
                HumanBytes(options.judge_memory),
            ));
        }
        match &options.save {
            Some(file) => advice.push(format!("The stack is saved in {}.", file.display())),
            None if trial.coins.len() > COINS_SHOWN => {
                advice.push("--save FILE keeps the whole stack.".into())
            }
            None => {}
        }
        advice
    }
}

fn write_errors(out: &mut dyn Write, errors: &str) -> io::Result<()> {
    if errors.is_empty() {
        return Ok(());
    }
    writeln!(out, "{STRONG}The end of its standard error{STRONG:#}")?;
    let lines: Vec<&str> = errors.lines().collect();
    lines[lines.len().saturating_sub(6)..]
        .iter()
        .try_for_each(|line| writeln!(out, "  {}", clipped(line, 160)))?;
    writeln!(out)
}
