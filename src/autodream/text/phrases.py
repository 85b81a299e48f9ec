"""A catalog's phrases, filled in."""

from datetime import date

from babel import Locale

from autodream.text.languages import Catalog


class Phrases:
    """Called with a phrase's key and its values. A phrase with plural forms is chosen by `count`."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self._locale = Locale(catalog["language"])

    def __call__(self, key: str, /, **values: object) -> str:
        group, name = key.split(".")
        phrase = self.catalog[group][name]
        if not isinstance(phrase, str):
            count = values["count"]
            assert isinstance(count, int)
            phrase = phrase.get(self._locale.plural_form(count)) or phrase["other"]
        return str(phrase.format_map({name: self._shown(value) for name, value in values.items()}))

    def number(self, value: float, spec: str = ",.12g") -> str:
        signs = self._locale.number_symbols["latn"]
        return format(value, spec).translate({ord(","): signs["group"], ord("."): signs["decimal"]})

    def first(self, names: list[str], most: int) -> list[str]:
        """The first few names, and then how many more there are."""
        return names[:most] + ([self("entry.more", count=len(names) - most)] if names[most:] else [])

    def weekday(self, day: date) -> str:
        return str(self._locale.days["stand-alone"]["wide"][day.weekday()])

    def age(self, days: int) -> str:
        return self("time.days_ago", count=days) if days > 0 else self("time.today")

    def _shown(self, value: object) -> object:
        if isinstance(value, list):
            return self.catalog["separator"].join(value)
        return self.number(value) if isinstance(value, int | float) else value
