//! Edits of loops and of whole statements.

use super::structure::LOOPS;
use crate::judge::regex;
use crate::judge::repair::spot::{Change, Spot};
use crate::judge::source::syntax::{Form, Grammar, Piece};

/// The header of a counting loop, turned round.
pub fn reverse_loop(spot: Spot) -> Option<Vec<Change>> {
    if spot.is_python() {
        return reverse_range(spot);
    }
    let start = spot.piece.field("initializer").or(spot.piece.field("init"))?;
    let [counter, symbol, bound] =
        Spot { piece: spot.piece.field("condition")?, ..spot }.operands()?;
    let (declaration, first) = start.text().trim_end_matches(';').split_once('=')?;
    let (counter, bound, first) = (counter.text(), bound.text(), first.trim());
    let (last, test, step) = match symbol.kind() {
        "<" => (format!("{bound} - 1"), ">=", "--"),
        "<=" => (bound.to_owned(), ">=", "--"),
        ">" => (format!("{bound} + 1"), "<=", "++"),
        ">=" => (bound.to_owned(), "<=", "++"),
        _ => return None,
    };
    let header =
        format!("{} = {last}; {counter} {test} {first}; {counter}{step}", declaration.trim_end());
    Some(vec![(start.span().start..spot.piece.field("update")?.span().end, header)])
}

fn reverse_range(spot: Spot) -> Option<Vec<Change>> {
    let (name, arguments) = spot.call()?;
    match name.text() {
        "reversed" => Some(spot.becomes([arguments.first()?.text()])),
        "range" if !spot.piece.parent()?.parent()?.text().starts_with("reversed") => {
            Some(spot.becomes([format!("reversed({})", spot.text())]))
        }
        _ => None,
    }
}

/// `per(i, n, 1)` for `rep(i, 1, n)`, where the file has such macros for its loops.
pub fn reverse_macro_loop(spot: Spot) -> Option<Vec<Change>> {
    let text = &spot.all.file.submitted;
    let definitions = regex(r"#\s*define\s+(\w+)\(\w+,\s*\w+,\s*\w+\)\s*for\b");
    let is_name = spot.piece.kind().ends_with("identifier") && !spot.is_python();
    let start = Some(spot.piece.span().start).filter(|_| is_name)?;
    let header = regex(r"^\w+\((\w+),( ?)([^,()]+), ?([^,()]+)\)").captures(&text[start..])?;
    let macros = Vec::from_iter(definitions.captures_iter(text).map(|found| found[1].to_owned()));
    let is_use = macros.iter().any(|name| name == spot.text())
        && !spot.piece.parent()?.kind().starts_with("preproc");
    let (whole, [counter, gap, first, last]) = header.extract();
    let others = macros.iter().filter(|name| is_use && *name != spot.text());
    let turned =
        |name| (start..start + whole.len(), format!("{name}({counter},{gap}{last},{gap}{first})"));
    Some(others.map(turned).collect())
}

/// Python's `[::-1]`, added to a list or taken off it.
pub fn reverse_list(spot: Spot) -> Option<Vec<Change>> {
    let above = spot.piece.parent().filter(|_| spot.is_python())?;
    if let Some(forwards) =
        spot.text().strip_suffix("[::-1]").filter(|_| spot.piece.form() == Form::Subscript)
    {
        return Some(spot.becomes([forwards]));
    }
    let is_value = above.field("right") == Some(spot.piece) || above.form() == Form::Arguments;
    let is_list = regex(r"^(?:\[.* for |list\(|\w+\[.*:.*\]$)").is_match(spot.text())
        || (spot.piece.form() == Form::Name
            && spot.variable().is_none_or(|it| it.depth == 1 || above.is_statement()));
    (is_value && is_list).then(|| spot.becomes([format!("{}[::-1]", spot.text())]))
}

/// A call whose result is thrown away, such as `max(best, x)` or Python's `reversed(coins)`.
pub fn keep_result(spot: Spot) -> Option<Vec<Change>> {
    let is_statement = spot.piece.parent()?.kind() == "expression_statement";
    let (name, arguments) = spot.call().filter(|_| is_statement)?;
    let first = arguments.first()?.text();
    match name.text() {
        "max" | "min" => Some(spot.becomes([format!("{first} = {}", spot.text())])),
        "reversed" => Some(spot.becomes([format!("{first}.reverse()")])),
        _ => None,
    }
}

