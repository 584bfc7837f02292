//! A game between a person and the solver, with hints and undo.

use std::cmp::Ordering;

use super::review::handed_over;
use crate::game::Tally;
use crate::solver::Request;
use crate::words::grouped;
use crate::{Error, Game, Move, Solver};

pub struct Session {
    /// 0 if the person moves first, and 1 if second.
    side: usize,
    takes: Vec<usize>,
    /// The game before each take, and now.
    history: Vec<Tally>,
}

impl Session {
    /// Refuses a game that is too large now, before the first move is made.
    pub fn new(solver: &Solver, game: &Game, person_is_second: bool) -> Result<Self, Error> {
        solver.admit_all(&[(game, Request::in_pieces(game, false))])?;
        let history = vec![Tally::new(game)];
        Ok(Self { side: usize::from(person_is_second), takes: Vec::new(), history })
    }

    fn now(&self) -> &Tally {
        &self.history[self.takes.len()]
    }

    pub fn game(&self) -> &Game {
        &self.now().game
    }

    pub fn takes(&self) -> &[usize] {
        &self.takes
    }

    pub fn is_over(&self) -> bool {
        self.game().position().left == 0
    }

    pub fn is_persons_turn(&self) -> bool {
        self.takes.len() % 2 == self.side
    }

    /// What the person has collected, and what the solver has.
    pub fn score(&self) -> (i64, i64) {
        let collected = self.now().collected;
        (collected[self.side], collected[1 - self.side])
    }

    /// Tells the person a best take, and what it leads to.
    pub fn hint(&self, best: Move) -> String {
        let (yours, _) = self.score();
        format!("Hint: take {}, and you can end with {}.", best.take, grouped(yours + best.total))
    }

    /// Who has won. The winner's total comes first.
    pub fn result(&self) -> String {
        let (yours, solvers) = self.score();
        let winner = match yours.cmp(&solvers) {
            Ordering::Greater => "You win",
            Ordering::Less => "The solver wins",
            Ordering::Equal => "It is a tie",
        };
        format!("{winner}, {} to {}.", grouped(yours.max(solvers)), grouped(yours.min(solvers)))
    }

    /// The mover's smallest best take. The game must not be over.
    pub fn best_move(&self, solver: &Solver) -> Result<Move, Error> {
        let game = self.game();
        let sum = game.coins().iter().sum();
        let replies = solver.each_total(game, false, handed_over(game, game.position()))?;
        let mut best = None;
        for (reply, take) in replies.zip(1..) {
            best = Move::best(best.into_iter().chain([Move::new(take, sum, reply?)]));
        }
        Ok(best.expect("coins are left"))
    }

    pub fn take(&mut self, take: usize) -> Result<(), Error> {
        let mut next = self.now().clone();
        next.play(take)?;
        self.history.push(next);
        self.takes.push(take);
        Ok(())
    }

    /// Goes back to before the person's last take. Returns false if they have made none.
    pub fn undo(&mut self) -> bool {
        let last_take = (0..self.takes.len()).rfind(|turn| turn % 2 == self.side);
        let Some(turn) = last_take else { return false };
        self.takes.truncate(turn);
        self.history.truncate(turn + 1);
        true
    }
}
