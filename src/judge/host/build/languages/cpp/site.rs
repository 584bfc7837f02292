//! What a site puts around a C or C++ file.

use std::path::Path;

use crate::judge::source::method::SiteMethod;
use crate::judge::source::syntax::Piece;
use crate::judge::source::{SourceFile, code};

pub struct Caller {
    /// The text of the header that supplies what the site does.
    pub header: &'static str,
    /// The code that calls the method.
    pub main: fn(&SiteMethod) -> String,
}

pub const CPP_CALLER: Caller =
    Caller { header: include_str!("../../drivers/driver.hpp"), main: main_in_cpp };

pub const C_CALLER: Caller =
    Caller { header: include_str!("../../drivers/driver.h"), main: main_in_c };

fn main_in_cpp(method: &SiteMethod) -> String {
    let owner = method.owners.join("::");
    let object = if owner.is_empty() { owner } else { format!("(new {owner}())->") };
    let (copying, coins) = match &method.parameters[..] {
        [own] if method.is_from_template() => {
            (format!("{} own(coins.begin(), coins.end());", own.type_name), "own")
        }
        _ => (String::new(), "coins"),
    };
    let call = format!("{copying} return {object}{}({coins});", method.name);
    format!("signed main() {{ return xoinc::drive([](xoinc::Coins &coins) {{ {call} }}); }}")
}

fn main_in_c(method: &SiteMethod) -> String {
    let name = &method.name;
    let array = method.parameters.iter().position(|it| it.text.contains(['*', '[']));
    let Some(array) = array.filter(|_| method.is_from_template()) else {
        return format!("signed main(void) {{ XOINC_DRIVE({name}); }}");
    };
    let coin = &method.parameters[array].type_name;
    let arguments = if array == 0 { "own, count" } else { "count, own" };
    format!(
        "static int64_t xoinc_call(int32_t *coins, int32_t count) {{
            {coin} *own = malloc(count * sizeof *own);
            for (int32_t index = 0; index < count; index++) own[index] = coins[index];
            return {name}({arguments});
        }}
        signed main(void) {{ XOINC_DRIVE(xoinc_call); }}"
    )
}

/// The file with our `main` below it. The site has none of the headers that people keep for their
/// own tests, so those that are not in `folder` are left out.
pub fn with_main(file: &SourceFile, folder: &Path, main: &str) -> String {
    let parsed = file.parse();
    let is_missing = |include: &Piece| {
        let quoted = include.field("path").filter(|path| path.is_quoted());
        quoted.is_some_and(|path| !folder.join(path.text().trim_matches('"')).is_file())
    };
    let pieces = parsed.root().descendants();
    let includes = pieces.into_iter().filter(|piece| piece.kind() == "preproc_include");
    let text = code::blanked(&file.submitted, includes.filter(is_missing).map(Piece::span));
    format!("{text}\n#line 1 \"the driver\"\n{main}\n")
}
