import random

from benchmarks.fuzz import crashes


def test_the_parsers_keep_their_invariants_on_random_input():
    assert list(crashes(random.Random(1), 400)) == []
