"""Where the notes that ship with icmsym are."""

from pathlib import Path


def shipped(name: str) -> Path:
    """The copy inside an installed package, or else the one in proofs/ of the checkout."""
    package = Path(__file__).resolve().parent
    installed = package / "proofs" / name
    return installed if installed.exists() else package.parents[1] / "proofs" / name
