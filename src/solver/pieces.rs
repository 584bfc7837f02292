//! Questions about more positions than would fit in memory at once.

use super::engine::{BYTES_PER_POSITION, Request};
use crate::{Error, Game, Position, Solver};

/// A larger piece would save no time worth its memory.
const LARGEST_PIECE: u64 = 1 << 22;

impl Request {
    /// What [`Solver::each_total`] needs. It never makes a piece smaller than this one.
    pub fn in_pieces(game: &Game, off_path: bool) -> Self {
        Self::Totals { count: 64 + game.position().left / 64, off_path }
    }
}

impl Solver {
    /// Refuses a run of questions by its largest, so that one higher limit is enough for all.
    pub(crate) fn admit_all(&self, questions: &[(&Game, Request)]) -> Result<(), Error> {
        let refusals =
            questions.iter().filter_map(|&(game, request)| self.admit(game, request).err());
        let size = |refusal: &Error| match refusal {
            Error::MemoryLimit { needed, .. } => *needed,
            _ => u64::MAX,
        };
        refusals.max_by_key(size).map_or(Ok(()), Err)
    }

    /// The mover's total in each position, worked out a piece at a time as they are read.
    ///
    /// `off_path` says that play may be unable to reach some of the positions.
    pub(crate) fn each_total(
        &self,
        game: &Game,
        off_path: bool,
        mut positions: impl Iterator<Item = Position>,
    ) -> Result<impl Iterator<Item = Result<i64, Error>>, Error> {
        let smallest = Request::in_pieces(game, off_path);
        let (_, spare) = self.admit(game, smallest)?;
        let Request::Totals { count, .. } = smallest else { unreachable!("pieces are totals") };
        let length = count + (spare / 2 / BYTES_PER_POSITION).min(LARGEST_PIECE) as usize;

        let mut ready = Vec::new().into_iter();
        Ok(std::iter::from_fn(move || {
            if ready.len() == 0 {
                let piece: Vec<Position> = positions.by_ref().take(length).collect();
                if piece.is_empty() {
                    return None;
                }
                // A short piece would never report, and so could never be cancelled.
                let reported = self.meter().tick(usize::MAX, || 0.0);
                match reported.and_then(|()| self.totals(game, &piece)) {
                    Ok(totals) => ready = totals.into_iter(),
                    Err(error) => return Some(Err(error)),
                }
            }
            ready.next().map(Ok)
        }))
    }
}
