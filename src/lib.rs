//! Solves the coin game Xoinc and its relatives exactly.
//!
//! Two players take coins from the top of a stack: first 1 or 2, then from 1 to
//! twice the opponent's last take. Each maximises their own total.
//!
//! ```
//! use xoinc::{Game, Rules, Solver};
//!
//! let game = Game::new(vec![1, 3, 1, 7, 2], Rules::XOINC)?;
//! assert_eq!(xoinc::solve(&game)?.mover, 9);
//! assert_eq!(Solver::new().line(&game)?.takes, [1, 1, 2, 1]);
//! # Ok::<(), xoinc::Error>(())
//! ```
//!
//! A [`Game`] is a stack under some [`Rules`], at any point of play. A [`Solver`]
//! gives its score, its best line and the value of each take. A value always
//! belongs to the *mover*, the player whose turn it is.
//!
//! The library does no I/O, reads no clock and starts no thread. Depend on it with
//! `default-features = false` to leave out the command and its dependencies.

// Each front uses only a part of the shared modules.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

#[cfg(feature = "cli")]
mod cli;
mod error;
#[cfg(any(feature = "examine", feature = "web"))]
mod failure;
#[cfg(feature = "cli")]
mod files;
mod game;
#[cfg(feature = "examine")]
mod judge;
#[cfg(any(feature = "cli", feature = "web"))]
mod lesson;
#[cfg(any(feature = "examine", feature = "web"))]
mod mistakes;
mod solver;
#[cfg(any(feature = "examine", feature = "web"))]
mod stacks;
#[cfg(feature = "cli")]
mod system;
#[cfg(any(feature = "cli", feature = "web"))]
mod web;
#[cfg(any(feature = "examine", feature = "web"))]
mod words;

pub use error::Error;
pub use game::{Game, Position, Rules};
pub use solver::{Engine, Line, Move, Score, Solver, solve};

// The binary's way in. It is no part of the library's promise.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as run_command;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;
