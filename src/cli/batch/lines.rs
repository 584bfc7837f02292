//! Hands out the input's lines in small chunks, without waiting for more than one.

use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::failure::{Failure, Result};
use crate::files::input::{self, MAX_BYTES};

/// Tiny games go several to a chunk, to spare locks and writes. A chunk this short is
/// solved in a moment, so no answer is held up for long by the others in it.
const CHUNK_BYTES: usize = 2 << 10;

pub struct InputLine {
    pub number: u64,
    /// None if the line is over the size limit.
    bytes: Option<Vec<u8>>,
}

impl InputLine {
    pub fn text(&self) -> Result<&[u8]> {
        let too_long =
            || Failure::new(format!("the line is over the limit of {} MiB", MAX_BYTES >> 20));
        self.bytes.as_deref().ok_or_else(too_long)
    }
}

pub struct Lines {
    name: String,
    reader: BufReader<Box<dyn Read + Send>>,
    lines_read: u64,
    chunks: u64,
    /// The rest of a line that was too long is still to be skipped.
    mid_line: bool,
    ended: bool,
}

impl Lines {
    pub fn open(path: &Path) -> Result<Self> {
        let (name, bytes, _) = input::open(path)?;
        let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
        let reader = BufReader::with_capacity(1 << 16, Box::new(text) as _);
        Ok(Self { name, reader, lines_read: 0, chunks: 0, mid_line: false, ended: false })
    }

    /// The next lines that are not blank, and the chunk's place in the order.
    ///
    /// Calls `on_long` before it holds more than `long` bytes of a line.
    pub fn chunk(
        &mut self,
        long: u64,
        on_long: impl FnOnce(),
    ) -> Result<Option<(u64, Vec<InputLine>)>> {
        if self.ended {
            return Ok(None);
        }
        let lines = self.read_chunk(long.clamp(CHUNK_BYTES as u64, MAX_BYTES), on_long);
        self.ended |= lines.is_err();
        let lines = lines.map_err(Failure::cannot("read", Path::new(&self.name)))?;
        self.chunks += 1;
        Ok(Some((self.chunks - 1, lines)))
    }

    fn read_chunk(&mut self, long: u64, on_long: impl FnOnce()) -> io::Result<Vec<InputLine>> {
        if std::mem::take(&mut self.mid_line) {
            self.reader.skip_until(b'\n')?;
        }
        let mut bytes = Vec::new();
        if !self.read_line_up_to(long, &mut bytes)? {
            on_long();
            self.mid_line = !self.read_line_up_to(MAX_BYTES + 1, &mut bytes)?;
        }
        self.ended = !self.mid_line && !bytes.ends_with(b"\n");

        let mut room = CHUNK_BYTES.saturating_sub(bytes.len());
        let mut lines = Vec::new();
        loop {
            self.lines_read += 1;
            if self.mid_line || !bytes.trim_ascii().is_empty() {
                lines.push(InputLine {
                    number: self.lines_read,
                    bytes: (!self.mid_line).then_some(bytes),
                });
            }
            let mut arrived = self.reader.buffer().iter().take(room);
            let Some(end) = arrived.position(|&byte| byte == b'\n') else { return Ok(lines) };
            bytes = self.reader.buffer()[..=end].to_vec();
            self.reader.consume(bytes.len());
            room -= bytes.len();
        }
    }

    /// Reads on until `bytes` has `most`, and returns whether the line has ended.
    fn read_line_up_to(&mut self, most: u64, bytes: &mut Vec<u8>) -> io::Result<bool> {
        self.reader.by_ref().take(most - bytes.len() as u64).read_until(b'\n', bytes)?;
        Ok(bytes.ends_with(b"\n") || (bytes.len() as u64) < most)
    }
}
