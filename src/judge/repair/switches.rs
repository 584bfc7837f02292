//! Writes many edits of a C, C++ or Java file into one program, each behind a switch.
//!
//! ```text
//! { if (at(3) == 0) { best = max(best, a); }
//!   else if (at(3) == 1) { best = min(best, a); }
//!   else { best = max(best, b); } }
//! ```

use std::ops::Range;

use super::edits::{Edit, Switch};
use crate::judge::source::SourceFile;
use crate::judge::source::syntax::{Form, Grammar, Piece};

const C_HEADER: &str = include_str!("switches.h");

pub struct Switched {
    pub text: String,
    pub copies: Vec<SwitchedEdit>,
}

pub struct SwitchedEdit {
    pub number: usize,
    /// What makes the driver choose it: the number of its switch, and of its copy there.
    pub choice: String,
    pub lines: Range<usize>,
}

struct Writer<'a> {
    source: &'a str,
    edits: &'a [Edit],
    /// Outer ones come before those inside them. Each has the numbers of its edits.
    switches: Vec<(&'a Switch, Vec<usize>)>,
    /// What stands before `at` and `step`.
    prefix: &'static str,
    out: Switched,
    line: usize,
}

pub fn write(file: &SourceFile, edits: &[Edit], chosen: &[usize]) -> Switched {
    let mut switches: Vec<(&Switch, Vec<usize>)> = Vec::new();
    for &number in chosen {
        let switch = edits[number].switch.as_ref().expect("only edits with switches are switched");
        match switches.iter_mut().find(|(listed, _)| listed.span == switch.span) {
            Some((_, numbers)) => numbers.push(number),
            None => switches.push((switch, vec![number])),
        }
    }
    switches.sort_by_key(|(switch, _)| {
        (switch.span.start, !switch.span.is_empty(), std::cmp::Reverse(switch.span.end))
    });

    let is_java = file.language.grammar == Some(Grammar::Java);
    let mut writer = Writer {
        source: &file.submitted,
        edits,
        switches,
        prefix: if is_java { "XoincPairs." } else { "xoinc_" },
        out: Switched { text: String::new(), copies: Vec::new() },
        line: 1,
    };
    let header = if is_java { "" } else { C_HEADER };
    writer.line += header.matches('\n').count();
    writer.write_span(0..file.submitted.len(), &mut 0, true);
    let grammar = if is_java { Grammar::Java } else { Grammar::C };
    let text = with_counted_loops(&writer.out.text, grammar, writer.prefix);
    Switched { text: header.to_owned() + &text, ..writer.out }
}

/// An edit anywhere can make a loop endless, so each turn counts as a step. No line moves.
fn with_counted_loops(text: &str, grammar: Grammar, prefix: &str) -> String {
    let parsed = grammar.parse(text);
    let is_loop = |piece: &Piece| {
        ["for_statement", "while_statement", "do_statement"].contains(&piece.kind())
    };
    let loops = parsed.root().descendants().into_iter().filter(is_loop);
    let mut insertions = Vec::new();
    for body in loops.filter_map(|piece| piece.field("body")) {
        let Range { start, end } = body.span();
        if body.form() == Form::Block {
            insertions.push((start + 1, format!("{prefix}step();")));
        } else {
            insertions.extend([(start, format!("{{{prefix}step();")), (end, "}".to_owned())]);
        }
    }
    insertions.sort_by_key(|(place, _)| *place);
    let (mut counted, mut done) = (String::new(), 0);
    for (place, inserted) in insertions {
        counted.extend([&text[done..place], &inserted]);
        done = place;
    }
    counted + &text[done..]
}

impl Writer<'_> {
    fn push(&mut self, text: &str) {
        self.line += text.matches('\n').count();
        self.out.text += text;
    }

    /// Writes a span of the source with its switches switched. `next` is the first unwritten switch.
    fn write_span(&mut self, span: Range<usize>, next: &mut usize, is_whole: bool) {
        let mut done = span.start;
        // An empty switch at the end of a statement comes after it, and is no part of it.
        let is_inside = |switch: &Switch| switch.span.start < span.end || is_whole;
        while let Some((switch, _)) =
            self.switches.get(*next).filter(|(switch, _)| is_inside(switch))
        {
            let switch = switch.span.clone();
            self.push(&self.source[done..switch.start]);
            self.write_switch(next);
            done = switch.end;
        }
        self.push(&self.source[done..span.end]);
    }

    fn write_switch(&mut self, next: &mut usize) {
        let (place, prefix) = (*next, self.prefix);
        let (switch, numbers) = self.switches[place].clone();
        *next += 1;
        let [open, close, end] =
            if switch.is_expression { ["(", ")", ")"] } else { ["{ ", " }", " }"] };
        let branch = |condition: Option<String>| match (switch.is_expression, condition) {
            (true, Some(condition)) => format!("{condition} ? {}{open}", switch.cast),
            (true, None) => format!("{}{open}", switch.cast),
            (false, Some(condition)) => format!("if ({condition}) {open}"),
            (false, None) => open.to_owned(),
        };
        let otherwise = if switch.is_expression { "\n: " } else { "\nelse " };
        let is_chosen = |copy: usize| format!("{prefix}at({place}) == {copy}");

        self.push(&format!("{open}{}", branch(Some(is_chosen(0)))));
        self.write_span(switch.span.clone(), next, false);
        self.push(close);
        for (copy, &number) in (1..).zip(&numbers) {
            let is_last = Some(&number) == numbers.last();
            self.push(otherwise);
            let first_line = self.line;
            self.push(&branch((!is_last).then(|| is_chosen(copy))));
            self.push(&self.copy_for(number, switch));
            self.push(close);
            let (choice, lines) = (format!("{place} {copy}"), first_line..self.line + 1);
            self.out.copies.push(SwitchedEdit { number, choice, lines });
        }
        self.push(&format!("\n{end}"));
    }

    /// The switch with one edit made.
    fn copy_for(&self, number: usize, switch: &Switch) -> String {
        let Edit { span, text, .. } = &self.edits[number];
        [&self.source[switch.span.start..span.start], text, &self.source[span.end..switch.span.end]]
            .concat()
    }
}
