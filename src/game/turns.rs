//! The turns of a line that is known to be legal, for showing it.

use super::{Game, Position, Tally};

pub struct Turn<'a> {
    /// Counted from 0, so the first player has the even ones.
    pub index: usize,
    pub before: Position,
    pub coins: &'a [i64],
    /// What the first and the second player have after this turn.
    pub collected: [i64; 2],
}

pub fn turns<'a>(game: &'a Game, takes: &'a [usize]) -> impl Iterator<Item = Turn<'a>> {
    let mut tally = Tally::new(game);
    takes.iter().enumerate().map(move |(index, &take)| {
        let before = tally.play(take).expect("the takes are legal");
        let gone = game.position().left - before.left;
        Turn { index, before, coins: &game.coins()[gone..gone + take], collected: tally.collected }
    })
}
