//! What a program is asked to do: the rules, the stacks that it may get, and what it may print.

use std::ops::RangeInclusive;

use crate::failure::{Failure, Result, too_many_coins};
use crate::game::RuleChoice;
use crate::game::presets::{Limits, Problem};
use crate::solver::Request;
use crate::stacks::input_text;
use crate::stacks::read::Count;
use crate::{Game, Rules, Solver};

/// Where programs print only who wins, stacks are given these leads so that a small error shows.
/// None leaves a stack as it is.
pub const CLOSE_LEADS: [Option<i64>; 5] = [Some(0), Some(1), None, Some(0), Some(-1)];

#[derive(Clone)]
pub struct Task {
    pub choice: RuleChoice,
    pub problem: Problem,
    pub limits: Limits,
}

impl Task {
    /// The judge's own limits.
    pub fn usual(choice: RuleChoice) -> Self {
        let problem = choice.preset.problem.clone();
        Self { choice, limits: problem.limits.clone(), problem }
    }

    /// Replaces either limit.
    pub fn within(
        mut self,
        most_coins: Option<usize>,
        values: Option<RangeInclusive<i64>>,
    ) -> Self {
        let usual = self.problem.limits.clone();
        self.limits.coins = most_coins.map_or(self.limits.coins, |most| usual.up_to(most).coins);
        self.limits.values = values.unwrap_or(self.limits.values);
        self
    }

    /// Refuses limits whose largest stack could not be solved.
    pub fn solvable(self) -> Result<Self> {
        if self.most_coins() > Game::MAX_COINS {
            return Err(too_many_coins());
        }
        let (least, greatest) = self.limits.values.clone().into_inner();
        let heaviest = std::cmp::max_by_key(least, greatest, |value| value.unsigned_abs());
        let largest = Game::new(vec![heaviest; self.most_coins()], self.rules())
            .map_err(|error| Failure::from(error).help("lower --values or --max-coins"))?;
        let admitted = Solver::new().admit_all(&[(&largest, Request::Line)]);
        admitted.map_err(|error| Failure::from(error).help("lower --max-coins"))?;
        Ok(self)
    }

    pub fn rules(&self) -> Rules {
        self.choice.rules()
    }

    /// What the first number of an input is.
    pub fn count(&self) -> Count {
        Count::of(self.choice.preset)
    }

    pub fn most_coins(&self) -> usize {
        *self.limits.coins.end()
    }

    /// The nearest count of coins that is allowed.
    pub fn size(&self, wanted: usize) -> usize {
        wanted.clamp(*self.limits.coins.start(), self.most_coins())
    }

    pub fn game(&self, coins: &[i64]) -> Result<Game> {
        Ok(Game::new(coins.to_vec(), self.rules())?)
    }

    /// The first player's total.
    pub fn total(&self, coins: &[i64]) -> Result<i64> {
        Ok(crate::solve(&self.game(coins)?)?.mover)
    }

    /// The judge's input for some games. Most judges have one.
    pub fn input<'a>(&self, games: impl ExactSizeIterator<Item = &'a [i64]>) -> String {
        if self.problem.most_games.is_none() {
            return games.map(input_text).collect();
        }
        let mut text = format!("{}\n", games.len());
        for coins in games {
            let values: Vec<String> = coins.iter().map(i64::to_string).collect();
            text += &format!("{}\n{}\n", coins.len(), values.join(" "));
        }
        text
    }

    /// The judge's word that `printed` is, if any. Each language spells a truth value its own way.
    pub fn word_in(&self, printed: &str) -> Option<&'static str> {
        let is_spelling = |word: &&str| match word.parse::<bool>() {
            Ok(_) => word.eq_ignore_ascii_case(printed),
            Err(_) => *word == printed,
        };
        self.problem.words?.into_iter().find(is_spelling)
    }

    /// Whether `printed` is the right total, or the right word where the judge has words.
    pub fn accepts(&self, printed: &str, coins: &[i64], total: i64) -> bool {
        let word = self.word_in(printed);
        printed == total.to_string()
            || (word.is_some() && word == self.problem.word(lead(coins, total.into())))
    }

    /// Gives the first player this lead, if the limits allow, so that a word hides no error.
    ///
    /// The first player always takes the top coin, so it moves the lead and changes no take.
    pub fn balance(&self, coins: &mut [i64], wanted_lead: i64) -> Result<()> {
        let excess = lead(coins, self.total(coins)?.into()) - i128::from(wanted_lead);
        if let Some(top) = coins.first_mut() {
            let balanced = i64::try_from(i128::from(*top) - excess).ok();
            *top = balanced.filter(|coin| self.limits.values.contains(coin)).unwrap_or(*top);
        }
        Ok(())
    }
}

/// By how much the first player wins with this total.
pub fn lead(coins: &[i64], total: i128) -> i128 {
    2 * total - i128::from(coins.iter().sum::<i64>())
}
