//! A precompiled `<bits/stdc++.h>`. Reading that header is most of the time of a build.

use std::ffi::OsString;
use std::path::Path;

use crate::judge::host::build::cache::Recipe;
use crate::judge::host::build::words;
use crate::judge::source::{SourceFile, language};

/// Judges have the header and Apple's compiler lacks it. This is used only where it is missing.
pub const STAND_IN: (&str, &str) =
    ("include/bits/stdc++.h", include_str!("../../drivers/stdc++.hpp"));

const HEADER: &str = "xoinc_library.h";

/// Flags that name no file, whose contents could change behind the cache's back.
const PLAIN_FLAGS: [&str; 6] = ["-std=", "-D", "-O", "-W", "-g", "-pedantic"];

/// Whether it means the same to read the header before the file. A `#define` or a `#pragma` above
/// the file's own `#include` could change what the header says.
pub fn suits(file: &SourceFile, flags: &[String]) -> bool {
    let is_plain = |flag: &String| PLAIN_FLAGS.iter().any(|start| flag.starts_with(start));
    if file.language.name != language::CPP.name || !flags.iter().all(is_plain) {
        return false;
    }
    let parsed = file.parse();
    let parts = parsed.root().parts().into_iter();
    let mut first_headers = parts.map_while(|part| Some(part.field("path")?.text()));
    let is_standard = |header: &&str| header.starts_with('<') && !header.contains(['.', '/']);
    file.method.is_some() || first_headers.find(|it| !is_standard(it)) == Some("<bits/stdc++.h>")
}

/// `flags` are all those of the build, since a compiler refuses a header made with others.
pub fn recipe(tool: &[OsString], version: &str, flags: Vec<OsString>) -> Recipe {
    let extension = if version.contains("clang") { "pch" } else { "gch" };
    let output = format!("{HEADER}.{extension}");
    let own = words(["-idirafter", "include", "-x", "c++-header", HEADER, "-o", &output]);
    Recipe {
        tool: tool.to_vec(),
        version: version.to_owned(),
        files: vec![(HEADER, "#include <bits/stdc++.h>\n"), STAND_IN],
        runs: vec![[flags, own].concat()],
    }
}

/// Both compilers look for the precompiled form beside the first header that is named in this way.
pub fn flags_to_use(entry: &Path) -> Vec<OsString> {
    vec!["-include".into(), entry.join(HEADER).into()]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_file_that_starts_with_the_header_gets_it() {
        for (text, gets_it) in [
            ("// Coins.\n#include <cstdio>\n#include<bits/stdc++.h>\n#define int long\n", true),
            ("class Solution { int stoneGameII(vector<int>& p) {} };", true),
            ("#include <vector>\n// #include <bits/stdc++.h>\n", false),
            ("#define NDEBUG\n#include <bits/stdc++.h>\n", false),
            ("#pragma GCC optimize(3)\n#include <bits/stdc++.h>\n", false),
            ("#include \"own.h\"\n#include <bits/stdc++.h>\n", false),
            ("#ifdef LOCAL\n#include <bits/stdc++.h>\n#endif\n", false),
        ] {
            let file = SourceFile::new("a.cpp".as_ref(), text.into(), &language::CPP);
            assert_eq!(suits(&file, &[]), gets_it, "{text}");
            assert!(!suits(&file, &["-Iown".into()]));
        }
    }
}
