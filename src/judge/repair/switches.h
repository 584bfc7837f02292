/* Chooses a copy at each switch of a C or C++ program. XOINC_EDIT holds the most steps that the run
   may take, or 0, and then the number of a switch and of its copy for each edit. */
#include <stdlib.h>

static long long xoinc_steps_left;
static short xoinc_chosen[1 << 12];

static void xoinc_start(void) {
  char *rest = getenv("XOINC_EDIT");
  xoinc_steps_left = rest ? strtoll(rest, &rest, 10) : 0;
  xoinc_steps_left = xoinc_steps_left > 0 ? xoinc_steps_left : 1LL << 62;
  while (rest && rest[0] && rest[1]) {
    long place = strtol(rest, &rest, 10);
    xoinc_chosen[place] = (short)strtol(rest, &rest, 10);
  }
}

/* Stops a run that does not end, with the code that `pairs.c` knows. */
static int xoinc_step(void) {
  if (xoinc_steps_left == 0) {
    xoinc_start();
  } else if (--xoinc_steps_left == 0) {
    _Exit(117);
  }
  return 1;
}

/* Which copy to run at a switch. The program's own text is copy 0. */
static int xoinc_at(int place) {
  xoinc_step();
  return xoinc_chosen[place];
}
