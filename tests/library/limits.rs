//! Refusals, progress and cancelling.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use xoinc::{Engine, Error, Game, Position, Rules, Solver};

use crate::oracle::variants;
use crate::{ENGINES, random_coins};

#[test]
fn magnitudes_may_add_up_to_the_largest_integer_and_no_further() {
    for coins in [vec![i64::MIN], vec![i64::MAX, 1], vec![i64::MAX, -1]] {
        assert_eq!(Game::new(coins, Rules::XOINC).unwrap_err(), Error::Overflow);
    }
    for (coin, first) in [(i64::MAX, i64::MAX), (-i64::MAX, 0)] {
        for engine in ENGINES {
            let game = Game::new(vec![0, coin], Rules::XOINC).unwrap();
            assert_eq!(Solver::new().engine(engine).solve(&game).unwrap().mover, first);
        }
    }
}

#[test]
fn impossible_games_and_questions_are_refused() {
    let too_many = Game::new(vec![0; Game::MAX_COINS + 1], Rules::XOINC);
    assert!(matches!(too_many, Err(Error::TooManyCoins { .. })));
    assert_eq!(Rules::XOINC.with_first_limit(0), Err(Error::NoMove));
    for (factor, offset) in [(0, 0), (1, -1), (2, -5), (0, isize::MIN)] {
        assert_eq!(Rules::XOINC.with_next_limit(factor, offset), Err(Error::NoMove));
    }

    let mut game = Game::new(vec![1; 6_000], Rules::XOINC).unwrap();
    assert!(matches!(game.play(0), Err(Error::IllegalTake { limit: 2, .. })));
    assert!(matches!(game.play(3), Err(Error::IllegalTake { limit: 2, .. })));
    let total = |left, limit| Solver::new().totals(&game, &[Position { left, limit }]);
    assert!(matches!(total(6_001, 1), Err(Error::NoSuchPosition { .. })));
    assert_eq!(total(5, 0), Err(Error::NoMove));
    assert!(matches!(Solver::new().engine(Engine::Cubic).solve(&game), Err(Error::TooSlow { .. })));
}

#[test]
fn a_memory_refusal_names_the_largest_stack_that_fits() {
    let solver = Solver::new().memory_limit(100_000);
    for variant in variants() {
        let solve = |count| solver.solve(&Game::new(vec![1; count], variant.rules).unwrap());
        let Err(Error::MemoryLimit { max_coins, .. }) = solve(50_000) else {
            panic!("{} was not refused", variant.name);
        };
        assert!(solve(max_coins).is_ok(), "{}", variant.name);
        assert!(solve(max_coins + 1).is_err(), "{}", variant.name);
    }
}

#[test]
fn the_line_is_the_same_in_the_least_memory() {
    let game = Game::new(random_coins(1, 20_000, 1, 100_000), Rules::XOINC).unwrap();
    let Err(Error::MemoryLimit { needed, .. }) = Solver::new().memory_limit(0).line(&game) else {
        panic!("no memory was enough");
    };
    let line = Solver::new().memory_limit(needed).line(&game).unwrap();
    assert_eq!(line, Solver::new().line(&game).unwrap());
}

#[test]
fn a_steep_stack_is_no_more_work_in_the_least_memory() {
    let coins = (0..40_000).rev().map(|height| (f64::from(height) / 2_000.0).exp() as i64);
    let game = Game::new(coins.collect(), Rules::XOINC.with_next_limit(3, 0).unwrap()).unwrap();
    // Progress is reported by the cells that are worked on, so this needs no clock.
    let score_and_reports = |solver: Solver| {
        let reports = Arc::new(AtomicUsize::new(0));
        let counter = Arc::clone(&reports);
        let count = move |_| {
            counter.fetch_add(1, Ordering::Relaxed);
            ControlFlow::Continue(())
        };
        (solver.progress(count).solve(&game).unwrap(), reports.load(Ordering::Relaxed))
    };
    let Err(Error::MemoryLimit { needed, .. }) = Solver::new().memory_limit(0).solve(&game) else {
        panic!("no memory was enough");
    };
    let in_the_least = score_and_reports(Solver::new().memory_limit(needed));
    assert_eq!(in_the_least, score_and_reports(Solver::new()));
}

#[test]
fn progress_rises_and_can_cancel_every_method() {
    let work = [
        (Engine::Cubic, Rules::XOINC, 500),
        (Engine::Quadratic, Rules::XOINC, 4_000),
        (Engine::Sweep, Rules::XOINC, 20_000),
        (Engine::Pruned, Rules::XOINC, 30_000),
        (Engine::Auto, Rules::STONE_GAME_2, 3_000),
        (Engine::Auto, Rules::STONE_GAME_3, 4_000_000),
    ];
    for (engine, rules, count) in work {
        let game = Game::new(random_coins(count, count, 1, 100), rules).unwrap();
        let reports = Arc::new(Mutex::new(Vec::new()));
        let log = Arc::clone(&reports);
        let follow = move |done| {
            log.lock().unwrap().push(done);
            ControlFlow::Continue(())
        };
        Solver::new().engine(engine).progress(follow).line(&game).unwrap();
        let reports = reports.lock().unwrap();
        assert!(reports.len() > 2 && reports.is_sorted(), "{engine:?} {reports:?}");
        assert!(reports[0] >= 0.0 && (0.5..=1.0).contains(&reports[reports.len() - 1]));

        let cancelled = Solver::new().engine(engine).progress(|_| ControlFlow::Break(()));
        assert_eq!(cancelled.solve(&game), Err(Error::Cancelled));
    }
}
