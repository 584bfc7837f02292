//! The known wrong solutions, as models. The judge and the lesson share them.

mod catalogue;
mod models;

use std::ops::Range;

use self::catalogue::MISTAKES;
use self::models::ModelGame;
use crate::Rules;

/// A wrong recurrence.
pub struct Mistake {
    pub name: &'static str,
    /// What is wrong, and what to change.
    fix: Option<[&'static str; 2]>,
    slips: &'static [Slip],
    applies: fn(Rules) -> bool,
    pub yields: Yields,
    /// Some mistakes are written in two ways, which differ at the end of the stack.
    models: &'static [fn(&ModelGame) -> i128],
}

/// What is wrong with a line of a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slip {
    /// A comparison, an operator, a number or a name in an expression.
    Expression,
    MinOrMax,
    StartValue,
    MemoKey,
    /// The direction of a loop or a list.
    Direction,
    /// A statement that is missing, misplaced or not wanted.
    Statement,
    SharedRows,
    Size,
    Type,
}

/// What a model's number is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Yields {
    Total,
    Lead,
    /// A lead that only picks the word. The total is right.
    Winner,
}

/// What a program believes about a game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Claim {
    pub total: i128,
    pub lead: i128,
}

impl Claim {
    pub fn of(coins: &[i64], total: i128) -> Self {
        Self { total, lead: 2 * total - i128::from(coins.iter().sum::<i64>()) }
    }
}

pub fn under(rules: Rules) -> impl Iterator<Item = &'static Mistake> {
    MISTAKES.iter().filter(move |mistake| (mistake.applies)(rules))
}

impl Mistake {
    /// Of several rows with one name, the first says what they have in common.
    fn first_row(&self) -> &'static Self {
        MISTAKES.iter().find(|row| row.name == self.name).expect("it is in the catalogue")
    }

    /// What is wrong, without the edit that mends it.
    pub fn cause(&self) -> &'static str {
        self.first_row().fix.expect("a first row has a fix")[0]
    }

    pub fn change(&self) -> &'static str {
        self.first_row().fix.expect("a first row has a fix")[1]
    }

    /// The slips by which a program comes to make it.
    pub fn slips(&self) -> &'static [Slip] {
        self.first_row().slips
    }

    /// The numbers of its models.
    pub fn ways(&self) -> Range<usize> {
        0..self.models.len()
    }

    pub fn claim(&self, way: usize, coins: &[i64], rules: Rules) -> Claim {
        let stack = ModelGame { coins, rules };
        let number = self.models[way](&stack);
        match self.yields {
            Yields::Total => Claim::of(coins, number),
            Yields::Lead => Claim { total: (stack.rest(0) + number).div_euclid(2), lead: number },
            Yields::Winner => Claim { total: stack.right(), lead: number },
        }
    }
}
