"""Search anew for the proofs of notes that ship with icmsym, and keep their steps in steps/.

Run it with the package installed, after a change to such a note: `keep_steps.py library paper`.
Without a name it takes every note that has its steps there.
"""

import os
import sys
import tempfile
import zipfile
from pathlib import Path

import icmsym
from icmsym.proof.notes.library import NOTES

PROOFS = Path(__file__).parent
STEPS = PROOFS / "steps"


def keep(name: str) -> None:
    (kept := STEPS / f"{name}.zip").unlink(missing_ok=True)
    with tempfile.TemporaryDirectory() as cache:
        os.environ["ICMSYM_CACHE"] = cache
        checked = icmsym.check(PROOFS / f"{name}.md", time_limit=300)
        with zipfile.ZipFile(kept, "w") as archive:
            for file in sorted(Path(cache, "notes").glob("*")):
                archive.writestr(
                    zipfile.ZipInfo(file.name), file.read_bytes(), zipfile.ZIP_DEFLATED
                )
    if not checked:
        sys.exit(repr(checked))


if __name__ == "__main__":
    earlier = [note.removesuffix(".md") for note in NOTES]
    names = sys.argv[1:] or [path.stem for path in sorted(STEPS.glob("*.zip"))]
    for name in sorted(names, key=lambda name: [*earlier, name].index(name)):
        keep(name)
