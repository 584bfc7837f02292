//! The page's stack: read or dealt, and drawn.

use maud::{Markup, html};

use super::state::{FirstNumber, State};
use super::{Reply, button, sentence, trouble};
use crate::Game;
use crate::failure::{Failure, Result};
use crate::game::RuleChoice;
use crate::game::presets::PRESETS;
use crate::stacks::read::{self, Count, Reading};
use crate::stacks::shapes::{SHAPES, Shape};
use crate::words::{count, grouped, listed};

/// What a browser can be trusted to hold. The command takes more.
const MOST_COINS: usize = 5_000_000;
/// `core.js` passes on just one byte more than this.
pub const MOST_BYTES: usize = 100 << 20;

/// A longer text is neither put in the box nor in a link. `state.js` has the same figure.
const MOST_EDITED_BYTES: usize = 20_000;

/// A stack of up to the first count is drawn whole. A larger one shows the second count.
const COINS_DRAWN: (usize, usize) = (24, 6);
const GAMES_OFFERED: usize = 20;

/// The page's own shape, whose coins are small enough to add up in one's head.
const SMALL: &str = "small";

/// The options of the page's two menus.
pub fn choices() -> Reply {
    let rules = html! { (problems()) option value="own" disabled hidden { "Your own limits" } };
    let shapes = html! {
        option value=(SMALL) { "Random, from 1 to 9" }
        @for shape in SHAPES { option value=(shape.name) { (shape.about) } }
    };
    Reply::default().with("rules", rules).with("shape", shapes)
}

pub fn problems() -> Markup {
    html! { @for preset in PRESETS { option value=(preset.name) { (preset.title) } } }
}

/// Why a stack is not shown, with the line at fault if there is one.
struct NoStack(Markup, Option<usize>);

impl From<Failure> for NoStack {
    fn from(failure: Failure) -> Self {
        Self(trouble(&failure), failure.place.map(|place| place.line))
    }
}

/// There is no game if the reply says why.
pub fn load(state: &State, bytes: &[u8]) -> Result<(Option<Game>, Reply)> {
    let choice = state.rules()?;
    let mut reply = Reply::default().with("aim", html! { (choice.rules().told()) });
    let stack = match state.shape.text() {
        "" => {
            reply.text = (bytes.len() <= MOST_EDITED_BYTES).then(|| read::decode(bytes).into());
            read(state, choice, bytes)
        }
        name => deal(state, name).map_err(NoStack::from).map(|coins| {
            let text = listed(&coins, MOST_EDITED_BYTES).replace(' ', ", ");
            reply.text = Some(format!("[{text}]")).filter(|text| text.len() <= MOST_EDITED_BYTES);
            (coins, html! {})
        }),
    };
    let game = stack.and_then(|(coins, remarks)| {
        let game = admit(coins.len()).and_then(|()| Ok(Game::new(coins, choice.rules())?));
        Ok((game?, remarks))
    });
    Ok(match game {
        Ok((game, remarks)) => {
            let drawn = html! { (top_coins(game.coins())) (remarks) };
            (Some(game), reply.with("stack", drawn))
        }
        Err(NoStack(refusal, line)) => {
            let reply = Reply { failed: true, lines: Vec::from_iter(line), ..reply };
            (None, reply.with("stack", refusal))
        }
    })
}

pub fn admit_text(bytes: &[u8]) -> Result<()> {
    match bytes.len() {
        ..=MOST_BYTES => Ok(()),
        _ => Err(too_large(format!("{} MB of text", MOST_BYTES >> 20))),
    }
}

fn admit(coins: usize) -> Result<()> {
    if coins <= MOST_COINS { Ok(()) } else { Err(too_large(count(MOST_COINS, "coin"))) }
}

fn too_large(most: String) -> Failure {
    Failure::new(format!("that is more than this page can hold, which is {most}"))
        .help("use less, or use the xoinc command")
}

fn deal(state: &State, name: &str) -> Result<Vec<i64>> {
    let size = usize::try_from(state.size.number::<u64>(12)?).unwrap_or(usize::MAX);
    admit(size)?;
    let shape = Shape::named(if name == SMALL { "uniform" } else { name });
    let shape = shape.ok_or_else(|| Failure::new("there is no such shape of stack"))?;
    let coins = shape.coins(size, state.seed.number(1)?)?;
    Ok(coins.map(|coin| if name == SMALL { 1 + coin % 9 } else { coin }).collect())
}

