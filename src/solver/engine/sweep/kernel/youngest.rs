//! The part of the tiled kernel for tile 0 and the newborn rows, which read each other.
//!
//! They go in rounds of [`FEW`] steps. In each round, the rows whose takes are large enough go in
//! groups of as many rows. Only those with the smallest takes go one by one.

use fearless_simd::{Simd, SimdBase};

use super::super::rise_log::SMALL_TAKES;
use super::super::vectors::Lane;
use super::tiled::{HALF, Inbox, TILE, show};

const FEW: usize = 8;
const _: () = assert!(SMALL_TAKES <= FEW, "only the rows that go one by one can be logged");

/// Runs a block on the rows of `best`, which starts at tile 0 as `sums` does.
///
/// The `log` is the block's own part of one, or is empty.
#[inline(always)]
pub(super) fn run<S: Simd, T: Lane>(
    simd: S,
    sums: &[T; 2 * TILE],
    best: &mut [T],
    inbox: &Inbox<T>,
    log: &mut [u16],
) {
    // The least that the opponent gets. Rows past `best` hold nonsense, which no needed row reads.
    let mut least = [T::GREATEST; 2 * TILE];
    (0..best.len().min(TILE - 1)).for_each(|row| least[row] = sums[row] - best[row]);

    // For each step of a round, what the rows from tile 2 up to the newborn ones show.
    let mut lines = [[T::default(); 2 * TILE]; FEW];
    for (round, inbox) in inbox.chunks_exact(FEW).enumerate() {
        for (line, received) in lines.iter_mut().zip(inbox) {
            line[..TILE].copy_from_slice(&received[..TILE]);
        }
        let source = |row: usize, step: usize| HALF + row - (FEW * round + step).div_ceil(2);
        // Below this row, no group would read itself.
        let young = TILE - FEW + FEW * round;
        for row in (0..young).step_by(FEW) {
            let load = |values: &[T]| T::FourLanes::<S>::from_slice(simd, &values[..4]);
            let shown_sums = load(&sums[row..]).deinterleave(load(&sums[row + 4..]));
            let (mut low, mut high) = (load(&least[row..]), load(&least[row + 4..]));
            for (step, line) in lines.iter_mut().enumerate() {
                let sources = &line[source(row, step)..][..FEW];
                (low, high) = (low.min(load(sources)), high.min(load(&sources[4..])));
                show(shown_sums, low, high, step).store_slice(&mut line[TILE + row / 2..][..4]);
            }
            low.store_slice(&mut least[row..][..4]);
            high.store_slice(&mut least[row + 4..][..4]);
        }

        let mut logged: [T; 2 * FEW] = std::array::from_fn(|index| least[young + index]);
        for (step, line) in lines.iter_mut().enumerate() {
            for row in young..young + FEW + step {
                least[row] = least[row].smaller(line[source(row, step)]);
                if row % 2 == step % 2 {
                    line[TILE + row / 2] = sums[row].wrapping_less(least[row]);
                }
            }
        }
        // The log goes through the same takes again, so that a plain solve does not pay for it.
        for (step, bits) in log.iter_mut().skip(FEW * round).take(FEW).enumerate() {
            *bits = 1;
            for take in 1..=SMALL_TAKES {
                let index = FEW + step - take;
                let reply = lines[step][source(young + index, step)];
                *bits |= u16::from(reply < logged[index]) << take;
                logged[index] = logged[index].smaller(reply);
            }
        }
    }
    (0..best.len().min(2 * TILE - 1)).for_each(|row| best[row] = sums[row] - least[row]);
}
