"""Compiles or runs a learner's text inside Pyodide, for `src/web/program/pyodide.rs`.

Every run shares this one interpreter, which has no threads and only a small stack for C.
"""

from __future__ import annotations

import atexit
import builtins
import contextlib
import functools
import gc
import importlib
import io
import json
import os
import shutil
import signal
import sys
import threading
import time
import traceback
from types import CodeType, FrameType
from typing import Any, Callable

from xoinc_driver import DEEPEST_RECURSION, compiled, execute
from xoinc_pairs import redirect

FOLDER = "/tmp/run"
STREAMS = ("/tmp/stdin", "/tmp/stdout", "/tmp/stderr")
METHOD_ANSWERS = "/tmp/answers"
CHARACTERS_KEPT = 8_000
MOST_OTHER_FILES = 8

# Frames of Python take no room on C's stack, only memory.
MOST_RECURSION = 1_100_000
# An edited text may recurse through C, and so many calls of that kind always fit.
QUICK_RECURSION = 200

set_recursion_limit = sys.setrecursionlimit


class Attempt:
    """One run of a text, and what became of it."""

    def __init__(self, job: dict[str, Any], allow_steps: Callable[[float], None]) -> None:
        self.job = job
        self.allow_steps = allow_steps
        self.exit_code = 0
        self.report = ""
        self.obstacle: str | None = None

    def check_syntax(self) -> None:
        """Reports as `xoinc_driver.py` does."""
        try:
            code_of(self.job["text"], self.job["name"])
        except SyntaxError as error:
            self.exit_code = 1
            self.report = f"{self.job['name']}:{error.lineno}: error: {error.msg}"

    def run(self) -> None:
        """Runs it as a process would, with what it has left for its exit."""
        job = self.job
        most_depth = QUICK_RECURSION if job["is_quick"] else MOST_RECURSION
        vars(sys)["setrecursionlimit"] = lambda depth: set_recursion_limit(min(depth, most_depth))
        sys.setrecursionlimit(DEEPEST_RECURSION)
        signal.signal(signal.SIGINT, self.interrupt)
        try:
            code = code_of(job["text"], job["name"])
            self.allow_steps(job["most_steps"])
            try:
                execute(code, job["name"], job["function"])
            finally:
                atexit._run_exitfuncs()
        except BaseException as failure:
            self.allow_steps(float("inf"))
            set_recursion_limit(DEEPEST_RECURSION)
            self.note(failure)
        self.allow_steps(float("inf"))
        set_recursion_limit(DEEPEST_RECURSION)

    def interrupt(self, _: int, frame: FrameType | None) -> None:
        """Its steps are used up. This goes on until it stops, since it may catch the first."""
        if frame is not None and frame.f_code.co_filename == self.job["name"]:
            self.obstacle = self.obstacle or (
                f"it was still running at line {frame.f_lineno} after {self.job['most_steps']:,} "
                "steps, so it probably has a loop that never ends"
            )
            raise KeyboardInterrupt

    def note(self, failure: BaseException) -> None:
        """Tells a fault of the program's from what only this browser lacks."""
        if isinstance(failure, (SystemExit, ProcessEnded)):
            code = failure.code or 0
            self.exit_code, self.report = (code, "") if isinstance(code, int) else (1, str(code))
            return
        cause = "".join(traceback.format_exception_only(failure)).strip()
        lines = unwind(failure, self.job["name"])
        places = "".join(f'  File "{self.job["name"]}", line {line}\n' for line in lines[-3:])
        self.exit_code, self.report = 1, f"Traceback (most recent call last):\n{places}{cause}"
        if is_fault_of_browser(failure):
            named = f"{type(failure).__name__}: {failure}".rstrip(": ")
            self.obstacle = self.obstacle or f"it needs more than Python has here ({named})"


def is_fault_of_browser(failure: BaseException) -> bool:
    """It has few modules and system calls, little memory and stack, and a `long` of 32 bits."""
    if isinstance(failure, OverflowError):
        return "float" not in str(failure)
    if isinstance(failure, OSError):
        return not isinstance(failure, FileNotFoundError)
    is_lack = isinstance(failure, (ModuleNotFoundError, MemoryError, NotImplementedError))
    return is_lack or "Stack overflow" in str(failure)


def unwind(failure: BaseException, name: str) -> list[int]:
    """The lines of its traceback that are in this file.

    A long traceback would be freed by recursion in C, so it is taken apart from its inner end.
    """
    entries = []
    entry, failure.__traceback__ = failure.__traceback__, None
    while entry is not None:
        entries.append(entry)
        entry.tb_next, entry = None, entry.tb_next
    lines = [it.tb_lineno for it in entries[-50:] if it.tb_frame.f_code.co_filename == name]
    while entries:
        entries.pop()
    return lines


code_of: Callable[[str, str], CodeType] = functools.lru_cache(maxsize=1)(compiled)


