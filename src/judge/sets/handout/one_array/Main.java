// Let f(left, limit) be what the player to move collects when `left` coins remain and up to
// `limit` may be taken. Every coin goes to someone, so a take of k is worth
//
//     sum[left] - f(left - k, FACTOR * k).
//
// That cell and the cell (left, k) have the same "step", (FACTOR - 1) * left + k. So if we fill
// the cells in order of step, each is read just as it is made, and one number for each row is
// enough. The time is O(N^2), and the memory is O(N).

import java.util.Arrays;
import java.util.Scanner;

public final class Main {
  static final long FIRST_LIMIT = 2;
  static final long FACTOR = 2; // After a take of k, the limit is FACTOR * k.

  private Main() {}

  public static void main(String[] args) {
    Scanner in = new Scanner(System.in);
    int n = in.nextInt();
    long[] sum = new long[n + 1]; // Of the bottom 0, 1, 2, ... coins.
    for (int left = n; left >= 1; left--) {
      sum[left] = in.nextLong();
    }
    Arrays.parallelPrefix(sum, Long::sum);

    long[] best = new long[n + 1];
    Arrays.fill(best, 1, n + 1, Long.MIN_VALUE);
    for (long step = FACTOR; step <= (FACTOR - 1) * n + FIRST_LIMIT; step++) {
      // These are the rows in which the step's take is from 1 to `left`.
      int first = (int) ((step + FACTOR - 1) / FACTOR);
      int last = (int) Math.min(n, (step - 1) / (FACTOR - 1));
      for (int left = first; left <= last; left++) {
        int take = (int) (step - (FACTOR - 1) * left);
        best[left] = Math.max(best[left], sum[left] - best[left - take]);
      }
    }
    System.out.println(best[n]);
  }
}
