//! Says how one text differs from another, as changes to the first one's lines.

use similar::{Algorithm, DiffTag, capture_diff_slices};

#[derive(Debug, PartialEq, Eq, serde::Serialize)]
pub struct LineEdit {
    /// Counted from 1.
    pub line: usize,
    /// The whole line as it stands.
    pub before: String,
    /// It is empty where the line is deleted, and has several lines where some are inserted.
    pub after: String,
}

pub fn between(original: &str, mended: &str) -> Vec<LineEdit> {
    // Empty lines mean nothing, and a deleted statement leaves one behind.
    let is_filled = |line: &&str| !line.trim().is_empty();
    let (numbers, old): (Vec<usize>, Vec<&str>) =
        (1..).zip(original.lines()).filter(|(_, line)| is_filled(line)).unzip();
    let new = Vec::from_iter(mended.lines().filter(is_filled));

    let mut becomes = vec![Vec::new(); old.len()];
    for change in capture_diff_slices(Algorithm::Myers, &old, &new) {
        let (tag, from, to) = change.as_tag_tuple();
        // What is only inserted goes before the next line, or after the last.
        let last =
            if tag == DiffTag::Insert { from.start.min(old.len() - 1) } else { from.end - 1 };
        for (offset, &line) in new[to].iter().enumerate() {
            becomes[last.min(from.start + offset)].push(line);
        }
    }
    let edit = |((line, before), after): ((usize, &str), Vec<&str>)| {
        (after != [before]).then(|| LineEdit {
            line,
            before: before.into(),
            after: after.join("\n"),
        })
    };
    numbers.into_iter().zip(old).zip(becomes).filter_map(edit).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_edits_turn_the_original_into_the_mended_text() {
        let original = "a\n\nb\nc\nd\n";
        for (mended, lines) in [
            ("a\nx\nc\nd", &[3][..]),
            ("x\na\nb\nc\nd\ny", &[1, 5]),
            ("a\n  \nd", &[3, 4]),
            ("a\nx\ny\nz\nd", &[3, 4]),
        ] {
            let (edits, mut text) = (between(original, mended), Vec::from_iter(original.lines()));
            edits.iter().for_each(|edit| text[edit.line - 1] = &edit.after);
            assert!(text.join("\n").split_whitespace().eq(mended.split_whitespace()), "{edits:?}");
            assert_eq!(Vec::from_iter(edits.iter().map(|edit| edit.line)), lines);
        }
    }
}
