//! Just enough reading of source code to find its classes and functions.
//!
//! Every edit keeps the length and the lines, so that messages name the user's own lines.

use std::ops::Range;

use super::Language;
use crate::judge::host::build::languages::Syntax;
use crate::judge::regex;

/// The code with its comments and strings blanked.
pub fn without_prose(text: &str, language: &Language) -> String {
    let comments = match language.syntax {
        Syntax::Braces => r"//[^\n]*|/\*(?s:.*?)\*/|'(?:[^'\\\n]|\\[^\n][^'\n]*)'",
        Syntax::Script => r"//[^\n]*|/\*(?s:.*?)\*/|'(?:[^'\\\n]|\\.)*'|`[^`]*`",
        Syntax::Python => r"#[^\n]*|'''(?s:.*?)'''|'(?:[^'\\\n]|\\.)*'",
    };
    let prose = regex(&format!(r#""""(?s:.*?)"""|"(?:[^"\\\n]|\\.)*"|{comments}"#));
    blanked(text, prose.find_iter(text).map(|found| found.range()))
}

/// The text with spaces in place of some spans.
pub fn blanked(text: &str, spans: impl IntoIterator<Item = Range<usize>>) -> String {
    let mut bytes = text.as_bytes().to_vec();
    for span in spans {
        bytes[span].iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
    }
    String::from_utf8(bytes).expect("spans end between characters")
}

/// The line of a place in some text, counted from 1.
pub fn line_at(text: &str, place: usize) -> usize {
    1 + text[..place].matches('\n').count()
}

/// A class or a namespace.
#[derive(Clone)]
pub struct Scope {
    pub name: String,
    pub is_class: bool,
    /// From its first word to its last brace or line.
    pub span: Range<usize>,
}

/// The scopes of some code that has no prose, in order of their starts.
pub fn scopes(code: &str, language: &Language) -> Vec<Scope> {
    let opening = match language.syntax {
        Syntax::Braces | Syntax::Script => {
            r"(?:\b(?:public|final|static)\s+)*\b(class|struct|namespace|impl)\s+(\w+)[^{};()]*\{"
        }
        Syntax::Python => r"(?m)^(class)\s+(\w+).*",
    };
    let scope = |found: regex::Captures| {
        let Range { start, end } = found.get_match().range();
        let end = match language.syntax {
            Syntax::Braces | Syntax::Script => closing_brace(code, end),
            Syntax::Python => {
                regex(r"\n[^\s)]").find_at(code, end).map_or(code.len(), |next| next.start())
            }
        };
        Scope { name: found[2].to_owned(), is_class: &found[1] != "namespace", span: start..end }
    };
    regex(opening).captures_iter(code).map(scope).collect()
}

/// The scopes around a place, outermost first.
pub fn around(scopes: &[Scope], place: usize) -> Vec<&Scope> {
    scopes.iter().filter(|scope| scope.span.contains(&place)).collect()
}

/// Each definition of `main` in code with braces, from its type to its last brace.
pub fn mains(code: &str) -> Vec<Range<usize>> {
    let opening = regex(
        r"(?:\b(?:public|static|final|int|int32_t|signed|void|auto|pub|fn)\s+)*\bmain\s*\([^;{}]*\{",
    );
    opening.find_iter(code).map(|found| found.start()..closing_brace(code, found.end())).collect()
}

/// The place after the brace that closes the one just before `inside`.
fn closing_brace(code: &str, inside: usize) -> usize {
    let mut depth = 1;
    let closes = |byte: u8| {
        depth += i32::from(byte == b'{') - i32::from(byte == b'}');
        depth == 0
    };
    code[inside..].bytes().position(closes).map_or(code.len(), |length| inside + length + 1)
}
