//! Writes pieces of output in order, as soon as all before them are in.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::sync::{Condvar, Mutex};

use super::NO_PANIC;

/// With this much waiting behind a slow game, the other workers wait too.
const MAX_PARKED_BYTES: usize = 4 << 20;

/// What it costs to keep a piece, beyond its text.
const BYTES_PER_PIECE: usize = 64;

pub struct Ordered<W> {
    state: Mutex<Queue<W>>,
    advanced: Condvar,
}

struct Queue<W> {
    out: W,
    next: u64,
    parked: BTreeMap<u64, Vec<u8>>,
    parked_bytes: usize,
    failed: Option<io::ErrorKind>,
}

impl<W: Write> Ordered<W> {
    pub fn new(out: W) -> Self {
        let state = Queue { out, next: 0, parked: BTreeMap::new(), parked_bytes: 0, failed: None };
        Self { state: Mutex::new(state), advanced: Condvar::new() }
    }

    /// Every place from 0 up must be handed in, by someone who holds no other.
    pub fn hand_in(&self, place: u64, text: Vec<u8>) -> io::Result<()> {
        let mut state = self.state.lock().expect(NO_PANIC);
        state.parked_bytes += text.len() + BYTES_PER_PIECE;
        state.parked.insert(place, text);
        if place == state.next && state.failed.is_none() {
            state.failed = state.write_ready().err().map(|error| error.kind());
            self.advanced.notify_all();
        }
        let crowded = |state: &mut Queue<W>| {
            state.failed.is_none() && state.next <= place && state.parked_bytes > MAX_PARKED_BYTES
        };
        let state = self.advanced.wait_while(state, crowded).expect(NO_PANIC);
        state.failed.map_or(Ok(()), |kind| Err(kind.into()))
    }
}

impl<W: Write> Queue<W> {
    fn write_ready(&mut self) -> io::Result<()> {
        while let Some(text) = self.parked.remove(&self.next) {
            self.out.write_all(&text)?;
            self.parked_bytes -= text.len() + BYTES_PER_PIECE;
            self.next += 1;
        }
        self.out.flush()
    }
}
