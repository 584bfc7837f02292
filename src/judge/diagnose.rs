//! Names a mistake only on evidence: the program agrees with it on every stack tried, and
//! enough of those are *telling*, which is to say that the mistake is wrong on them.

use crate::Rules;

use super::trial::{Examiner, Trial};
use crate::cli::terminal::progress::Progress;
use crate::failure::Result;
use crate::judge::mistakes::{self, CATALOGUE, Mistake, Model, large};
use crate::stacks::patterns::{Pattern, Random};
use crate::stacks::problem::Limits;

const ENOUGH_TELLING: usize = 5;

/// Small stacks that are always run, and how many more are searched for those that
/// are telling or that set two suspects apart.
const ALWAYS_RUN: usize = 30;
const SEARCHED: usize = 3_000;

const LARGE_STACKS: usize = 12;

/// The models of the large mistakes are quadratic, and one is run for every cap.
const LARGE_MAX_COINS: usize = 2_000;

pub struct Diagnosis {
    pub name: &'static str,
    pub fix: String,
}

pub fn run(
    examiner: &mut Examiner,
    original: &Trial,
    smallest: &Trial,
    limits: &Limits,
) -> Result<Vec<Diagnosis>> {
    let mut found = Vec::new();
    if smallest.coins.len() <= mistakes::MAX_COINS {
        found = recurrences(examiner, smallest, limits)?;
    }
    if found.is_empty() {
        found = large_mistakes(examiner, original, smallest, limits)?;
    }
    Ok(found)
}

/// One way of making a mistake, while the program has yet to depart from it.
struct Suspect {
    mistake: &'static Mistake,
    model: Model,
    telling: usize,
}

impl Suspect {
    fn still_fits(&mut self, trial: &Trial) -> bool {
        let answer = self.model.answer(&trial.coins);
        self.telling += usize::from(answer != trial.expected.into());
        trial.number() == Some(answer)
    }
}

fn recurrences(
    examiner: &mut Examiner,
    failure: &Trial,
    limits: &Limits,
) -> Result<Vec<Diagnosis>> {
    let ways = |mistake: &'static Mistake| {
        mistake.models().map(move |model| Suspect { mistake, model, telling: 0 })
    };
    let mut suspects: Vec<Suspect> = CATALOGUE.iter().flat_map(ways).collect();
    suspects.retain_mut(|suspect| suspect.still_fits(failure));

    let mut random = Random::new(1);
    let mut tried = vec![failure.coins.clone()];
    for index in 0..SEARCHED {
        if suspects.is_empty() {
            break;
        }
        let size = (5 + index % if index < ALWAYS_RUN { 20 } else { 6 }).min(*limits.coins.end());
        let coins = random.pick(&Pattern::VARIED).deal(size, limits, &mut random);
        let wanted = index < ALWAYS_RUN || is_informative(&suspects, &coins)?;
        if wanted && !tried.contains(&coins) {
            let trial = examiner.try_stack(&coins)?;
            suspects.retain_mut(|suspect| suspect.still_fits(&trial));
            tried.push(coins);
        }
    }
    suspects.retain(|suspect| suspect.telling >= ENOUGH_TELLING);
    suspects.dedup_by_key(|suspect| suspect.mistake.name);
    Ok(suspects
        .iter()
        .map(|Suspect { mistake, .. }| Diagnosis { name: mistake.name, fix: mistake.fix.into() })
        .collect())
}

/// Whether a stack sets two suspects apart, or is telling for one that needs more evidence.
fn is_informative(suspects: &[Suspect], coins: &[i64]) -> Result<bool> {
    let right = crate::judge::answer(coins, Rules::XOINC)?.into();
    let answers: Vec<i128> = suspects.iter().map(|suspect| suspect.model.answer(coins)).collect();
    Ok(suspects.iter().zip(&answers).any(|(suspect, &answer)| {
        answer != answers[0] || (suspect.telling < ENOUGH_TELLING && answer != right)
    }))
}

/// Stops running large stacks as soon as neither mistake can explain an answer.
fn large_mistakes(
    examiner: &mut Examiner,
    original: &Trial,
    smallest: &Trial,
    limits: &Limits,
) -> Result<Vec<Diagnosis>> {
    let progress = Progress::new("diagnosing");
    let mut random = Random::new(1);
    let size = LARGE_MAX_COINS.min(*limits.coins.end()).max(smallest.coins.len());
    // A cap of 2 is `fixed-limit-2`, and no game reaches a take of two thirds of its stack.
    let largest_cap = if size <= LARGE_MAX_COINS { 2 * smallest.coins.len() / 3 } else { 0 };
    let mut caps: Vec<usize> = (3..=largest_cap).collect();
    let (mut rounds, mut telling) = (true, 0);
    for index in 0..LARGE_STACKS + 2 {
        progress.estimate(index as f64 / (LARGE_STACKS + 2) as f64);
        let pattern = [Pattern::Uniform, Pattern::Heavy][index % 2];
        let trial = match index {
            0 => smallest,
            1 => original,
            _ => &examiner.try_stack(&pattern.deal(size, limits, &mut random))?,
        };
        caps.retain(|&cap| trial.number() == Some(large::capped(&trial.coins, cap).into()));
        rounds &= looks_rounded(trial);
        telling += usize::from(trial.number() != Some(trial.expected.into()));
        if caps.is_empty() && !rounds {
            return Ok(Vec::new());
        }
    }

    if telling < ENOUGH_TELLING {
        return Ok(Vec::new());
    } else if let Some(cap) = caps.first() {
        let fix = format!(
            "Your answers are those of a player who never takes more than {cap}. {}",
            large::CAPPED_TAKE_FIX
        );
        return Ok(vec![Diagnosis { name: large::CAPPED_TAKE, fix }]);
    }
    // Rounding leaves small sums alone, however many coins there are.
    for _ in 0..ENOUGH_TELLING {
        let trial = examiner.try_stack(&Pattern::Small.deal(size, limits, &mut random))?;
        if trial.number() != Some(trial.expected.into()) {
            return Ok(Vec::new());
        }
    }
    Ok(vec![Diagnosis { name: large::LOST_PRECISION, fix: large::LOST_PRECISION_FIX.into() }])
}

/// Rounding depends on the order of operations, so no one model matches every program.
/// Its signature is an answer that is close, and has lost its low digits or bits.
fn looks_rounded(trial: &Trial) -> bool {
    trial.number().is_some_and(|got| {
        let close = got.abs_diff(trial.expected.into())
            <= u128::from(trial.expected.unsigned_abs()) / 1_000;
        let six_digits = got.unsigned_abs().to_string().trim_end_matches('0').len() <= 6;
        let single = got as f32 as i128 == got;
        let double = got.abs() > 1 << 53 && got as f64 as i128 == got;
        close && (six_digits || single || double)
    })
}
