//! Draws the passages of a report, with buttons that lead on from its stack.

use maud::{Markup, html};

use crate::judge::check::{Examination, Reveal};
use crate::judge::examine::verdict::Verdict;
use crate::judge::problem::task::Task;
use crate::judge::report::{COINS_SHOWN, Front, Passage, Report, ShownFailure};
use crate::web::Reply;
use crate::web::stack::more_coins;
use crate::words::count;

pub fn draw(examination: &Examination, task: &Task, front: Front) -> Reply {
    let at_level = |reveal| {
        let passages = Report { examination, task, saved: None, reveal, front }.passages();
        html! {
            @for passage in &passages {
                (one(passage))
                @if matches!(passage, Passage::Stacks(_)) { (onward(examination, task)) }
            }
            (remarks(examination, &passages))
        }
    };
    let (usual, revealed) = (at_level(Reveal::Line), at_level(Reveal::Change));
    let revealed = Some(revealed.0).filter(|revealed| *revealed != usual.0);
    Reply { lines: faulty_lines(examination), revealed, ..Reply::default() }.with("report", usual)
}

/// Those that a repair changes, or else the one where a compiler or a crash stopped.
fn faulty_lines(examination: &Examination) -> Vec<usize> {
    if let Some(repair) = examination.repairs.first() {
        return repair.edits.iter().map(|edit| edit.line).collect();
    }
    let crashed = examination.smallest_failure().filter(|trial| trial.verdict == Verdict::Re);
    let crash_line = crashed.and_then(|trial| examination.crash(trial).line);
    Vec::from_iter(examination.compile_error.as_ref().and_then(|error| error.line).or(crash_line))
}

fn one(passage: &Passage) -> Markup {
    html! {
        @match passage {
            Passage::Headline(verdict, text) => {
                p.verdict.{ @if *verdict == Verdict::Ac { "good" } @else { "bad" } } data-verdict=(verdict) {
                    span.stamp { (verdict) } (text)
                }
            },
            Passage::Paragraph(opening, text) => p {
                @if !opening.is_empty() { strong { (opening) } " " }
                (with_code(text))
            },
            Passage::Stacks(failure) => (stacks(failure)),
            Passage::Quotation(lines) => pre { (lines.join("\n")) },
            Passage::Difference { place, removed, added } => (difference(place, removed, added)),
        }
    }
}

/// The indent that all its lines share is left out, since a phone has no room for it.
fn difference(place: &str, removed: &[String], added: &[String]) -> Markup {
    let indents =
        removed.iter().chain(added).map(|line| line.bytes().take_while(|&it| it == b' ').count());
    let shared = indents.min().unwrap_or(0);
    html! {
        pre.difference {
            (place)
            @for line in removed.iter().filter(|it| !added.contains(it)) { del { "- " (line[shared..]) } }
            @for line in added {
                @let text = &line[shared..];
                @if removed.contains(line) { span { "  " (text) } } @else { ins { "+ " (text) } }
            }
        }
    }
}

/// A report sets code between backticks.
fn with_code(text: &str) -> Markup {
    html! {
        @for (index, part) in text.split('`').enumerate() {
            @if index % 2 == 1 { code { (part) } } @else { (part) }
        }
    }
}

fn stacks(ShownFailure { earlier, stacks, expected, got }: &ShownFailure) -> Markup {
    html! {
        @if *earlier > 0 { p { "After " (count(*earlier, "other stack")) ":" } }
        @for coins in stacks {
            ol.coins aria-label="The failing stack, top coin first" {
                @for coin in coins.iter().take(COINS_SHOWN) { li.coin { (coin) } }
                (more_coins(coins.len(), COINS_SHOWN))
            }
        }
        dl.score {
            div.good { dt { "Right answer" } dd { (expected) } }
            div.bad { dt { "Your answer" } dd { (got) } }
        }
    }
}

fn onward(examination: &Examination, task: &Task) -> Markup {
    let coins = examination.smallest_failure().map_or(&[][..], |trial| trial.coins());
    html! {
        div.row.onward data-coins=(format!("{coins:?}")) data-rules=(task.choice.preset.name) {
            button type="button" data-open="lesson" { "Open the lesson" }
            button type="button" data-open="play" { "Play it" }
            button type="button" data-open="table" { "Check my table" }
        }
    }
}

fn remarks(examination: &Examination, passages: &[Passage]) -> Markup {
    let names_flag =
        |it: &Passage| matches!(it, Passage::Paragraph(_, text) if text.contains(" --"));
    html! {
        @if let Some(language) = examination.examinee.language.filter(|_| examination.is_finished) {
            p.aside {
                "It was read as " (language.name) "."
                @if passages.iter().any(names_flag) {
                    " A word that starts with -- is a flag for " code { "xoinc check" } ", in a terminal."
                }
            }
        }
    }
}
