"""Search anew for the proofs of the notes that ship with icmsym, and keep their steps in steps.zip.

Run it with the package installed, after a change to one of those notes.
"""

import os
import sys
import tempfile
import zipfile
from pathlib import Path

import icmsym

PROOFS = Path(__file__).parent
STEPS = PROOFS / "steps.zip"

if __name__ == "__main__":
    STEPS.unlink(missing_ok=True)
    with tempfile.TemporaryDirectory() as cache:
        os.environ["ICMSYM_CACHE"] = cache
        checked = icmsym.check(*(PROOFS / f"{name}.md" for name in ("lists", "library", "paper")))
        if not checked:
            sys.exit(repr(checked))
        with zipfile.ZipFile(STEPS, "w") as archive:
            for file in sorted(Path(cache, "notes").iterdir()):
                archive.writestr(
                    zipfile.ZipInfo(file.name), file.read_bytes(), zipfile.ZIP_DEFLATED
                )
