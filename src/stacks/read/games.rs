//! HackerRank's layout: the number of games, and then a count and the coins for each.

/// Takes the counts out of `numbers` and returns them, or says why they do not add up.
///
/// A game has a coin at least, so such a file can never be mistaken for one plain stack.
pub fn split(games: usize, numbers: &mut Vec<i64>) -> Result<Vec<usize>, String> {
    let (mut counts, mut next) = (Vec::new(), 0);
    for game in 1..=games {
        let Some(&count) = numbers.get(next) else {
            return Err(format!("the file says {games} games, but it ends before game {game}"));
        };
        let rest = numbers.len() - next - 1;
        match usize::try_from(count) {
            Ok(count @ 1..) if count <= rest => counts.push(count),
            _ => {
                return Err(format!(
                    "the count of game {game} says {count} coins, but {rest} numbers follow"
                ));
            }
        }
        next += 1 + count as usize;
    }
    if next < numbers.len() {
        return Err(format!("the file says {games} games, but more numbers follow the last one"));
    }
    let mut is_coin = counts.iter().flat_map(|&count| (0..=count).map(|index| index > 0));
    numbers.retain(|_| is_coin.next() == Some(true));
    Ok(counts)
}
