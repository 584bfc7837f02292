//! Decides, before any work, whether a question fits in memory.

use std::hint::black_box;

use super::engine::{Method, Request};
use crate::{Error, Game, Solver};

/// Smaller work is not worth asking the system about.
const ASK_SYSTEM_FROM: u64 = 32 << 20;

impl Solver {
    /// Picks the method for a request that fits the limits, with the bytes it leaves spare.
    pub(super) fn admit(&self, game: &Game, request: Request) -> Result<(Method, u64), Error> {
        let coins = game.position().left;
        let method = Method::choose(self.engine, game.rules(), coins)?;
        let needed = method.bytes(coins, request);
        let limit = match needed {
            ..ASK_SYSTEM_FROM => self.memory_limit,
            _ => granted(self.memory_limit, size_of_val(game.coins()) as u64),
        };
        if let Some(mut spare) = limit.checked_sub(needed) {
            return Ok((method.with_shortcuts(coins, &mut spare), spare));
        }
        let fits = |size| {
            let method = Method::choose(self.engine, game.rules(), size as usize);
            method.is_ok_and(|method| method.bytes(size as usize, request) <= limit)
        };
        Err(Error::MemoryLimit { needed, limit, max_coins: largest(coins as u64, fits) as usize })
    }
}

/// As much of `wanted` as the system would allocate, given that `held` is allocated already.
///
/// Reserved memory that is never touched costs nothing, except in WebAssembly, where memory
/// only grows. There the page sets a limit that browsers can hold.
fn granted(wanted: u64, held: u64) -> u64 {
    let can_reserve = |bytes: u64| {
        let Ok(bytes) = usize::try_from(bytes.saturating_sub(held)) else { return false };
        // The compiler would remove an allocation that nothing looks at.
        black_box(&mut Vec::<u8>::new()).try_reserve_exact(bytes).is_ok()
    };
    if cfg!(target_family = "wasm") || can_reserve(wanted) {
        return wanted;
    }
    largest(wanted >> 20, |megabytes| can_reserve(megabytes << 20)) << 20
}

/// The largest size below `too_large` that `fits`, or 0.
fn largest(mut too_large: u64, fits: impl Fn(u64) -> bool) -> u64 {
    let mut size = 0;
    while size + 1 < too_large {
        let middle = size.midpoint(too_large);
        if fits(middle) {
            size = middle;
        } else {
            too_large = middle;
        }
    }
    size
}
