//! Runs many edits on a few stacks, to find those that are worth proving.
//!
//! A C or C++ program is started again for each run. Java and Python start too slowly for that, so
//! their drivers make many runs in one process. Such a driver finds each stack in `../N.in`, and
//! reads this:
//!
//! ```text
//! STACKS SMALL FAILING MILLISECONDS    how many stacks, how many of them are small, which one the
//!                                      program fails on, and the time for a large one
//! ANSWER|ANSWER                        for each stack, the outputs that are right
//! EDIT SITE                            for each edit to try
//! ```
//!
//! It logs `try EDIT`, `pass EDIT` and `done` to standard error. Both kinds skip an edit at a site
//! that the failing stack never reaches, and try first the stack that killed the last edit.

use std::time::Duration;

use super::edits::Edit;
use super::operators::EditKind;
use super::switches;
use crate::failure::{Failure, Result};
use crate::judge::examine::examiner::Examiner;
use crate::judge::host::build::{Build, Executable, Purpose, SourceFile, Submission};
use crate::judge::host::run::protocol::{RunRequest, longest_wait};
use crate::judge::host::run::sanitizer;
use crate::judge::problem::cases::Case;
use crate::judge::problem::task::lead;
use crate::judge::source::syntax::Grammar;

/// A stack of more coins is only run once an edit has passed all the small ones.
pub const MOST_SMALL_COINS: usize = 40;

/// Each round drops the edits that do not compile.
const MOST_BUILDS: usize = 4;

/// On a small stack a run may take this many steps, and so many times those of the original.
const LEAST_STEPS: u64 = 300_000;
const TIMES_THE_ORIGINAL: u64 = 20;

/// These stop only a run that counts no steps.
const SMALL_RUN_TIME: Duration = Duration::from_millis(300);
const DRIVER_TIME: Duration = Duration::from_secs(2);

/// The stacks that every edit must pass.
pub struct Hurdles {
    /// The small ones come first.
    pub cases: Vec<Case>,
    /// The place of the one that the original program fails on.
    pub failing: usize,
}

impl Hurdles {
    fn small(&self) -> usize {
        self.cases.iter().take_while(|case| case.size() <= MOST_SMALL_COINS).count()
    }
}

/// One build that holds many edits.
pub struct Screen<'a> {
    examiner: Examiner<'a>,
    /// The edits that have passed so far, each with the number of its site.
    standing: Vec<(usize, usize)>,
}

impl<'a> Screen<'a> {
    /// None if no build can be made. `chosen` are the numbers of the edits.
    pub fn build(
        examiner: &Examiner<'a>,
        file: &SourceFile,
        edits: &[Edit],
        chosen: &[usize],
        purpose: Purpose,
    ) -> Result<Option<Self>> {
        let build = |file: SourceFile| {
            Submission::File(file).build(&examiner.compiler(purpose)?, examiner.limits.memory)
        };
        let screen = |program: Executable, standing| Self {
            examiner: examiner.for_program(program),
            standing,
        };
        if file.language.is_python() {
            let Some(program) = build(file.clone())?.program() else { return Ok(None) };
            let listed = Vec::from_iter(
                edits.iter().map(|edit| (edit.span.start, edit.span.end, &edit.text)),
            );
            write(&program, "edits.json", &serde_json::to_vec(&listed).expect("it is plain data"))?;
            let line_of = |number: usize| edits[number].site.as_ref().map_or(0, |site| site.line);
            return Ok(Some(screen(
                program,
                chosen.iter().map(|&number| (number, line_of(number))).collect(),
            )));
        }

        let mut chosen = chosen.to_vec();
        for _ in 0..MOST_BUILDS {
            let switched = switches::write(file, edits, &chosen);
            let mut copies = switched.copies;
            let error = match build(SourceFile { submitted: switched.text, ..file.clone() })? {
                Build::Rejected(error) => error,
                Build::Ready(program) => {
                    copies.sort_by_key(|(number, ..)| *number);
                    return Ok(Some(screen(
                        program,
                        copies.into_iter().map(|(number, site, _)| (number, site)).collect(),
                    )));
                }
            };
            copies.retain(|(.., lines)| !error.all_lines.iter().any(|line| lines.contains(line)));
            if copies.len() == chosen.len() {
                // In Java a missing assignment or return is blamed on a later line.
                copies.retain(|(number, ..)| {
                    edits[*number].kind != EditKind::Statement && edits[*number].cost < 3
                });
            }
            if copies.len() == chosen.len() {
                break;
            }
            chosen = copies.into_iter().map(|(number, ..)| number).collect();
        }
        Ok(None)
    }

    pub fn standing(&self) -> impl Iterator<Item = usize> {
        self.standing.iter().map(|(number, _)| *number)
    }

    /// Drops each edit that fails a hurdle. Returns false if the original itself passes in this
    /// build, as can happen with undefined behaviour. Then the build shows nothing.
    pub fn sift(&mut self, hurdles: &Hurdles) -> Result<bool> {
        if self.examiner.submission.language().is_some_and(|it| it.grammar == Some(Grammar::C)) {
            return self.sift_by_processes(hurdles);
        }
        self.sift_by_driver(hurdles).map(|()| true)
    }

