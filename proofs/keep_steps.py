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
from icmsym.proof.certificates.writer import Writer
from icmsym.proof.model import lemmas
from icmsym.proof.notes.checking import Checker
from icmsym.proof.notes.library import NOTES
from icmsym.proof.notes.sources import open_note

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


def keep_by_result(name: str) -> None:
    """The model's rules replay these steps, so none is at hand before it is found anew."""
    checker, ids = Checker(recall=None), {}
    results = open_note(PROOFS / f"{name}.md").note.results
    for result in results:
        lemmas.steps_of(result.id).unlink(missing_ok=True)
    for result in results:
        if (theorem := (ruling := checker.ruling(result)).theorem) is None:
            sys.exit(f"{result.id}: {ruling.reason}")
        writer = Writer(ids.get)
        text = writer.text({"step": writer.step(theorem)})
        lemmas.steps_of(result.id).write_text(text, encoding="utf-8")
        ids[theorem] = result.id


if __name__ == "__main__":
    earlier = [*lemmas.NOTES, *(note.removesuffix(".md") for note in NOTES)]
    names = sys.argv[1:] or [*lemmas.NOTES, *(path.stem for path in sorted(STEPS.glob("*.zip")))]
    for name in sorted(names, key=lambda name: [*earlier, name].index(name)):
        (keep_by_result if name in lemmas.NOTES else keep)(name)
