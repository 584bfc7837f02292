//! The positions that some game can reach, since only their cells need to be right.

use std::collections::HashSet;

use crate::{Game, Position};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Reached {
    pub position: Position,
    /// The take that led here, or 0 at the start.
    pub take: usize,
}

/// In order of coins left, and then of limit and take.
pub fn reached(game: &Game) -> Vec<Reached> {
    let (start, rules) = (game.position(), game.rules());
    let mut rows = vec![Vec::new(); start.left + 1];
    rows[start.left].push(Reached { position: start, take: 0 });
    let mut seen_limits = HashSet::new();
    for left in (0..=start.left).rev() {
        let mut row = std::mem::take(&mut rows[left]);
        row.sort_by_key(|reached| (reached.position.limit, reached.take));
        // Where the limit never falls, the last take does not matter.
        row.dedup_by_key(|at| (at.position.limit, if rules.never_falls() { 0 } else { at.take }));
        for (index, &Reached { position, .. }) in row.iter().enumerate() {
            // Elsewhere the largest limit of a row has every take that the others have. A limit
            // that never falls is kept by takes of 1, so its other takes are new only once.
            let leads_somewhere_new = if rules.never_falls() {
                seen_limits.insert(position.limit)
            } else {
                index + 1 == row.len()
            };
            let last_take = if leads_somewhere_new { position.max_take() } else { left.min(1) };
            let first_take = if leads_somewhere_new || rules.never_falls() { 1 } else { 2 };
            for take in first_take..=last_take {
                rows[left - take].push(Reached { position: position.after(take, rules), take });
            }
        }
        rows[left] = row;
    }
    rows.into_iter().flatten().collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rules;

    #[test]
    fn they_are_those_that_playing_every_game_finds() {
        let odd_start = Rules::STONE_GAME_2.with_first_limit(3).unwrap();
        let wide_start = Rules::XOINC.with_first_limit(9).unwrap().with_next_limit(1, 1).unwrap();
        for rules in [Rules::XOINC, Rules::STONE_GAME_2, Rules::STONE_GAME_3, odd_start, wide_start]
        {
            let start = Game::new(vec![1; 23], rules).unwrap();
            let (mut found, mut open) = (HashSet::new(), vec![start.clone()]);
            while let Some(game) = open.pop() {
                if found.insert(game.position()) {
                    for take in 1..=game.position().max_take() {
                        let mut next = game.clone();
                        next.play(take).unwrap();
                        open.push(next);
                    }
                }
            }
            assert_eq!(HashSet::from_iter(reached(&start).iter().map(|at| at.position)), found);
        }
    }
}
