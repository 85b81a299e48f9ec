"""The features of a sentence. After changing them or the cues, run `python -m training`."""

from itertools import pairwise

from autodream.dream.offline.wording import Wording

_STEM, _ENDING = 4, 3
_SHORT = 11  # words; one cue says more of a short sentence than of a long one


def general_features(wording: Wording) -> set[str]:
    """Those that mean the same in every language that has cue lists."""
    cues = wording.cues
    found = {f"@{cue}" for cue in cues} | {f"@^{cue}" for cue, position in cues.items() if position == 0}
    found.update(f"@{cue}&short" for cue in cues if wording.length < _SHORT)
    tense = "past" if "past" in cues else "timeless"
    found.update(f"@{tense}&{shape}" for shape in wording.values.values())
    return found | shape_features(wording) | {f"@{tense}"}


def shape_features(wording: Wording) -> set[str]:
    """Those that need no knowledge of the language."""
    found = {"#", f"#words{min(int(wording.length) // 3, 5)}", *(f"#{shape}" for shape in wording.values.values())}
    found.update(f"#{sign}" for sign, forms in (("?", "?？"), ("!", "!！")) if wording.text[-1:] in forms)
    if wording.language != "de":  # where every noun has a capital
        found.add(f"#names{min(len(wording.names), 2)}")
    return found


def word_features(wording: Wording) -> set[str]:
    words = ["0" if token.isdigit() else token for token in wording.tokens]
    found = {*words, *map(" ".join, pairwise(["^", *words]))}
    for word in words:
        if len(word) > _STEM:
            found.update((f"{word[:_STEM]}-", f"-{word[-_ENDING:]}"))
    return found


def word_share(count: int) -> float:
    """What each of so many word features counts for, so that length alone decides nothing."""
    return float(7 / (count + 4) ** 0.5)
