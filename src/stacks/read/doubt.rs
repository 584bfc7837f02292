//! Things in a text that may stand where a coin should be.

use super::lexer::Span;
use super::place::{locate, point, quote};
use crate::failure::Failure;

/// Each is an error, unless a count shows that no coin is missing. Then it is a note.
#[derive(Clone)]
pub enum Doubt {
    /// `#NV` or `#####`, which could also be a remark.
    ErrorCell(Span),
    /// The marks around it, as in `1,,3`.
    EmptyCell(Span),
    /// A line such as `x = 5` above the coins, or `---` between them.
    Line(Span),
}

impl Doubt {
    pub fn span(&self) -> &Span {
        let (Self::ErrorCell(span) | Self::EmptyCell(span) | Self::Line(span)) = self;
        span
    }

    pub fn failure(&self, text: &str) -> Failure {
        let shown = quote(text, self.span());
        let failure = match self {
            Self::ErrorCell(_) => Failure::new(format!(
                "expected a whole number, found `{shown}`, a spreadsheet's error"
            ))
            .help("mend the cell or widen its column; if it is a remark, put a space after the #"),
            Self::EmptyCell(_) => Failure::new("there is an empty cell between two coins")
                .help("write 0 in it, or remove it"),
            Self::Line(_) => Failure::new(format!("`{shown}` may stand for a coin, or may not"))
                .help("write the coin alone, or start the line with # and a space"),
        };
        point(failure, text, self.span(), "")
    }

    pub fn note(&self, text: &str) -> String {
        let (line, _) = locate(text, self.span().start);
        match self {
            Self::EmptyCell(_) => format!("skipped an empty cell in line {line}"),
            _ => {
                format!("skipped line {line}, `{}`, which holds no coin", quote(text, self.span()))
            }
        }
    }
}

/// Whether what lies between two coins of a row holds a whole cell.
pub fn has_empty_cell(gap: &str, in_list: bool) -> bool {
    let times = |mark: char| gap.matches(mark).count();
    let marks = [',', ';', '|', '，', '；', '、'].map(times);
    // In code, and beside another mark, tabs only line things up.
    let tabs_separate = !in_list && marks.iter().all(|&times| times == 0);
    marks.iter().any(|&times| times > 1) || (tabs_separate && times('\t') > 1)
}
