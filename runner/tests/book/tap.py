#!/usr/bin/env python3
"""Runs the book's tests and prints TAP: tap.py WARPBOOK REFERENCE [TEST...]. See main.cpp."""

import importlib.util
import os
import sys
import unittest
from pathlib import Path

SYSTEM_PYTHON = "/usr/bin/python3"


def cases_of(suite: unittest.TestSuite) -> list[unittest.TestCase]:
    return [
        case
        for test in suite
        for case in (cases_of(test) if isinstance(test, unittest.TestSuite) else [test])
    ]


def main() -> int:
    # A distribution's Selenium is for its own Python, which may not be the first on PATH.
    has_another = sys.executable != SYSTEM_PYTHON and Path(SYSTEM_PYTHON).exists()
    if has_another and not importlib.util.find_spec("selenium"):
        os.execv(SYSTEM_PYTHON, [SYSTEM_PYTHON, "-B", *sys.argv])

    loader = unittest.TestLoader()
    loader.testNamePatterns = [f"*{name}*" for name in sys.argv[3:]] or None
    cases = cases_of(loader.discover(str(Path(__file__).parent), "*_test.py"))
    print(f"1..{len(cases)}")
    failed = False
    for number, case in enumerate(cases, 1):
        result = unittest.TestResult()
        case.run(result)
        name = case.id().rpartition(".")[2].removeprefix("test_").replace("_", " ")
        skip = "".join(f" # SKIP {reason}" for _, reason in result.skipped)
        for _, trace in result.errors + result.failures:
            failed = True
            print("\n".join(f"# {line}" for line in trace.splitlines()))
        print(f"{'ok' if result.wasSuccessful() else 'not ok'} {number} - {name}{skip}")
        sys.stdout.flush()
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
