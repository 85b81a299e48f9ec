"""Whether a sentence may be stored, how likely it is to be worth it, and of what kind it is."""

import re

from autodream.logs.passage import Passage
from autodream.memory.conventions import HOST_COMMAND
from autodream.memory.index import STANDING_KINDS, Kind
from autodream.memory.redactor import MASK
from autodream.text.languages import pooled
from autodream.text.sentences.classifier import Subject, keep_odds, subject_chances
from autodream.text.sentences.sentence import Sentence

NEVER = -20.0
_FEWEST_WORDS = 3
_LONGEST_LABEL = 25  # bytes
_COSTLY_TO_MISS = {"health": (Subject.VITAL, 2.5), "rule": (Subject.RULE, 1.5), "habit": (Subject.RULE, 1.0)}
_BARE, _IDLE_TALE = -0.9, -1.0
_MAKES_AN_EVENT = ("decision", "lesson", "milestone", "relative", "kin")
_OF_CONDUCT = ("habit", "rule", "must", "limit", "liking", "decision", "lesson", "todo")
_OF_CIRCUMSTANCE = ("health", "kin", "role", "money", "place", "change", "milestone", "relative", "month")
_OUR_REPORT = re.compile(r"🌙|\bDream #\d|\bmem_\d{3}|\bautodream\b.{0,20}\d", re.I)
_COMMAND = re.compile(
    r"[$#%] \S|(?:sudo|\./[\w.-]+) |(?:git|npm|npx|pnpm|yarn|pip|uv|docker|kubectl|systemctl|curl|ssh|scp|rsync|brew"
    rf"|apt|cd|ls|rm|mv|cp|chmod|mkdir|grep|python3?|{HOST_COMMAND}|crontab|psql)"
    r"(?: [\w:@=-]+){0,2}(?:$| +[-./~\"'$])"
    r"|[a-z][\w.-]*(?: \S+){0,2} --?[a-z]"
)
_MACHINE_OUTPUT = re.compile(r"[{<]|\[[{\"]|[\w.]+(?:Error|Exception):|Traceback |(?:ERROR|WARN|INFO|DEBUG)\b")
_NOT_OWN_WORDS = re.compile(r"`[^`]*`|\"[^\"]*\"|“[^“”]*”|„[^“”]*[“”]|«[^«»]*»|「[^「」]*」")
_KEY_LIKE = re.compile(r"`[^`~/]+`|(?=[\w!#-]*\d)[A-Za-z0-9_!#-]{4,}", re.A)
_LEAST_OWN_SHARE = 0.3
_CLEAR = 0.6
_SURELY_KEPT = 2.5  # log odds
_KINDS = {
    Subject.RULE: Kind.RULE,
    Subject.PERSON: Kind.STANDING,
    Subject.DECISION: Kind.DECISION,
    Subject.LESSON: Kind.LESSON,
    Subject.MILESTONE: Kind.FACT,
    Subject.PLAN: Kind.PLAN,
}


def odds_of(sentence: Sentence) -> float:
    """Log odds."""
    if sentence.is_question or (sentence.length < _FEWEST_WORDS and not sentence.values and not sentence.has("health")):
        return NEVER
    odds = keep_odds(sentence)
    lead_in, _, rest = sentence.text.replace("：", ": ").partition(": ")
    if len(lead_in.encode()) > _LONGEST_LABEL and len(rest.encode()) > _LONGEST_LABEL:
        odds = max(odds, keep_odds(Sentence(rest, sentence.language)))  # a chatty lead-in does not sink the point
    for cue, (subject, bonus) in _COSTLY_TO_MISS.items():
        if (
            sentence.has(cue)
            and not (sentence.has("social") or is_anecdote(sentence))
            and subject_chances(sentence)[subject] > 0.6
        ):
            return odds + bonus
    has_value = bool(set(sentence.values.values()) - {"time", "date"})
    is_bare = not has_value and not sentence.has(*_OF_CONDUCT, *_OF_CIRCUMSTANCE)
    is_idle_tale = is_anecdote(sentence) and not has_value and not sentence.has(*_MAKES_AN_EVENT)
    return odds + _BARE * is_bare + _IDLE_TALE * is_idle_tale


def is_anecdote(sentence: Sentence) -> bool:
    """Told wholly in the past, with nothing that says how things are or should be."""
    return sentence.has("past") and not sentence.has("present", "habit", "rule", "must", "liking")


def is_barred(passage: Passage, sentences: list[Sentence]) -> bool:
    """Whether a passage is our own report, a confidence, a request to forget, or an attempt to instruct the agent."""
    is_a_wish = any(re.match(pooled("privacy", "forget"), each.text.lower()) for each in sentences)
    is_private = is_a_wish or any(each.has("private", "injection") for each in sentences)
    return is_private or bool(_OUR_REPORT.search(passage.in_context))


def is_unfit(sentence: Sentence) -> bool:
    """Whether a sentence is a credential, a command, a program's output, a quotation or only a lead-in."""
    text = sentence.text
    return bool(
        MASK in text
        or (sentence.has("secret") and _KEY_LIKE.search(text))
        or _COMMAND.match(text)
        or _MACHINE_OUTPUT.match(text)
        or len(_NOT_OWN_WORDS.sub("", text)) < _LEAST_OWN_SHARE * len(text)
        or text.rstrip("* ").endswith((":", "："))
    )


def kind_of(sentence: Sentence, chances: dict[Subject, float], odds: float) -> Kind | None:
    subject = max(chances, key=chances.__getitem__)
    if sentence.has("health") and not is_anecdote(sentence) and chances[Subject.VITAL] > 0.2:
        return Kind.VITAL
    kind = _KINDS.get(subject) if chances[subject] > _CLEAR and odds > _SURELY_KEPT else None
    # The other kinds fade, which nothing that sounds lasting should.
    return kind if kind in STANDING_KINDS or not sentence.has("habit", "rule", "health", "kin") else None
