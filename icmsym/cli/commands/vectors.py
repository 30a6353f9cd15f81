from typing import Annotated

import typer

from icmsym.cli.exports import STDOUT, OutputFile, check_exports
from icmsym.cli.output import JsonFlag, note, progress
from icmsym.cli.table_options import Quantity


def command(
    output: OutputFile = STDOUT,
    seed: Annotated[int, typer.Option(metavar="S", help="The same seed, the same cases.")] = 0,
    count: Annotated[int, typer.Option(metavar="N", help="How many cases (up to 20,000).")] = 200,
    quantity: Quantity = "equities",
    as_json: JsonFlag = False,
) -> None:
    """Write test cases with exact answers, for any ICM calculator.

    \b
    Example:
      icmsym vectors --seed 7 --count 500 -o icm-vectors.json
    """
    from icmsym.poker.oracle.vectors import vectors

    check_exports(as_json=False, output=output)
    with progress() as report:
        report("Valuing the cases", 0, 1)
        cases = vectors(seed=seed, count=count, quantity=quantity)
    if output != STDOUT:
        cases.write(output)
        refusals = f" and {len(cases.refusals)} inputs to refuse" if cases.refusals else ""
        note(f"Wrote {count:,} cases{refusals} to {output}.")
    if output == STDOUT or as_json:
        print(cases.to_json(), end="")
