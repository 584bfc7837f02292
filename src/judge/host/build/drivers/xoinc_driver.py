"""Compiles or runs a learner's file, or calls its method as LeetCode does.

usage: xoinc_driver.py TEXT PATH (compile [MODULE...] | run | call FUNCTION)

TEXT is a copy of the code in UTF-8, and PATH is the file that messages should name. FUNCTION is
the text of a function that takes the coins. Each MODULE must be installed.
"""

from __future__ import annotations

import os
import sys
from types import CodeType, ModuleType

# The site imports each of these both as a module and with `from ... import *`, in this order.
SITE_MODULES = (
    "string re datetime collections heapq bisect copy math random statistics "
    "itertools functools operator io sys json builtins typing"
)

DEEPEST_RECURSION = 300_000
STACK_BYTES = 250 << 20

SITE_NAMES: dict[str, object] = {}


def site_imports() -> dict[str, object]:
    """Modules come last, so that `bisect.bisect_left` and `copy.copy` work."""
    if not SITE_NAMES:
        modules = SITE_MODULES.split()
        for module in modules:
            exec(f"from {module} import *", SITE_NAMES)
        SITE_NAMES.update({module: sys.modules[module] for module in modules})
    return SITE_NAMES


def allow_deep_recursion() -> None:
    """Raises both limits on the depth of calls in this thread.

    Python 3.12 and 3.13 have a second limit, for calls that pass through C, as `@cache` and `max`
    do. No function changes it. Its counter follows the first limit in the thread's state
    (`cpython/pystate.h`), so that is how it is found.
    """
    sys.setrecursionlimit(DEEPEST_RECURSION)
    if sys.implementation.name != "cpython" or sys.version_info[:2] not in ((3, 12), (3, 13)):
        return
    try:
        import ctypes
    except ImportError:
        return
    ctypes.pythonapi.PyThreadState_Get.restype = ctypes.POINTER(ctypes.c_int * 16)
    state = ctypes.pythonapi.PyThreadState_Get().contents
    state[list(state).index(DEEPEST_RECURSION) + 1] = 2 * DEEPEST_RECURSION


def compiled(text: str, path: str) -> CodeType:
    """Compiles a learner's code.

    Before Python 3.11, a recursion through generators takes time as the square of its depth, which
    it does not on the site. In a browser it soon fills the stack. So `max(x for ...)` becomes
    `max([x for ...])`, which means the same.
    """
    if sys.version_info < (3, 11) or sys.platform == "emscripten":
        import ast

        tree = ast.parse(text, path)
        for call in ast.walk(tree):
            if isinstance(call, ast.Call) and getattr(call.func, "id", "") in ("max", "min", "sum"):
                first = call.args[0] if call.args else None
                if isinstance(first, ast.GeneratorExp):
                    as_list = ast.ListComp(first.elt, first.generators)
                    call.args[0] = ast.copy_location(as_list, first)
        return compile(tree, path, "exec", dont_inherit=True)
    return compile(text, path, "exec", dont_inherit=True)


def execute(code: CodeType, path: str, function: str | None) -> None:
    """Runs the file. If there is a function, calls it for each stack of the input."""
    module = ModuleType("solution" if function else "__main__")
    module.__file__ = path
    # This module must outlive the one that may replace it.
    vars(module)["__driver__"] = sys.modules[__name__]
    sys.modules[module.__name__] = module
    if not function:
        exec(code, vars(module))
        return
    numbers = map(int, sys.stdin.read().split())
    if "XOINC_COUNTS_GAMES" in os.environ:
        next(numbers)
    vars(module).update(site_imports())
    exec(code, vars(module))
    method = eval(function, vars(module))
    # The results go to a file, so that the solution may print what it likes.
    with open(os.environ["OUTPUT_PATH"], "w", encoding="utf-8") as output:
        for count in numbers:
            print(method([next(numbers) for _ in range(count)]), file=output, flush=True)


def run(code: CodeType, path: str, function: str | None) -> None:
    """Runs it on a large stack. Only on Linux can the judge give one to the first thread."""
    failures: list[BaseException] = []

    def deeply() -> None:
        if "XOINC_USUAL_RECURSION" not in os.environ:
            allow_deep_recursion()
        try:
            execute(code, path, function)
        except BaseException as failure:
            failures.append(failure)

    if sys.platform == "linux":
        deeply()
    else:
        import threading

        threading.stack_size(STACK_BYTES)
        thread = threading.Thread(target=deeply)
        thread.start()
        thread.join()
    if failures:
        # Left in the list, it would keep the program's files from being written out.
        raise failures.pop()


def main() -> None:
    """Does what the arguments ask."""
    text, path, action, *rest = sys.argv[1:]
    with open(text, encoding="utf-8") as file:
        try:
            code = compiled(file.read(), path)
        except SyntaxError as error:
            sys.exit(f"{os.path.basename(path)}:{error.lineno}: error: {error.msg}")
    sys.argv = [path]
    sys.path.append(os.path.dirname(path))
    if action != "compile":
        run(code, path, rest[0] if rest else None)
    elif rest:
        from importlib.util import find_spec

        for module in rest:
            if find_spec(module) is None:
                sys.exit(f"error: no module named {module}")


if __name__ == "__main__":
    main()
