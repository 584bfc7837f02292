/* Runs many (edit, stack) pairs of a C or C++ program, each in a copy of this process that is made
   before the program has started. `host/run/pairs.rs` describes what it reads and writes.

   It is linked into every build, and does nothing unless XOINC_PAIRS is set. It keeps to <stdio.h>
   where it can, because learners give names such as `read` to their own functions. */
#ifndef _XOPEN_SOURCE
#define _XOPEN_SOURCE 700
#endif

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#ifdef _WIN32
#include <process.h>
#else
#include <sys/resource.h>
#include <sys/wait.h>
#endif

/* `switches.h` ends a run with this code when its steps are used up. */
enum { OUT_OF_STEPS = 117, BYTES_KEPT = 512, IS_THE_COPY = -1 };

static const char *const answer_files[] = {"answer.txt", "xoinc.out", "printed.txt"};

/* Returns the exit code of a copy of this process, and IS_THE_COPY in that copy. */
static int run_a_copy(void) {
#ifdef _WIN32
  return _spawnl(_P_WAIT, _pgmptr, "program", (char *)NULL) & 0xffff;
#else
  int status = 1;
  pid_t copy = fork();
  if (copy == 0) {
    return IS_THE_COPY;
  }
  waitpid(copy, &status, 0);
  return WIFEXITED(status) ? WEXITSTATUS(status) : 1;
#endif
}

/* The CPU time of all the copies so far. Windows does not keep it. */
static long long microseconds(void) {
#ifdef _WIN32
  return 0;
#else
  struct rusage used;
  getrusage(RUSAGE_CHILDREN, &used);
  return (used.ru_utime.tv_sec + used.ru_stime.tv_sec) * 1000000LL + used.ru_utime.tv_usec +
         used.ru_stime.tv_usec;
#endif
}

/* Reads the pair at `*place`, and moves on. The edit goes to the environment and the stack to its
   file. No file stays open, since a copy that ends would move the place in it. */
static int lay_out(const char *path, long *place) {
  long long steps = 0;
  long edit_bytes = 0, stack_bytes = 0;
  FILE *stack = NULL, *pairs = fopen(path, "rb");
  if (pairs == NULL) {
    return 0;
  }
  fseek(pairs, *place, SEEK_SET);
  if (fscanf(pairs, "%lld %ld %ld", &steps, &edit_bytes, &stack_bytes) == 3 && edit_bytes < 200) {
    static char choice[256];
    int start = snprintf(choice, sizeof choice, "XOINC_EDIT=%lld ", steps);
    fgetc(pairs);
    choice[start + (int)fread(choice + start, 1, (size_t)edit_bytes, pairs)] = '\0';
    putenv(choice);
    remove("xoinc.in");
    stack = fopen("xoinc.in", "wb");
  }
  while (stack != NULL && stack_bytes-- > 0) {
    fputc(fgetc(pairs), stack);
  }
  *place = ftell(pairs);
  fclose(pairs);
  return stack != NULL && fclose(stack) == 0;
}

/* Writes the end of the first answer file that is not empty on one line, and removes them all. */
static void collect(void) {
  int file, mark, has_answer = 0;
  for (file = 0; file < 3; file++) {
    FILE *answer = fopen(answer_files[file], "rb");
    if (answer == NULL) {
      continue;
    }
    if (!has_answer) {
      fputs(fseek(answer, -BYTES_KEPT, SEEK_END) == 0 ? "... " : "", stderr);
      for (; (mark = fgetc(answer)) != EOF; has_answer = 1) {
        fputc(mark == '\n' ? ' ' : mark, stderr);
      }
    }
    fclose(answer);
    remove(answer_files[file]);
  }
}

static void become_the_program(void) {
  if (!freopen("xoinc.in", "r", stdin) || !freopen("printed.txt", "w", stdout) ||
      !freopen("errors.txt", "w", stderr)) {
    abort();
  }
}

__attribute__((constructor(101))) static void xoinc_serve(void) {
  static char replies[4096];
  const char *path = getenv("XOINC_PAIRS");
  if (path == NULL) {
    return;
  }
  /* On Windows a copy starts from the beginning. */
  if (getenv("XOINC_EDIT") != NULL) {
    become_the_program();
    return;
  }
  setvbuf(stderr, replies, _IOFBF, sizeof replies);
  while (fgetc(stdin) != EOF) {
    long place = 0;
    fputs("xoinc-ready\n", stderr);
    while (fflush(stderr) == 0 && lay_out(path, &place)) {
      long long before = microseconds();
      int code = run_a_copy();
      if (code == IS_THE_COPY) {
        become_the_program();
        return;
      }
      fprintf(stderr, "xoinc-ran %s %lld ",
              code == 0 ? "finished" : (code == OUT_OF_STEPS ? "stopped" : "crashed"),
              microseconds() - before);
      collect();
      fputs("\n", stderr);
    }
  }
  _Exit(0);
}
