import pytest

from autodream.memory.merge import merge


@pytest.mark.parametrize(
    ("base", "ours", "theirs", "merged", "clashes"),
    [
        ("a\n", "a\nb\n", "a\nc\n", "a\nb\nc\n", []),
        ("a\n", "a\nb\n", "a\nb\nc\n", "a\nb\nc\n", []),
        ("a\nb\n", "a\n", "c\na\nb\n", "c\na\n", []),
        ("a", "a\nb\n", "a\nc", "a\nb\nc", []),
        ("a\n", "a\nb\n", "c\r\na\r\n", "c\r\na\r\nb\r\n", []),
        ("a\nb\n", "a\nours\n", "a\ntheirs\n", "a\nours\ntheirs\n", ["theirs"]),
        (*(f"_Last updated: 2026-03-0{day}_\n" for day in (1, 2, 3, 3)), []),
    ],
)
def test_both_sides_edits_survive_once(base, ours, theirs, merged, clashes):
    assert merge(base, ours, theirs) == (merged, clashes)
