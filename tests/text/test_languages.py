import re

import pytest
from babel import Locale
from babel.numbers import format_decimal

from autodream.memory.blocks import date_line
from autodream.memory.markers import marks_in
from autodream.text.languages import languages, load_catalog
from autodream.text.phrases import Phrases

LANGUAGES = languages()


def phrases(catalog):
    groups = {name: group for name, group in catalog.items() if isinstance(group, dict)}
    del groups["heading_stems"]
    return {f"{name}.{key}": phrase for name, group in groups.items() for key, phrase in group.items()}


def shapes(phrase):
    """The placeholders and commands in each form of a phrase, or the length of a list."""
    if isinstance(phrase, list):
        return {len(phrase)}
    forms = phrase.values() if isinstance(phrase, dict) else [phrase]
    return {frozenset(re.findall(r"\{\w+\}|`[^`]+`", form)) for form in forms}


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_catalog_has_every_phrase_with_the_same_placeholders(language):
    catalog, english = load_catalog(language), load_catalog("en")
    assert catalog.keys() == english.keys()
    assert (catalog["language"], len(catalog["weekdays"])) == (language, 7)
    own, expected = ({key: shapes(phrase) for key, phrase in phrases(each).items()} for each in (catalog, english))
    assert own == expected


@pytest.mark.parametrize("language", LANGUAGES)
def test_plural_phrases_have_every_form_of_the_language(language):
    words, needed = Phrases(load_catalog(language)), set(map(Locale(language).plural_form, range(1200)))
    assert words.number(12345.5) == format_decimal(12345.5, locale=language)
    for key, phrase in phrases(load_catalog(language)).items():
        assert not isinstance(phrase, dict) or phrase.keys() == needed, key


@pytest.mark.parametrize(
    ("language", "count", "text"),
    [
        ("en", 1, "1 day ago"),
        ("en", 1200, "1,200 days ago"),
        ("ru", 21, "21 день назад"),
        ("ru", 22, "22 дня назад"),
        ("ru", 11, "11 дней назад"),
        ("de", 1200, "vor 1.200 Tagen"),
        ("pt-BR", 1_000_000, "há 1.000.000 dias"),
        ("ja", 1, "1 日前"),
        ("ko", 2, "2 days ago"),
    ],
)
def test_plurals_and_numbers(language, count, text):
    assert Phrases(load_catalog(language)).age(count) == text


@pytest.mark.parametrize("language", LANGUAGES)
def test_new_files_are_read_back_as_meant(empty, language):
    words = load_catalog(language)["files"]
    assert date_line(f"_{words['last_updated']}: 2026-03-10_")
    headings = words["memory_sections"] + words["procedures_sections"] + words["episode_sections"]
    assert not any(marks_in(f"## {heading}") for heading in headings)
    empty.configure(language=language)
    assert empty.dream().status == "dreamed"
    assert empty.read().startswith(f"# {words['memory_title']}\n")
    assert empty.index()["entries"] == []