/// A further condition that keeps a loop's counter within the coins that are left.
pub fn guard_loop(spot: Spot) -> Option<Vec<Change>> {
    let above = spot.piece.parent()?;
    let [counter, ..] = spot.operands().filter(|_| above.kind() == "for_statement")?;
    let (text, counter) = (spot.text(), counter.text());
    let mut guards = Vec::new();
    for name in spot
        .names(0)
        .into_iter()
        .filter(|name| *name != counter && above.field("condition") == Some(spot.piece))
    {
        guards.extend([format!("{counter} <= {name}"), format!("{counter} < {name}")]);
        for count in spot.counts().into_iter().filter(|count| *count != name) {
            guards.extend(["<=", "<"].map(|symbol| format!("{name} + {counter} {symbol} {count}")));
        }
    }
    guards.extend(spot.counts().into_iter().map(|count| format!("{counter} < {count}")));
    Some(spot.becomes(guards.iter().map(|guard| format!("{text} && {guard}"))))
}

/// The white space before a statement that starts its line, in a block.
pub fn indent(spot: Spot<'_>) -> Option<&str> {
    let is_statement = spot.piece.is_statement() || spot.piece.form() == Form::Declaration;
    let before = &spot.all.file.submitted[..spot.piece.span().start];
    let indent = before.rsplit('\n').next()?;
    (is_statement && spot.piece.parent()?.form() == Form::Block && indent.trim().is_empty())
        .then_some(indent)
}

/// A Python statement in the block above or below its own.
pub fn other_indent(spot: Spot) -> Option<Vec<Change>> {
    let own = indent(spot).filter(|_| spot.is_python() && !spot.text().contains('\n'))?;
    let start = spot.piece.span().start;
    let earlier = spot.all.pieces.iter().filter(|piece| piece.span().start < start);
    let mut indents = Vec::from_iter(earlier.filter_map(|&piece| indent(Spot { piece, ..spot })));
    indents.sort_by_key(|other| (other.len().abs_diff(own.len()), other.len()));
    indents.dedup();
    Some(indents.into_iter().map(|other| (start - own.len()..start, other.to_owned())).collect())
}

/// Each statement on a new line before the spot, and also after it if it ends its block.
fn inserted(spot: Spot, statements: Vec<String>) -> Option<Vec<Change>> {
    let indent = indent(spot)?;
    let text = &spot.all.file.submitted;
    let span = spot.piece.span();
    let end = if spot.is_python() { "" } else { ";" };
    let is_last = spot.piece.parent()?.parts().last() == Some(&spot.piece);
    let ends_line = text[span.end..].lines().next().unwrap_or("").trim().is_empty();
    let has_room_after = is_last && ends_line && spot.piece.kind() == "expression_statement";
    // To set again what its block has just set would only cover up the fault in that line.
    let earlier = spot.piece.parent()?.parts().into_iter().take_while(|it| *it != spot.piece);
    let target_of = |statement: &str| Some(statement.split_once('=')?.0.replace(' ', ""));
    let set_earlier = Vec::from_iter(earlier.filter_map(|it| target_of(it.text())));
    let is_new = |it: &String| target_of(it).is_none_or(|target| !set_earlier.contains(&target));
    let mut changes = Vec::new();
    for statement in statements.into_iter().filter(is_new) {
        changes.push((span.start..span.start, format!("{statement}{end}\n{indent}")));
        changes.extend(
            has_room_after.then(|| (span.end..span.end, format!("\n{indent}{statement}{end}"))),
        );
    }
    Some(changes)
}

/// What the statement or its block sets or reads, and so may need to be set here.
fn targets<'a>(spot: Spot<'a>) -> Vec<&'a str> {
    let mut targets = [spot.names(0), spot.cells()].concat();
    let near = Vec::from_iter(spot.piece.descendants().into_iter().map(Piece::text));
    let is_set = |target: &str| {
        spot.all
            .pieces
            .iter()
            .any(|it| it.form() == Form::Assignment && it.text().starts_with(target))
    };
    targets.retain(|target| near.contains(target) && (target.contains('[') || is_set(target)));
    targets
}

