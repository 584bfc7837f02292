//! A line of play, turn by turn, with running totals.

use std::io::{self, Write};

use crate::{Game, Position, Rules};

use crate::cli::words::{self, listed, player};

pub struct Turn<'a> {
    /// Counted from 0, so the first player has the even ones.
    pub index: usize,
    pub before: Position,
    pub coins: &'a [i64],
    /// What the first and the second player have after this turn.
    pub totals: [i64; 2],
}

/// The position that a legal `take` hands to the opponent.
pub fn handed(rules: Rules, from: Position, take: usize) -> Position {
    Position { left: from.left - take, limit: rules.next_limit(from.limit, take) }
}

/// Replays `takes`, which are legal.
pub fn turns<'a>(game: &'a Game, takes: &'a [usize]) -> impl Iterator<Item = Turn<'a>> {
    let (mut replay, mut rest, mut totals) = (game.clone(), game.coins(), [0; 2]);
    takes.iter().enumerate().map(move |(index, &take)| {
        let before = replay.position();
        totals[index % 2] += replay.play(take).expect("the takes are legal");
        let coins;
        (coins, rest) = rest.split_at(take);
        Turn { index, before, coins, totals }
    })
}

/// Writes a row for each of the first `most` turns. It streams, as there can be millions.
pub fn write(out: &mut dyn Write, game: &Game, takes: &[usize], most: usize) -> io::Result<()> {
    const COINS_SHOWN: usize = 6;
    let (least, greatest) = (turns(game, takes).take(most).flat_map(|turn| turn.totals))
        .fold((0, 0), |(least, greatest), total| (total.min(least), total.max(greatest)));
    let sum = least.to_string().len().max(greatest.to_string().len()).max("second".len());
    let size = game.coins().len().to_string().len().max("turn".len());

    writeln!(
        out,
        "{:>size$}  player  {:>size$}  {:>sum$}  {:>sum$}  coins",
        "turn", "take", "first", "second"
    )?;
    for Turn { index, coins, totals: [first, second], .. } in turns(game, takes).take(most) {
        let (turn, player, take) = (index + 1, player(index), coins.len());
        let coins = listed(coins, COINS_SHOWN);
        writeln!(
            out,
            "{turn:>size$}  {player:<6}  {take:>size$}  {first:>sum$}  {second:>sum$}  {coins}"
        )?;
    }
    match takes.len().saturating_sub(most) {
        0 => Ok(()),
        more => writeln!(
            out,
            "... and {}; `xoinc solve --line` lists them all",
            words::count(more, "more turn")
        ),
    }
}