/// The coins and some remarks on how they were read, or else the trouble or a question.
fn read(state: &State, choice: RuleChoice, bytes: &[u8]) -> Result<(Vec<i64>, Markup), NoStack> {
    admit_text(bytes)?;
    let text = read::decode(bytes);
    if text.trim().is_empty() {
        return Err(NoStack(html! { p { "Type some coins, such as 1 3 1 7 2." } }, None));
    }
    let (reading, remark) = with_or_without_count(&text, Count::of(choice.preset), state.count)?;
    let notes = html! {
        @if !remark.0.is_empty() { p.aside { (remark) } }
        @if let Some(game) = reading.other_game.filter(|game| *game != choice.preset) {
            p.verdict.bad data-announce {
                "The title names " (game.title) ", but the rules here are those of "
                (choice.preset.title) "."
            }
            (button("Use its rules", &[("rules", game.name), ("first", ""), ("next", "")]))
        }
        @for note in &reading.notes { p.aside { (sentence(note)) } }
    };
    Ok(one_game(state, reading, notes)?)
}

/// A file, or a text of several lines, starts with its count. One typed line need not.
fn with_or_without_count(
    text: &str,
    count: Count,
    first: FirstNumber,
) -> Result<(Reading, Markup), NoStack> {
    let as_coins = button("Read every number as a coin", &[("count", "absent")]);
    let as_count = button("Read the first as the count", &[("count", "first")]);
    let uncounted = || {
        let on_one_line =
            |failure| read::stack(&text.replace(['\n', '\r'], " "), Count::Absent).or(Err(failure));
        read::stack(text, Count::Absent).or_else(on_one_line)
    };
    let without_count = |remark| Ok((uncounted()?, remark));
    if first == FirstNumber::Absent {
        return without_count(html! { "Every number is read as a coin. " (as_count) });
    }
    let is_typed_line = first != FirstNumber::First && !text.trim().contains(['\n', '\r']);
    if is_typed_line && first == FirstNumber::Ask && text.contains(',') {
        return without_count(html! {});
    }
    let reading = match read::stack(text, count) {
        Ok(reading) => reading,
        Err(_) if is_typed_line => return without_count(html! {}),
        Err(failure) => {
            let NoStack(refusal, line) = failure.into();
            return Err(NoStack(html! { (refusal) @if uncounted().is_ok() { (as_coins) } }, line));
        }
    };
    if !is_typed_line || !uncounted().is_ok_and(|all| all.coins != reading.coins) {
        return Ok((reading, html! {}));
    }
    if first == FirstNumber::Ask {
        let question = html! {
            p.question data-announce { "Is the first number a coin, or does it count the others?" }
            div.row { (as_coins) (as_count) }
        };
        return Err(NoStack(question, None));
    }
    Ok((reading, html! { "The first number is read as a count, since it fits. " (as_coins) }))
}

fn one_game(state: &State, reading: Reading, notes: Markup) -> Result<(Vec<i64>, Markup)> {
    let mut stacks = reading.into_stacks();
    let (games, chosen) = (stacks.len(), state.game.number(1_usize)?.min(stacks.len()).max(1));
    let offered = chosen.saturating_sub(GAMES_OFFERED / 2).max(1)..=games;
    let remarks = html! {
        (notes)
        @if games > 1 {
            p.aside { "The text holds " (count(games, "game")) ". This is game " (chosen) "." }
            div.row {
                @for game in offered.take(GAMES_OFFERED) {
                    (button(&format!("Game {game}"), &[("game", &game.to_string())]))
                }
            }
        }
    };
    let coins =
        stacks.get_mut(chosen - 1).ok_or_else(|| Failure::new("the text holds no games"))?;
    Ok((std::mem::take(coins), remarks))
}

fn top_coins(coins: &[i64]) -> Markup {
    let drawn = if coins.len() <= COINS_DRAWN.0 { coins.len() } else { COINS_DRAWN.1 };
    html! {
        ol.coins aria-label="The stack, top coin first" {
            @for coin in coins.iter().take(drawn) { li.coin { (coin) } }
            (more_coins(coins.len(), drawn))
        }
    }
}

/// The mark that ends a row which shows only the first coins.
pub fn more_coins(all: usize, drawn: usize) -> Markup {
    html! { @if all > drawn { li.more { "and " (grouped(all - drawn)) " more" } } }
}
