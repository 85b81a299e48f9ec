"""What docs/architecture.md says of the layout, where `lint-imports` cannot check it."""

import ast
import re
from collections import Counter
from pathlib import Path

SOURCE = Path(__file__).parents[1] / "src" / "autodream"
MODULES = {path.relative_to(SOURCE).as_posix(): path.read_text(encoding="utf-8") for path in SOURCE.rglob("*.py")}


def test_outside_its_package_only_the_format_and_the_help_name_the_host():
    files = (path for path in SOURCE.rglob("*.*") if path.suffix != ".pyc" and path.name != "weights.json")
    naming = {path.relative_to(SOURCE).as_posix() for path in files if b"openclaw" in path.read_bytes().lower()}
    assert {name for name in naming if not name.startswith(("hosts/", "cli/"))} == {"memory/conventions.py"}


def test_no_two_public_classes_share_a_name():
    nodes = (node for text in MODULES.values() for node in ast.parse(text).body)
    names = Counter(node.name for node in nodes if isinstance(node, ast.ClassDef) and not node.name.startswith("_"))
    assert [name for name, count in names.items() if count > 1] == []


def test_each_package_has_its_tests():
    packages = {name.partition("/")[0] for name in MODULES if "/" in name}
    assert packages <= {path.parent.name for path in Path(__file__).parent.glob("*/test_*.py")}


def test_every_file_that_the_architecture_names_exists():
    named = re.findall(r"`([\w/]+(?:\.py|\.toml|/))`", (SOURCE.parents[1] / "docs/architecture.md").read_text("utf-8"))
    assert len(named) > 30
    assert [name for name in named if not (SOURCE / name).exists() and not (SOURCE.parents[1] / name).exists()] == []
