// best[left][limit] is what the player to move collects when `left` coins remain and up to `limit`
// may be taken. Every coin goes to someone, so a take is worth the sum of the coins that remain,
// less what the opponent collects from there on.

import java.util.Arrays;
import java.util.Scanner;

public final class Main {
  static final int FIRST_LIMIT = 2;
  static final long FACTOR = 2; // After a take of k, the limit is FACTOR * k + OFFSET.
  static final long OFFSET = 0;
  static final int WIDEST_LIMIT = 2000;
  static final boolean LIMIT_NEVER_FALLS = false;
  static final boolean HAS_SEVERAL_GAMES = false;

  private Main() {}

  static long solve(long[] coins) {
    int n = coins.length;
    long[][] best = new long[n + 1][1];
    long sum = 0;
    for (int left = 1; left <= n; left++) {
      sum += coins[n - left];
      best[left] = new long[Math.min(left, WIDEST_LIMIT) + 1];
      Arrays.fill(best[left], Long.MIN_VALUE);
      for (int limit = 1; limit < best[left].length; limit++) {
        // The cell before has tried the smaller takes, unless the limit changes their worth.
        if (!LIMIT_NEVER_FALLS) {
          best[left][limit] = best[left][limit - 1];
        }
        for (int take = LIMIT_NEVER_FALLS ? 1 : limit; take <= limit; take++) {
          long next = Math.max(FACTOR * take + OFFSET, LIMIT_NEVER_FALLS ? limit : 0);
          long reply = best[left - take][(int) Math.min(next, left - take)];
          best[left][limit] = Math.max(best[left][limit], sum - reply);
        }
      }
    }
    return best[n][Math.min(FIRST_LIMIT, n)];
  }

  public static void main(String[] args) {
    Scanner in = new Scanner(System.in);
    int games = HAS_SEVERAL_GAMES ? in.nextInt() : 1;
    for (int game = 0; game < games; game++) {
      long[] coins = new long[in.nextInt()];
      Arrays.setAll(coins, place -> in.nextLong());
      System.out.println(solve(coins));
    }
  }
}