    fn sift_by_processes(&mut self, hurdles: &Hurdles) -> Result<bool> {
        let examiner = &self.examiner;
        let small = hurdles.small();
        let run = |edit: String, place: usize, most_steps: u64| {
            let mut request = examiner.request();
            request.variables.push(("XOINC_EDIT".into(), format!("{edit} {most_steps}").into()));
            // A build with no optimising is several times slower.
            request.time =
                if place < small { SMALL_RUN_TIME } else { request.time.saturating_mul(4) };
            let trial = examiner.try_request(&request, &hurdles.cases[place])?;
            let passes =
                trial.run.finished() && examiner.is_answer_to(&trial.case, &trial.run.output);
            Ok::<_, Failure>((
                passes && sanitizer::first_fault(&trial.run, "", true).is_none(),
                trial.run.errors,
            ))
        };
        let endless = i64::MAX as u64;
        let (original_passes, log) = run("-1 -1".into(), hurdles.failing, endless)?;
        if original_passes {
            return Ok(false);
        }
        let reached = logged(&log, "reached");
        let (_, log) = run("-1 -1".into(), small - 1, endless)?;
        let few_steps =
            LEAST_STEPS + TIMES_THE_ORIGINAL * logged(&log, "steps").pop().unwrap_or(0) as u64;

        let mut order = Vec::from_iter(0..hurdles.cases.len());
        let mut standing = Vec::new();
        'edits: for &(number, site) in
            self.standing.iter().filter(|(_, site)| reached.contains(site))
        {
            for rank in 0..order.len() {
                let is_small = order[rank] < small;
                let (passes, _) = run(
                    format!("{number} {site}"),
                    order[rank],
                    if is_small { few_steps } else { endless },
                )?;
                if !passes {
                    if is_small {
                        order[..=rank].rotate_right(1);
                    }
                    continue 'edits;
                }
            }
            standing.push((number, site));
        }
        self.standing = standing;
        Ok(true)
    }

    fn sift_by_driver(&mut self, hurdles: &Hurdles) -> Result<()> {
        let examiner = &self.examiner;
        let (small, limit) = (hurdles.small(), examiner.limits.time);
        let mut heading =
            format!("{} {small} {} {}\n", hurdles.cases.len(), hurdles.failing, limit.as_millis());
        for (place, case) in hurdles.cases.iter().enumerate() {
            write(&examiner.program, &format!("{place}.in"), &case.input(examiner.task))?;
            heading += &(right_outputs(examiner, case) + "\n");
        }
        let time = if small < hurdles.cases.len() {
            DRIVER_TIME.saturating_add(limit.saturating_mul(2))
        } else {
            DRIVER_TIME
        };
        let mut request = RunRequest {
            time,
            wall: longest_wait(time),
            bytes_kept: 1 << 20,
            offers_output_path: false,
            ..examiner.request()
        };
        request.variables.push(("OUTPUT_PATH".into(), "answer.txt".into()));

        let mut passed = Vec::new();
        let mut waiting = &self.standing[..];
        while !waiting.is_empty() {
            let edits: String =
                waiting.iter().map(|(number, site)| format!("{number} {site}\n")).collect();
            let run = examiner.pool.run(&request, (heading.clone() + &edits).as_bytes())?;
            passed.extend(logged(&run.errors, "pass"));
            let last_tried =
                logged(&run.errors, "try").pop().filter(|_| !run.errors.ends_with("done"));
            let Some(place) = waiting.iter().position(|(number, _)| Some(*number) == last_tried)
            else {
                break;
            };
            // If the driver's time ran out, the last edit may be innocent, unless it had all of it.
            let gets_second_try = run.stopped.is_some() && place > 0;
            waiting = &waiting[place + usize::from(!gets_second_try)..];
        }
        self.standing.retain(|(number, _)| passed.contains(number));
        Ok(())
    }
}

fn write(program: &Executable, name: &str, bytes: &[u8]) -> Result<()> {
    let path = program.home.join(name);
    std::fs::write(&path, bytes).map_err(Failure::cannot("write", &path))
}

/// The number on each line of a log that starts with `word`.
fn logged(log: &str, word: &str) -> Vec<usize> {
    log.lines().filter_map(|line| line.strip_prefix(word)?.trim().parse().ok()).collect()
}

/// The totals, and the judge's words as Java and as Python spell them.
fn right_outputs(examiner: &Examiner, case: &Case) -> String {
    let totals = Vec::from_iter(case.games.iter().map(|game| game.total.to_string())).join(" ");
    let word = |game: &crate::judge::problem::cases::Solved| {
        examiner.task.word(lead(&game.coins, game.total.into()))
    };
    let Some(words) = case.games.iter().map(word).collect::<Option<Vec<_>>>() else {
        return totals;
    };
    let words = words.join(" ");
    let spellings = format!("{words}|{}", words.replace("true", "True").replace("false", "False"));
    if examiner.needs_word() { spellings } else { format!("{spellings}|{totals}") }
}
