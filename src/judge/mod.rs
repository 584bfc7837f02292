//! Tests other people's programs, and writes tests for them.

pub mod cases;
pub mod command;
pub mod diagnose;
pub mod draft;
pub mod folder;
pub mod group;
pub mod mistakes;
pub mod program;
pub mod protocol;
pub mod search;
pub mod shrink;
pub mod source;
pub mod strict;
pub mod testset;
pub mod trial;
pub mod warden;

use crate::failure::Result;
use crate::{Game, Rules};

/// The first player's total, which is what a program must print.
pub fn answer(coins: &[i64], rules: Rules) -> Result<i64> {
    Ok(crate::solve(&Game::new(coins.to_vec(), rules)?)?.mover)
}
