/* What LeetCode supplies to a C file: the usual headers, and a caller for its function. */
#pragma once

#include <assert.h>
#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Returns the next stack of the input, or NULL. It has no spare room that could hide a bad index.
 */
static inline int *xoinc_read(int *count) {
  int *coins = scanf("%d", count) == 1 ? malloc((size_t)*count * sizeof(int)) : NULL;
  for (int index = 0; coins != NULL && index < *count; index++) {
    if (scanf("%d", &coins[index]) != 1) {
      abort();
    }
  }
  return coins;
}

static inline void xoinc_skip_count_of_games(void) {
  int games = 0;
  if (getenv("XOINC_COUNTS_GAMES") != NULL && scanf("%d", &games) != 1) {
    abort();
  }
}

static inline void xoinc_word(FILE *output, const char *word) { fprintf(output, "%s\n", word); }
static inline void xoinc_truth(FILE *output, bool is) { xoinc_word(output, is ? "true" : "false"); }
static inline void xoinc_total(FILE *output, double total) { fprintf(output, "%.0f\n", total); }

/* The results go to a file, so that the solution may print what it likes. */
#define XOINC_DRIVE(function)                                                                        \
  FILE *output = fopen(getenv("OUTPUT_PATH"), "w");                                                  \
  xoinc_skip_count_of_games();                                                                       \
  for (int32_t count = 0, *coins; (coins = xoinc_read(&count)) != NULL; fflush(output)) {            \
    _Generic(function(coins, count), char *: xoinc_word, const char *: xoinc_word,                 \
             bool: xoinc_truth, default: xoinc_total)(output, function(coins, count)); \
  }                                                                                                  \
  return 0
