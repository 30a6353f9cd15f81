from dataclasses import asdict
from typing import Annotated

import typer

from icmsym.cli.output import JsonFlag, print_json, say


def command(
    ids: Annotated[list[str] | None, typer.Argument(metavar="[ID]...", help="Only these.")] = None,
    lemmas: Annotated[bool, typer.Option("--lemmas", help="List the lemmas as well.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """List the laws of the ICM that prove tries and notes may cite.

    \b
    Examples:
      icmsym library
      icmsym library theorem-1
    """
    from icmsym.proof.notes.listing import library

    laws = library(*(ids or ()), lemmas=lemmas)
    if as_json:
        print_json({"results": list(map(asdict, laws))})
        return
    clauses = dict.fromkeys(clause for law in laws for clause in law.definitions)
    definitions = "\n".join(f"define {clause}" for clause in clauses)
    say("\n\n".join(filter(None, [definitions, *map(repr, laws)])))
