//! Known results, which check sizes that no minimax reaches.

use xoinc::{Engine, Game, Position, Rules, Solver};

use crate::random_coins;

/// The smallest term of `number` as a sum of Fibonacci numbers, no two adjacent.
fn smallest_zeckendorf_term(mut number: usize) -> usize {
    loop {
        let (mut term, mut next) = (1, 2);
        while next <= number {
            (term, next) = (next, term + next);
        }
        if term == number {
            return term;
        }
        number -= term;
    }
}

/// Only the last coin counts, so this is nim: whoever takes it wins.
fn assert_nim(rules: Rules, engine: Engine, coins: usize, least_winning_limit: fn(usize) -> usize) {
    let mut stack = vec![0; coins];
    stack[coins - 1] = 1;
    let game = Game::new(stack, rules).unwrap();
    let (mut positions, mut expected) = (Vec::new(), Vec::new());
    for left in (1..300).chain(coins - 300..=coins) {
        let limit = least_winning_limit(left);
        positions.push(Position { left, limit });
        expected.push(1);
        if limit > 1 {
            positions.push(Position { left, limit: limit - 1 });
            expected.push(0);
        }
    }
    assert_eq!(Solver::new().engine(engine).totals(&game, &positions).unwrap(), expected);
}

#[test]
fn fibonacci_nim() {
    assert_nim(Rules::XOINC, Engine::Quadratic, 1_000, smallest_zeckendorf_term);
    assert_nim(Rules::XOINC, Engine::Sweep, 11_000, smallest_zeckendorf_term);
    assert_nim(Rules::XOINC, Engine::Pruned, 832_040, smallest_zeckendorf_term);
}

#[test]
fn nim_whose_limit_is_the_last_take() {
    let rules = Rules::XOINC.with_next_limit(1, 0).unwrap();
    assert_nim(rules, Engine::Pruned, 1 << 16, |left| 1 << left.trailing_zeros());
}

#[test]
fn a_constant_limit_loses_on_multiples_of_one_more() {
    let rules = Rules::XOINC.with_first_limit(99_999).unwrap().with_next_limit(0, 99_999).unwrap();
    for (coins, first) in [(499_999, 1), (500_000, 0), (500_001, 1)] {
        let stack = (1..=coins).map(|place| i64::from(place == coins)).collect();
        assert_eq!(xoinc::solve(&Game::new(stack, rules).unwrap()).unwrap().mover, first);
    }
}

#[test]
fn long_lines_are_the_same_in_every_engine() {
    for (factor, low, high) in [(2, 1, 100_000), (2, 5, 5), (2, -1, 1), (3, -9, 99), (40, 0, 1)] {
        let rules = Rules::XOINC.with_next_limit(factor, 0).unwrap();
        let game = Game::new(random_coins(factor, 3_000, low, high), rules).unwrap();
        let line = |engine| Solver::new().engine(engine).line(&game).unwrap();
        assert_eq!(line(Engine::Sweep), line(Engine::Quadratic));
        assert_eq!(line(Engine::Pruned), line(Engine::Quadratic));
    }
}
