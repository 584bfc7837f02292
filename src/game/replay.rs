//! Replays takes, and keeps the score.

use super::{Game, Position};
use crate::Error;

/// A game in progress, with what each player has collected.
#[derive(Clone)]
pub struct Tally {
    pub game: Game,
    /// How many takes have been made. The first player makes the even ones, counting from 0.
    pub turns: usize,
    /// What the first and the second player have collected so far.
    pub collected: [i64; 2],
}

impl Tally {
    pub fn new(game: &Game) -> Self {
        Self { game: game.clone(), turns: 0, collected: [0; 2] }
    }

    /// Makes a take for the mover, and returns the position from which it was made.
    pub fn play(&mut self, take: usize) -> Result<Position, Error> {
        let before = self.game.position();
        self.collected[self.turns % 2] += self.game.play(take)?;
        self.turns += 1;
        Ok(before)
    }
}
