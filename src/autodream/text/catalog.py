"""Our own words, in each language that we speak."""

import functools
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml

Catalog = Mapping[str, Any]


@functools.cache
def load_catalog(language: str | None) -> Catalog:
    """English for a language without a catalog."""
    folder = Path(__file__).with_name("catalogs")
    code = re.split(r"[^a-z]", (language or "en").lower())[0]
    file = folder / f"{code}.yaml"
    text = (file if file.is_file() else folder / "en.yaml").read_text(encoding="utf-8")
    catalog: Catalog = yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    return catalog
