//! A line of play, turn by turn, with running totals.

use std::io::{self, Write};

use crate::Game;
use crate::game::{Turn, turns};
use crate::words::{self, listed, player};

/// Writes a row for each of the first `most` turns. It streams, as there can be millions.
pub fn write(out: &mut dyn Write, game: &Game, takes: &[usize], most: usize) -> io::Result<()> {
    const COINS_SHOWN: usize = 6;
    let (least, greatest) = (turns(game, takes).take(most).flat_map(|turn| turn.collected))
        .fold((0, 0), |(least, greatest), total| (total.min(least), total.max(greatest)));
    let sum = least.to_string().len().max(greatest.to_string().len()).max("second".len());
    let size = game.coins().len().to_string().len().max("turn".len());

    writeln!(
        out,
        "{:>size$}  player  {:>size$}  {:>sum$}  {:>sum$}  coins",
        "turn", "take", "first", "second"
    )?;
    for Turn { index, coins, collected: [first, second], .. } in turns(game, takes).take(most) {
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
