//! Whether a Python script recurses deeper than its limit allows.
//!
//! Python is run with room for deep recursion, which a judge's Python has only on request.

use super::{Found, Inquiry};
use crate::failure::Result;
use crate::judge::examine::examiner::Examiner;
use crate::judge::examine::program::Purpose;
use crate::judge::examine::trial::Trial;
use crate::judge::source::SourceFile;
use crate::judge::source::syntax::{Form, Grammar, Piece};
use crate::stacks::patterns::{Pattern, Random};

pub const RECURSION_LIMIT: &str = "recursion-limit";

const SETTING: &str = "setrecursionlimit(";

pub fn lowered_limit(inquiry: &Inquiry) -> Result<Found> {
    let sets_limit =
        |file: &&SourceFile| file.language.is_python() && file.code().contains(SETTING);
    let Some(file) = inquiry.examiner.file().filter(sets_limit) else { return Ok(Found::Nothing) };
    if !went_too_deep(inquiry.smallest) {
        return Ok(Found::Nothing);
    }
    let raised = file.with_text(file.text.replace(SETTING, &format!("{SETTING}300_000 + ")));
    let Ok(raised) = inquiry.examiner.variant(raised, Purpose::Judging)? else {
        return Ok(Found::Nothing);
    };
    if !raised.run(&inquiry.smallest.case)?.run.finished() {
        return Ok(Found::Nothing);
    }
    let message = "The limit that it gives to sys.setrecursionlimit is too low. With a higher one, \
        it got through this stack. Allow several calls for each coin, as 10**6 does.";
    Ok(Found::Hint(RECURSION_LIMIT, message.to_owned()))
}

pub fn needs_higher_limit(examiner: &Examiner) -> Result<Found> {
    let is_at_risk = |file: &SourceFile| {
        let is_script = file.language.is_python() && file.method.is_none();
        is_script && !file.code().contains(SETTING) && may_recurse(file)
    };
    if !examiner.file().is_some_and(is_at_risk) {
        return Ok(Found::Nothing);
    }
    let task = examiner.task;
    let coins = Pattern::Uniform.deal(task.most_coins(), &task.limits, &mut Random::new(1));
    if !went_too_deep(&examiner.with(|it| it.has_usual_recursion = true).run_stack(&coins)?) {
        return Ok(Found::Nothing);
    }
    let message = "It recurses deeper than Python's usual limit, which was raised for these tests. \
        Most judges do not raise it: call sys.setrecursionlimit(10**6) first.";
    Ok(Found::Hint(RECURSION_LIMIT, message.to_owned()))
}

fn went_too_deep(trial: &Trial) -> bool {
    trial.run.errors.contains("RecursionError")
}

/// Calls can only go round in a circle if some function names itself or one that comes later.
fn may_recurse(file: &SourceFile) -> bool {
    let parsed = Grammar::Python.parse(&file.submitted);
    let mut functions = parsed.root().descendants();
    functions.retain(|piece| piece.form() == Form::Function);
    let name_of = |function: &Piece<'_>| {
        let name = function.field("name").or_else(|| function.parent()?.field("left"));
        name.map(|name| name.text().to_owned())
    };
    (0..functions.len()).any(|place| {
        let later_names = Vec::from_iter(functions[place..].iter().filter_map(name_of));
        let body = functions[place].field("body").map(Piece::descendants).unwrap_or_default();
        body.iter().any(|piece| later_names.iter().any(|name| name == piece.text()))
    })
}