/// The statements that are most often forgotten.
pub fn insert_usual(spot: Spot) -> Option<Vec<Change>> {
    indent(spot)?;
    let mut statements = Vec::new();
    let [lowest, highest] = spot.infinities().map(|spellings| spellings[0]);
    for target in targets(spot) {
        statements.extend(["0", lowest, highest].map(|value| format!("{target} = {value}")));
        if let Some(row) = target.strip_suffix(']') {
            let before = format!("{row} - 1]");
            statements.push(format!("{target} = {before}"));
            statements.push(format!("{target} = {}", spot.extreme("max", target, &before)));
        }
    }
    // A loop that reads the cell to the left needs a low one at the start of the row.
    let row = regex(r"(\w+\[[^\[\]]+\])\[\w+ ?- ?1\]").captures(spot.text());
    statements.extend(row.map(|row| format!("{}[0] = {lowest}", &row[1])));
    let is_first = spot.piece.parent()?.parts().first() == Some(&spot.piece);
    if is_first && spot.piece.parent()?.parent().is_some_and(|above| above.form() == Form::Function)
    {
        statements.extend(base_cases(spot));
    }
    let is_used = |table: &&str| spot.text().contains(*table);
    for table in
        spot.names(1).into_iter().chain(spot.names(2)).filter(|table| is_first || is_used(table))
    {
        statements.extend(whole_table(spot, table));
    }
    inserted(spot, statements)
}

/// A step that comes before a loop and is needed in each of its turns too, such as reading a line.
pub fn repeat_earlier(spot: Spot) -> Option<Vec<Change>> {
    let body = spot.piece.parent().filter(|body| body.parts().first() == Some(&spot.piece))?;
    let looping = body.parent().filter(|above| LOOPS.contains(&above.kind()))?;
    let step = regex(r"^(?:\w+ )?((\w+)(?: ?= ?.+?|\.\w+\(\)));?$");
    let earlier = looping.parent()?.parts().into_iter().take_while(|other| *other != looping);
    let steps = earlier.filter_map(|other| step.captures(other.text()));
    let used = Vec::from_iter(spot.piece.descendants().into_iter().map(Piece::text));
    inserted(spot, steps.filter(|it| used.contains(&&it[2])).map(|it| it[1].to_owned()).collect())
}

fn base_cases(spot: Spot) -> Vec<String> {
    let mut conditions = Vec::new();
    for name in spot.names(0) {
        conditions.extend(spot.counts().into_iter().map(|count| format!("{name} >= {count}")));
        conditions.push(format!("{name} <= 0"));
    }
    let returning = |condition| {
        if spot.is_python() {
            format!("if {condition}: return 0")
        } else {
            format!("if ({condition}) return 0")
        }
    };
    conditions.into_iter().map(returning).collect()
}

/// Clearing a table, filling it, reversing it, or setting its last cell.
fn whole_table(spot: Spot, table: &str) -> Vec<String> {
    // Only statements that compile are offered, since one that does not costs a second build.
    let has_rows = spot.names(2).contains(&table);
    let declares_it = |piece: &Piece| {
        piece.kind() == "array_declarator" && piece.text().starts_with(&format!("{table}["))
    };
    let has_header = |names: &str| {
        let file = spot.all.file;
        file.method.is_some() || regex(&format!("<(?:bits/|{names})")).is_match(&file.submitted)
    };
    let mut statements = match spot.all.grammar {
        Grammar::Python => vec![format!("{table}.clear()"), format!("{table}.reverse()")],
        Grammar::Java if has_rows => {
            vec![format!("for (int[] row : {table}) java.util.Arrays.fill(row, -1)")]
        }
        Grammar::Java => vec![format!("java.util.Arrays.fill({table}, -1)")],
        Grammar::C if spot.all.pieces.iter().any(declares_it) => {
            let fills = [-1, 0].map(|byte| format!("memset({table}, {byte}, sizeof {table})"));
            fills.into_iter().filter(|_| has_header(r"string\.h|cstring")).collect()
        }
        Grammar::C => {
            let reversal = format!("std::reverse({table}.begin(), {table}.end())");
            let reversal = has_header("algorithm").then_some(reversal);
            [format!("{table}.clear()")].into_iter().chain(reversal).collect()
        }
    };
    if !has_rows {
        let ends = spot.counts().into_iter().chain(["0"]);
        statements.extend(ends.map(|end| format!("{table}[{end}] = 0")));
    }
    statements
}
