//! Plain minimax on the margin, from the top of the stack, with the rules stated afresh.

use std::collections::HashMap;

use xoinc::Rules;

pub struct Variant {
    pub name: &'static str,
    pub rules: Rules,
    pub first: usize,
    /// The next limit, from the present limit and the take.
    pub next: fn(usize, usize) -> usize,
}

pub fn variants() -> Vec<Variant> {
    let linear = |first, factor, offset| {
        Rules::XOINC.with_first_limit(first).unwrap().with_next_limit(factor, offset).unwrap()
    };
    let ratchet = |first| Rules::STONE_GAME_2.with_first_limit(first).unwrap();
    let variant = |name, rules, first, next| Variant { name, rules, first, next };
    vec![
        variant("xoinc", Rules::XOINC, 2, |_, k| 2 * k),
        variant("stone game 2", Rules::STONE_GAME_2, 2, |limit, k| limit.max(2 * k)),
        variant("stone game 2 from 1", ratchet(1), 1, |limit, k| limit.max(2 * k)),
        variant("stone game 2 from 7", ratchet(7), 7, |limit, k| limit.max(2 * k)),
        variant("stone game 3", Rules::STONE_GAME_3, 3, |_, _| 3),
        variant("coins in a line 2", Rules::COINS_IN_A_LINE_2, 2, |_, _| 2),
        variant("1 from 4", linear(4, 0, 1), 4, |_, _| 1),
        variant("9 from 1", linear(1, 0, 9), 1, |_, _| 9),
        variant("huge constant", linear(2, 0, isize::MAX), 2, |_, _| 1000),
        variant("k from 6", linear(6, 1, 0), 6, |_, k| k),
        variant("2k from all", linear(usize::MAX, 2, 0), 1000, |_, k| 2 * k),
        variant("3k", linear(2, 3, 0), 2, |_, k| 3 * k),
        variant("5k from 1", linear(1, 5, 0), 1, |_, k| 5 * k),
        variant("huge factor", linear(2, usize::MAX, 0), 2, |_, _| 1000),
        variant("k+1", linear(2, 1, 1), 2, |_, k| k + 1),
        variant("2k-1", linear(3, 2, -1), 3, |_, k| 2 * k - 1),
        variant("1000k-999", linear(2, 1000, -999), 2, |_, k| 1000 * k - 999),
    ]
}

pub struct Minimax<'a> {
    coins: &'a [i64],
    variant: &'a Variant,
    known: HashMap<(usize, usize), i64>,
}

impl<'a> Minimax<'a> {
    pub fn new(coins: &'a [i64], variant: &'a Variant) -> Self {
        Self { coins, variant, known: HashMap::new() }
    }

    /// The mover's lead after each legal take.
    fn margins(&mut self, gone: usize, limit: usize) -> Vec<i64> {
        let takes = 1..=limit.min(self.coins.len() - gone);
        let margin = |take| {
            let gain: i64 = self.coins[gone..gone + take].iter().sum();
            gain - self.margin(gone + take, (self.variant.next)(limit, take).min(self.coins.len()))
        };
        takes.map(margin).collect()
    }

    fn margin(&mut self, gone: usize, limit: usize) -> i64 {
        if let Some(&margin) = self.known.get(&(gone, limit)) {
            return margin;
        }
        let margin = self.margins(gone, limit).into_iter().max().unwrap_or(0);
        self.known.insert((gone, limit), margin);
        margin
    }

    pub fn total(&mut self, gone: usize, limit: usize) -> i64 {
        (self.coins[gone..].iter().sum::<i64>() + self.margin(gone, limit)) / 2
    }

    /// The first player's total after each legal take.
    pub fn opening_totals(&mut self) -> Vec<i64> {
        let sum: i64 = self.coins.iter().sum();
        self.margins(0, self.variant.first).iter().map(|margin| (sum + margin) / 2).collect()
    }

    /// The smallest best take at every turn.
    pub fn line(&mut self) -> Vec<usize> {
        let (mut gone, mut limit, mut takes) = (0, self.variant.first, Vec::new());
        while gone < self.coins.len() {
            let best = self.margin(gone, limit);
            let take = 1 + self.margins(gone, limit).iter().position(|&m| m == best).unwrap();
            takes.push(take);
            (gone, limit) = (gone + take, (self.variant.next)(limit, take));
        }
        takes
    }
}
