/* Switches one edit of a C or C++ program on. XOINC_EDIT holds its number, its site, and the most
   steps that a run may take. With no edit, the sites and the steps are logged instead. */
#include <stdio.h>
#include <stdlib.h>

static int xoinc_edit = -1;
static int xoinc_site = -1;
static long long xoinc_steps;
static long long xoinc_most_steps;
static char xoinc_reached[1 << 12];

/* Stops a run that does not end. */
static int xoinc_step(void) {
  if (xoinc_steps++ == 0) {
    const char *choice = getenv("XOINC_EDIT");
    if (!choice || sscanf(choice, "%d %d %lld", &xoinc_edit, &xoinc_site, &xoinc_most_steps) != 3) {
      abort();
    }
  }
  if (xoinc_steps > xoinc_most_steps) {
    exit(1);
  }
  if (xoinc_edit < 0 && (xoinc_steps & (xoinc_steps - 1)) == 0) {
    fprintf(stderr, "\nsteps %lld\n", xoinc_steps);
  }
  return 1;
}

/* Whether the edit that is switched on is at this site. */
static int xoinc_at(int site) {
  xoinc_step();
  if (xoinc_edit < 0 && !xoinc_reached[site]) {
    xoinc_reached[site] = 1;
    fprintf(stderr, "\nreached %d\n", site);
  }
  return site == xoinc_site;
}
