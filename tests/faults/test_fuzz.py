import random
import runpy
from pathlib import Path


def test_the_parsers_keep_their_invariants_on_random_input():
    fuzzer = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "fuzz.py"))
    assert list(fuzzer["crashes"](random.Random(1), 300)) == []
