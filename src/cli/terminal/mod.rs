//! Colour, progress and messages, which only a terminal has.

pub mod passages;
pub mod progress;
pub mod review;
pub mod style;
pub mod turns;

use std::fmt::Display;
use std::io::Write;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use self::style::STRONG;
use crate::failure::Failure;
use crate::words::escaped;

/// Writes an error to standard error, with a pointer to its place if it has one.
pub fn report(failure: &Failure) {
    let mut groups = vec![Group::with_title(Level::ERROR.primary_title(escaped(&failure.cause)))];
    if let Some(place) = &failure.place {
        // The line is cut short, so its place is given apart from it.
        let origin =
            Origin::path(escaped(&place.source)).line(place.line).char_column(place.column);
        let spot = place.before.len()..place.before.len() + place.spot.len();
        let line = Snippet::source(format!("{}{}{}", place.before, place.spot, place.after));
        let pointer = AnnotationKind::Primary.span(spot).label(place.label);
        groups[0] = groups[0].clone().element(origin);
        groups.push(
            Group::with_level(Level::ERROR)
                .element(line.line_start(place.line).annotation(pointer)),
        );
    }
    let escaped_lines = |text: &str| Vec::from_iter(text.split('\n').map(escaped)).join("\n");
    let help = failure.help.iter().map(|help| Level::HELP.message(escaped_lines(help)));
    let last = groups.pop().map(|last| last.elements(help));
    groups.extend(last);
    // Between groups, and before help, the renderer leaves a line with nothing but its margin.
    let rendered = Renderer::styled().render(&groups);
    let is_margin = |line: &str| anstream::adapter::strip_str(line).to_string().trim() == "|";
    to_stderr(&rendered.lines().filter(|line| !is_margin(line)).collect::<Vec<_>>().join("\n"));
}

pub fn note(text: impl Display) {
    to_stderr(&format!("{STRONG}note{STRONG:#}: {}", escaped(&text.to_string())));
}

fn to_stderr(text: &str) {
    // There is nowhere left to report a failure of this.
    let _ = writeln!(anstream::stderr(), "{text}");
}
