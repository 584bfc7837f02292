//! Cuts what a program wrote down to its two ends, without ever holding all of it.

use std::collections::VecDeque;
use std::io::{BufReader, Read};

/// White space beyond this much in a row is dropped, so that it cannot push an answer out.
const LONGEST_GAP: usize = 64;

/// Up to `bytes_kept` of each end, as text, without the white space around it.
pub fn excerpt(stream: impl Read, bytes_kept: u64) -> String {
    let kept = bytes_kept as usize;
    let (mut start, mut end) = (Vec::new(), VecDeque::new());
    let (mut gap, mut has_lost_middle) = (0, false);
    for byte in BufReader::new(stream).bytes().map_while(Result::ok) {
        gap = if byte.is_ascii_whitespace() { gap + 1 } else { 0 };
        if gap > LONGEST_GAP {
            continue;
        }
        if start.len() < kept {
            start.push(byte);
            continue;
        }
        end.push_back(byte);
        if end.len() > kept {
            end.pop_front();
            has_lost_middle = true;
        }
    }
    if has_lost_middle {
        start.extend(b"\n...\n");
    }
    start.extend(end);
    String::from_utf8_lossy(&start).trim().replace("\r\n", "\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn empty_lines_never_hide_an_answer_but_a_long_middle_is_cut() {
        let empty_lines = "\r\n".repeat(20_000);
        let text = format!("{empty_lines}9{empty_lines}12{empty_lines}");
        assert!(excerpt(text.as_bytes(), 200).split_whitespace().eq(["9", "12"]));
        assert_eq!(excerpt(&b"abcdefgh"[..], 3), "abc\n...\nfgh");
        assert_eq!(excerpt(&b"abcdef"[..], 3), "abcdef");
    }
}
