"""The release, and its prompts, skill and example: inside the package in a wheel, at the top level in a checkout."""

from pathlib import Path

__version__ = "2.0.0"


def bundled(folder: str) -> Path:
    package = Path(__file__).parent
    in_wheel = package / "bundled"
    return (in_wheel if in_wheel.is_dir() else package.parent.parent) / folder
