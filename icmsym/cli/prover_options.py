"""What `prove`, `derive` and `recheck` share."""

from typing import Annotated

import typer

from .output import FALSE, HOLDS, UNDECIDED

EXIT_STATUS = {"proved": HOLDS, "refuted": FALSE, "unknown": UNDECIDED}
TimeLimit = Annotated[float, typer.Option(metavar="SECONDS", help="Give up after this long.")]
MemoryLimit = Annotated[int, typer.Option(metavar="MB", help="Give up past this much memory.")]
