"""Compiles or runs a learner's file, or calls its method as LeetCode does.

usage: driver.py TEXT PATH (compile | run | call CLASS METHOD)

TEXT is a copy of the code in UTF-8, and PATH is the file that messages should name.
"""

from __future__ import annotations

import os
import sys
from types import CodeType, ModuleType

# The site imports each of these both as a module and with `from ... import *`, in this request.
SITE_MODULES = (
    "string re datetime collections heapq bisect copy math random statistics "
    "itertools functools operator io sys json builtins typing"
)

DEEPEST_RECURSION = 300_000


def compiled(text: str, path: str) -> CodeType:
    """Returns the code, or ends the process with its first error."""
    with open(text, encoding="utf-8") as file:
        try:
            return compile(file.read(), path, "exec", dont_inherit=True)
        except SyntaxError as error:
            sys.exit(f"{os.path.basename(path)}:{error.lineno}: error: {error.msg}")


def add_site_imports(names: dict[str, object]) -> None:
    """Modules come last, so that `bisect.bisect_left` and `copy.copy` work."""
    modules = SITE_MODULES.split()
    for module in modules:
        exec(f"from {module} import *", names)
    names.update({module: sys.modules[module] for module in modules})


def main() -> None:
    """Does what the arguments ask."""
    text, path, action, *method = sys.argv[1:]
    code = compiled(text, path)
    if action == "compile":
        return
    module = ModuleType("solution" if method else "__main__")
    module.__file__ = path
    if method:
        add_site_imports(vars(module))
        coins = [int(word) for word in sys.stdin.read().split()[1:]]
    # This function must outlive the module that it replaces.
    vars(module)["__driver__"] = sys.modules["__main__"]
    sys.modules[module.__name__] = module
    sys.argv = [path]
    sys.path.append(os.path.dirname(path))
    if "XOINC_USUAL_RECURSION" not in os.environ:
        sys.setrecursionlimit(DEEPEST_RECURSION)
    exec(code, vars(module))
    if method:
        owner, name = method
        result = getattr(getattr(module, owner)(), name)(coins)
        with open(os.environ["OUTPUT_PATH"], "w", encoding="utf-8") as output:
            print(result, file=output)


main()