def lay_out(job: dict[str, Any]) -> None:
    """Gives the run an empty folder, its input in each way that it may read, and its streams."""
    os.chdir("/")
    shutil.rmtree(FOLDER, ignore_errors=True)
    os.mkdir(FOLDER)
    os.chdir(FOLDER)
    files = dict.fromkeys([*STREAMS, METHOD_ANSWERS], "")
    if job["io"] != "File":
        files[STREAMS[0]] = job["input"]
    for name in job["aliases"] + ["xoinc.in"] * (job["io"] != "Stdio"):
        files[name] = job["input"] or ""
    for name, text in files.items():
        with open(name, "w") as file:
            file.write(text or "")
    for descriptor, path in enumerate(STREAMS):
        redirect(descriptor, path, os.O_WRONLY if descriptor else os.O_RDONLY)
    streams = open(0, closefd=False), open(1, "w", closefd=False), open(2, "w", closefd=False)
    sys.stdin, sys.stdout, sys.stderr = streams
    vars(sys).update(__stdin__=sys.stdin, __stdout__=sys.stdout, __stderr__=sys.stderr)
    sys.argv = [job["name"]]
    os.environ.pop("XOINC_COUNTS_GAMES", None)
    if job["counts_games"]:
        os.environ["XOINC_COUNTS_GAMES"] = "1"


def flush(candidates: list[object]) -> None:
    """Those that are open files."""
    for stream in candidates:
        if isinstance(stream, io.IOBase) and not stream.closed:
            with contextlib.suppress(Exception):
                stream.flush()


def clear_away(job: dict[str, Any]) -> None:
    """As at a real exit, the program's objects go, and what they write as they do is kept."""
    name = "solution" if job["function"] else "__main__"
    if name in sys.modules:
        flush(list(vars(sys.modules[name]).values()))
        if job["is_quick"]:
            vars(sys.modules[name]).clear()
        del sys.modules[name]
    gc.collect(1 if job["is_quick"] else 2)
    with contextlib.suppress(Exception):
        sys.stdout.flush()
    flush([sys.__stdout__, sys.__stderr__])
    vars(builtins).update(OWN_BUILTINS)
    os.chdir(FOLDER)


def excerpt(path: str) -> str:
    """Both ends of a file, or nothing if there is no such file."""
    if not os.path.isfile(path):
        return ""
    with open(path, errors="replace") as file:
        text = file.read().strip()
    is_long = len(text) > 2 * CHARACTERS_KEPT
    return f"{text[:CHARACTERS_KEPT]}\n...\n{text[-CHARACTERS_KEPT:]}" if is_long else text


def answer(job_json: str, allow_steps: Callable[[float], None]) -> str:
    """Does one job."""
    job, started = json.loads(job_json), time.perf_counter()
    attempt = Attempt(job, allow_steps)
    lay_out(job)
    if job["input"] is None:
        attempt.check_syntax()
    else:
        attempt.run()
    clear_away(job)
    in_file = excerpt("xoinc.out")
    wrote = job["io"] or ("File" if in_file else "Stdio")
    printed = in_file if wrote == "File" else excerpt(STREAMS[1])
    others = sorted(set(os.listdir()) - {"xoinc.in", "xoinc.out", *job["aliases"]})
    outcome = {
        "obstacle": attempt.obstacle,
        "exit_code": attempt.exit_code % 256,
        "seconds": time.perf_counter() - started,
        "output": excerpt(METHOD_ANSWERS) if job["function"] else printed,
        "wrote": wrote,
        "errors": f"{excerpt(STREAMS[2])}\n{attempt.report}".strip(),
        "other_files": [(name, excerpt(name)) for name in others[:MOST_OTHER_FILES]],
    }
    return json.dumps(outcome, ensure_ascii=False).encode(errors="replace").decode()


class ProcessEnded(BaseException):
    """Unlike `SystemExit`, this ends more than its own thread."""

    def __init__(self, code: int) -> None:
        self.code = code


def end_process(code: int) -> None:
    """Stands in for `os._exit`, which would end the interpreter."""
    raise ProcessEnded(code)


def run_at_once(self: threading.Thread) -> None:
    """Most programs start a thread only for a deeper stack. One in a pool would wait for ever."""
    if self.name.startswith("ThreadPool") or self.daemon:
        raise NotImplementedError("threads that run side by side")
    with contextlib.suppress(SystemExit):
        self.run()


def behave_as_on_a_judge() -> None:
    """Hides what differs here, where programs rely on it."""
    # The caches that are written in C would fill its stack within a few hundred calls.
    sys.modules["_functools"] = None  # type: ignore[assignment]
    importlib.reload(functools)
    threading.Thread.start = run_at_once  # type: ignore[method-assign]
    threading.Thread.join = lambda *_: None  # type: ignore[method-assign]
    vars(threading)["stack_size"] = vars(time)["sleep"] = lambda *_: 0
    vars(os)["_exit"] = end_process
    sys.maxsize = 2**63 - 1
    os.environ.update(ONLINE_JUDGE="true", OUTPUT_PATH=METHOD_ANSWERS)


behave_as_on_a_judge()
OWN_BUILTINS = dict(vars(builtins))
gc.freeze()
