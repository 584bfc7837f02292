//! Every engine under every rule that it supports.

use xoinc::{Engine, Error, Game, Position, Rules, Solver};

use crate::oracle::{Minimax, Variant, variants};
use crate::{ENGINES, random_coins};

fn solvers(rules: Rules) -> impl Iterator<Item = Solver> {
    let supported = ENGINES.into_iter().filter(move |engine| engine.supports(rules));
    supported.map(|engine| Solver::new().engine(engine))
}

fn assert_agrees(coins: &[i64], variant: &Variant) {
    let mut oracle = Minimax::new(coins, variant);
    let expected = (oracle.total(0, variant.first), oracle.opening_totals(), oracle.line());
    let game = Game::new(coins.to_vec(), variant.rules).unwrap();
    for solver in solvers(variant.rules) {
        let (score, line) = (solver.solve(&game).unwrap(), solver.line(&game).unwrap());
        let totals = solver.moves(&game).unwrap().iter().map(|choice| choice.total).collect();
        assert_eq!(
            (score.mover, totals, line.takes),
            expected,
            "{} {solver:?} {coins:?}",
            variant.name
        );
        assert_eq!(line.score, score);
        assert_eq!(score.mover + score.opponent, coins.iter().sum::<i64>());
    }
}

#[test]
fn all_short_games_over_a_small_alphabet() {
    let alphabet = [-2, 0, 3];
    for variant in variants() {
        for count in 0..=if variant.rules == Rules::XOINC { 8 } else { 6 } {
            for code in 0..3_usize.pow(count) {
                let coin = |place| alphabet[code / 3_usize.pow(place) % 3];
                assert_agrees(&(0..count).map(coin).collect::<Vec<_>>(), &variant);
            }
        }
    }
}

#[test]
fn seeded_random_games() {
    let ranges = [(1, 100_000), (0, 1), (-3, 3), (-50, -1), (-1 << 54, 1 << 54)];
    for variant in variants() {
        for count in 7..70 {
            let (low, high) = ranges[count % ranges.len()];
            assert_agrees(&random_coins(count, count, low, high), &variant);
        }
    }
}

#[test]
fn every_cell_of_the_table_alone_and_together() {
    let coins = random_coins(1, 21, -5, 20);
    let cells = (0..=21).flat_map(|left| (1..=23).map(move |limit| Position { left, limit }));
    let cells: Vec<_> = cells.collect();
    for variant in variants() {
        let mut oracle = Minimax::new(&coins, &variant);
        let expected: Vec<_> =
            cells.iter().map(|at| oracle.total(21 - at.left, at.limit)).collect();
        let game = Game::new(coins.clone(), variant.rules).unwrap();
        for solver in solvers(variant.rules) {
            let alone = cells.iter().map(|&cell| solver.totals(&game, &[cell]).unwrap()[0]);
            assert_eq!(alone.collect::<Vec<_>>(), expected, "{} {solver:?}", variant.name);
            assert_eq!(solver.totals(&game, &cells).unwrap(), expected, "{}", variant.name);
        }
    }
}

#[test]
fn a_game_in_progress_is_solved_from_where_it_stands() {
    for (seed, variant) in variants().iter().enumerate() {
        let coins = random_coins(seed, 40, -9, 30);
        let mut oracle = Minimax::new(&coins, variant);
        let mut game = Game::new(coins.clone(), variant.rules).unwrap();
        let (mut gone, mut limit) = (0, variant.first);
        while gone < coins.len() {
            let take = limit.min(coins.len() - gone).min(3);
            game.play(take).unwrap();
            (gone, limit) = (gone + take, (variant.next)(limit, take));
            for solver in solvers(variant.rules) {
                assert_eq!(solver.line(&game).unwrap().score.mover, oracle.total(gone, limit));
            }
        }
    }
}

#[test]
fn which_engine_supports_which_rules() {
    use Engine::{Auto, Cubic, Pruned, Quadratic, Sweep};
    let next = |factor, offset| Rules::XOINC.with_next_limit(factor, offset).unwrap();
    let pinned: [(Rules, &[Engine]); 7] = [
        (Rules::XOINC, &[Auto, Cubic, Quadratic, Sweep, Pruned]),
        (next(1, 0), &[Auto, Cubic, Quadratic, Sweep, Pruned]),
        (next(3, 0), &[Auto, Cubic, Quadratic, Sweep, Pruned]),
        (next(2, -1), &[Auto, Cubic, Quadratic, Sweep, Pruned]),
        (Rules::STONE_GAME_3, &[Auto, Cubic, Quadratic]),
        (Rules::COINS_IN_A_LINE_2, &[Auto, Cubic, Quadratic]),
        (Rules::STONE_GAME_2, &[Auto, Cubic]),
    ];
    for (rules, supported) in pinned {
        for engine in ENGINES {
            let result = Solver::new().engine(engine).solve(&Game::new(vec![1], rules).unwrap());
            assert_eq!(engine.supports(rules), supported.contains(&engine));
            assert_eq!(result == Err(Error::UnsupportedRules), !supported.contains(&engine));
        }
    }
}
