"""Tries many edits of a learner's file in one process.

Its arguments are those of xoinc_driver.py. `repair/screen.rs` describes its input and its log.
"""

from __future__ import annotations

import _thread
import json
import os
import sys
import threading
import time
from types import CodeType, FrameType
from typing import Any

from xoinc_driver import allow_deep_recursion, execute

# A run on a small stack may take this long, and so many times as long as the original.
LEAST_SECONDS = 0.03
TIMES_THE_ORIGINAL = 5

# No right program needs more on a small stack, and endless recursion then ends at once.
SMALL_DEPTH = 600

ANSWER_FILES = ("answer.txt", "xoinc.out", "printed.txt")

set_recursion_limit = sys.setrecursionlimit


class Runner:
    """Runs code on a stack, with its streams in files, and interrupts it when it is late."""

    def __init__(self, path: str, function: str | None) -> None:
        self.path = path
        self.function = function
        self.deadline = float("inf")
        threading.Thread(target=self.keep_watch, daemon=True).start()

    def keep_watch(self) -> None:
        """A program that does not stop when it is interrupted takes this process with it."""
        while True:
            time.sleep(0.005)
            overdue = time.process_time() - self.deadline
            if overdue > 0.2:
                os._exit(1)
            if overdue > 0:
                _thread.interrupt_main()

    def output(self, code: CodeType, stack: int, seconds: float) -> str | None:
        """Returns None if it crashed or was stopped."""
        remove_answers()
        with open(f"../{stack}.in", "rb") as source, open("xoinc.in", "wb") as copy:
            copy.write(source.read())
        redirect(0, "xoinc.in", os.O_RDONLY)
        redirect(1, os.devnull if self.function else "printed.txt", os.O_WRONLY | os.O_CREAT)
        sys.stdin = open(0, closefd=False)
        sys.stdout = open(1, "w", closefd=False)
        try:
            self.deadline = time.process_time() + seconds
            has_finished = self.finishes(code)
            self.deadline = float("inf")
        except KeyboardInterrupt:
            self.deadline = float("inf")
            return None
        redirect(0, os.devnull, os.O_RDONLY)
        redirect(1, os.devnull, os.O_WRONLY)
        return read_answer() if has_finished else None

    def finishes(self, code: CodeType) -> bool:
        """Waits for its threads too, since some programs do all their work in one."""
        try:
            try:
                execute(code, self.path, self.function)
            except SystemExit as ending:
                if ending.code:
                    return False
            for thread in threading.enumerate():
                while (
                    not thread.daemon
                    and thread is not threading.main_thread()
                    and thread.is_alive()
                ):
                    thread.join(0.01)
            # Files that the program left open are written out as its names go.
            sys.stdout.flush()
            vars(sys.modules["solution" if self.function else "__main__"]).clear()
        except Exception:
            return False
        return True


def redirect(descriptor: int, path: str, flags: int) -> None:
    """The program may have closed the descriptor, and then the new file gets it at once."""
    opened = os.open(path, flags)
    if opened != descriptor:
        os.dup2(opened, descriptor)
        os.close(opened)


def remove_answers() -> None:
    """Removes what the last run wrote."""
    for name in (*ANSWER_FILES, "xoinc.in"):
        try:
            os.remove(name)
        except OSError:
            pass


def read_answer() -> str:
    """The first answer file that is not empty, with single spaces."""
    for name in ANSWER_FILES:
        if os.path.exists(name) and os.path.getsize(name) > 0:
            with open(name, errors="replace") as file:
                return " ".join(file.read(1 << 16).split())
    return ""


def lines_reached(runner: Runner, code: CodeType, stack: int, seconds: float) -> set[int]:
    """The lines of the file that a run comes to."""
    reached: set[int] = set()

    def trace(frame: FrameType, _event: str, _argument: object) -> Any:  # noqa: ANN401
        if frame.f_code.co_filename != runner.path:
            return None
        reached.add(frame.f_lineno)
        return trace

    sys.settrace(trace)
    runner.output(code, stack, seconds)
    sys.settrace(None)
    return reached


def main() -> None:
    """Logs each edit that gives every right answer."""
    text, path, _, *function = sys.argv[1:]
    heading, *rest = sys.stdin.read().splitlines()
    stacks, small, failing, milliseconds = map(int, heading.split())
    answers = [line.split("|") for line in rest[:stacks]]
    with open(text, "rb") as file:
        source = file.read()
    with open("../edits.json", encoding="utf-8") as listing:
        edits = json.load(listing)

    log = os.fdopen(os.dup(2), "w", buffering=1)
    redirect(2, os.devnull, os.O_WRONLY)
    sys.argv = [path]
    allow_deep_recursion()
    deepest = sys.getrecursionlimit()
    vars(sys)["setrecursionlimit"] = lambda _: None
    runner = Runner(path, function[0] if function else None)

    original = compile(source.decode(), path, "exec", dont_inherit=True)
    set_recursion_limit(SMALL_DEPTH)
    reached = lines_reached(runner, original, failing, 1) if failing < small else None
    started = time.process_time()
    runner.output(original, small - 1, 1)
    brief = LEAST_SECONDS + TIMES_THE_ORIGINAL * (time.process_time() - started)

    order = list(range(stacks))
    for line in rest[stacks:]:
        number, site = map(int, line.split())
        if reached is not None and site > 0 and site not in reached:
            continue
        print("try", number, file=log)
        start, end, new = edits[number]
        edited = source[:start].decode() + new + source[end:].decode()
        try:
            code = compile(edited, path, "exec", dont_inherit=True)
        except SyntaxError:
            continue
        for stack in order:
            set_recursion_limit(SMALL_DEPTH if stack < small else deepest)
            seconds = brief if stack < small else milliseconds / 1000
            if runner.output(code, stack, seconds) not in answers[stack]:
                if stack < small:
                    order.insert(0, order.pop(order.index(stack)))
                break
        else:
            print("pass", number, file=log)
    print("done", file=log)
    os._exit(0)


# The learner's file takes the place of this module, which must outlive that.
sys.modules["xoinc_screen"] = sys.modules[__name__]
main()
