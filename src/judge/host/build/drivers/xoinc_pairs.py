"""Runs many (edit, stack) pairs of a learner's file in one process.

Its arguments are those of xoinc_driver.py, and `host/run/pairs.rs` describes what it reads and
writes. An edit is the whole text of the edited file.
"""

from __future__ import annotations

import _thread
import gc
import os
import signal
import sys
import threading
import time
from functools import lru_cache
from types import CodeType

from xoinc_driver import DEEPEST_RECURSION, allow_deep_recursion, compiled, execute, site_imports

# Python counts no steps, so CPU time stands in for them.
STEPS_IN_A_SECOND = 10_000_000

ANSWER_FILES = ("answer.txt", "xoinc.out", "printed.txt")
BYTES_KEPT = 512
NEVER = float("inf")
OWN_FOLDER = os.getcwd()

set_recursion_limit = sys.setrecursionlimit


class Runner:
    """Runs code on one input, with its streams in files, and interrupts it when it is late."""

    def __init__(self, path: str, function: str | None) -> None:
        self.path = path
        self.function = function
        self.deadline = NEVER
        self.has_crashed = False
        threading.excepthook = self.note_crash
        signal.signal(signal.SIGINT, self.stop_if_late)
        threading.Thread(target=self.keep_watch, daemon=True).start()

    def note_crash(self, failure: threading.ExceptHookArgs) -> None:
        """Hears of an exception in one of the program's own threads."""
        self.has_crashed |= failure.exc_type is not SystemExit

    def stop_if_late(self, *_: object) -> None:
        """An interrupt may arrive just after the run that it was meant for."""
        if time.process_time() > self.deadline:
            self.deadline = NEVER
            raise KeyboardInterrupt

    def keep_watch(self) -> None:
        """Runs beside the program."""
        while True:
            time.sleep(0.005)
            if time.process_time() > self.deadline:
                _thread.interrupt_main()

    def run(self, text: bytes, stack: bytes, steps: int) -> str:
        """Returns how the run ended."""
        lay_out(stack)
        # Endless recursion then ends at once on a small stack.
        set_recursion_limit(min(DEEPEST_RECURSION, 500 + 10 * len(stack)))
        self.has_crashed = False
        try:
            code = code_of(text, self.path)
            self.deadline = time.process_time() + steps / STEPS_IN_A_SECOND if steps else NEVER
            try:
                self.run_to_end(code)
            finally:
                self.deadline = NEVER
        except KeyboardInterrupt:
            if own_threads():
                os._exit(1)
            return "stopped"
        except Exception:
            return "crashed"
        return "crashed" if self.has_crashed else "finished"

    def run_to_end(self, code: CodeType) -> None:
        """Waits for its threads too, since some programs do all their work in one."""
        try:
            execute(code, self.path, self.function)
        except SystemExit as ending:
            self.has_crashed |= bool(ending.code)
        while threads := own_threads():
            threads[0].join(0.01)
        if not sys.stdout.closed:
            sys.stdout.flush()


@lru_cache(maxsize=1)
def code_of(text: bytes, path: str) -> CodeType:
    """Pairs with the same edit come one after another."""
    return compiled(text.decode(), path)


def own_threads() -> list[threading.Thread]:
    """The threads that the program has started, and that Python would wait for."""
    main = threading.main_thread()
    return [thread for thread in threading.enumerate() if thread is not main and not thread.daemon]


def redirect(descriptor: int, path: str, flags: int) -> None:
    """The program may have closed the descriptor, and then the new file gets it at once."""
    opened = os.open(path, flags)
    if opened != descriptor:
        os.dup2(opened, descriptor)
        os.close(opened)


def lay_out(stack: bytes) -> None:
    """Removes what the last run wrote, and offers the input both as a file and as a stream."""
    for name in (*ANSWER_FILES, "xoinc.in"):
        try:
            os.remove(name)
        except OSError:
            pass
    with open("xoinc.in", "wb") as file:
        file.write(stack)
    redirect(0, "xoinc.in", os.O_RDONLY)
    redirect(1, "printed.txt", os.O_WRONLY | os.O_CREAT)
    sys.stdin = open(0, closefd=False)
    sys.stdout = open(1, "w", closefd=False)


def collect(function: str | None) -> bytes:
    """The end of the first answer file that is not empty, on one line."""
    # The program may have moved to its own folder, where no file is ours to touch.
    os.chdir(OWN_FOLDER)
    # Files that the program left open are written out, and closed, as its names go.
    module = sys.modules.pop("solution" if function else "__main__", None)
    if module is not None:
        vars(module).clear()
    sys.stdin, sys.stdout = sys.__stdin__, sys.__stdout__
    redirect(0, os.devnull, os.O_RDONLY)
    redirect(1, os.devnull, os.O_WRONLY)
    for name in ANSWER_FILES:
        if os.path.exists(name) and (size := os.path.getsize(name)) > 0:
            with open(name, "rb") as file:
                file.seek(max(0, size - BYTES_KEPT))
                return b"... " * (size > BYTES_KEPT) + b" ".join(file.read().split())
    return b""


def main() -> None:
    """Runs the pairs of the file each time that a line arrives."""
    copy, path, _, *rest = sys.argv[1:]
    function = rest[0] if rest else None
    with open(copy, "rb") as file:
        unedited = file.read()
    requests, replies = os.fdopen(os.dup(0), "rb", 0), os.fdopen(os.dup(2), "wb", 0)
    redirect(2, os.devnull, os.O_WRONLY)
    sys.argv = [path]
    sys.path.append(os.path.dirname(path))
    allow_deep_recursion()
    vars(sys)["setrecursionlimit"] = lambda _: None
    runner = Runner(path, function)
    if function:
        site_imports()
    gc.freeze()

    while requests.read(1):
        replies.write(b"xoinc-ready\n")
        with open(os.environ["XOINC_PAIRS"], "rb") as pairs:
            while heading := pairs.readline():
                steps, edit_bytes, stack_bytes = map(int, heading.split())
                text, stack = pairs.read(edit_bytes) or unedited, pairs.read(stack_bytes)
                started = time.process_time_ns()
                ending = runner.run(text, stack, steps)
                spent = (time.process_time_ns() - started) // 1000
                replies.write(b"xoinc-ran %b %d %b\n" % (ending.encode(), spent, collect(function)))


if __name__ == "__main__":
    # The learner's file takes the place of this module, which must outlive that.
    sys.modules["xoinc_pairs"] = sys.modules.pop(__name__)
    main()
