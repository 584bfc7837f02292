"""Opens a set with DMOJ's own loader: load_dmoj.py FOLDER POINTS..."""

import sys
from pathlib import Path

from dmoj import judgeenv
from dmoj.problem import Problem, TestCase


def main(folder: Path, points: list[int]) -> None:
    judgeenv.problem_globs = [str(folder)]
    problem = Problem(folder.name, 1, 65536, {})
    batches = list(problem.config.test_cases)
    assert [batch.points for batch in batches if batch.points] == points
    cases = [TestCase(0, 0, case, problem) for batch in batches for case in batch.batched]
    assert len(cases) == len(list(folder.glob("*.in")))
    for case in cases:
        count, *coins = map(int, case.input_data().split())
        assert count == len(coins) and 0 < int(case.output_data()) <= sum(coins)
    print(f"DMOJ loads {len(cases)} cases in {len(batches)} batches")


if __name__ == "__main__":
    main(Path(sys.argv[1]), [int(word) for word in sys.argv[2:]])
