//! Whether a file fails because it is written in Python 2.

use super::{Found, Hint, Inquiry};
use crate::failure::Result;
use crate::judge::examine::crash;
use crate::judge::regex;
use crate::judge::source::{CompileError, SourceFile};

pub const PYTHON_2: &str = "python-2";

/// What Python 3 says of each thing that only Python 2 has, and what to write instead.
const CHANGES: [(&str, &str); 8] = [
    ("name 'xrange' is not", "`xrange` is now `range`"),
    ("name 'raw_input' is not", "`raw_input` is now `input`"),
    ("name 'long' is not", "`long` is now `int`"),
    ("name 'cmp' is not", "`cmp(a, b)` is now `(a > b) - (a < b)`"),
    ("attribute 'maxint'", "`sys.maxint` is now `sys.maxsize`"),
    ("attribute 'has_key'", "`memo.has_key(key)` is now `key in memo`"),
    ("attribute 'iter(?:items|keys|values)'", "`iteritems` is now `items`, and so on"),
    ("Missing parentheses in call to 'print'", "`print x` is now `print(x)`"),
];

pub fn experiment(inquiry: &Inquiry) -> Result<Found> {
    let cause = crash::describe(&inquiry.smallest.run, None).cause;
    let hint = inquiry.examiner.file().and_then(|file| recognise(file, &cause));
    Ok(hint.map_or(Found::Nothing, |hint| Found::Hint(hint.name, hint.message)))
}

pub fn of_compile_error(file: &SourceFile, error: &CompileError) -> Option<Hint> {
    recognise(file, &error.lines.concat())
}

fn recognise(file: &SourceFile, error: &str) -> Option<Hint> {
    let (_, change) = CHANGES.iter().find(|(said, _)| regex(said).is_match(error))?;
    let message = format!(
        "This is written in Python 2, and was run with Python 3, in which {change}. Change that, \
         or run it as it is with `xoinc check -- python2 FILE`."
    );
    file.language.is_python().then_some(Hint { name: PYTHON_2, message })
}
