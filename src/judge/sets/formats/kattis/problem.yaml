name: A Coin Game
source: After USACO November 2009 Silver, "A Coin Game"
license: unknown
