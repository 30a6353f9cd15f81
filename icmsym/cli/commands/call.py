from typing import Annotated

import typer

from icmsym.cli.exports import STDOUT, FragmentFlag, LatexFile, check_exports, export
from icmsym.cli.output import UNDECIDED, JsonFlag, note, print_json, progress, say
from icmsym.cli.table_options import Ante, Blinds, Pool, PrizesOption, optional_prizes, prize_notes


def command(
    stacks: Annotated[
        str,
        typer.Option(metavar="LIST|FILE", help="One table in order of action, or a hand history."),
    ],
    jammed: Annotated[
        str, typer.Option("--range", metavar="RANGE", help='What the jammer holds, like "30%".')
    ],
    blinds: Blinds = None,
    ante: Ante = None,
    prizes: PrizesOption = None,
    pool: Pool = None,
    others: Annotated[
        str | None, typer.Option(metavar="LIST", help="The stacks at other tables, like 97x25k.")
    ] = None,
    jammer: Annotated[
        str | None, typer.Option(metavar="SEAT", help="A number from 1, a name or a position.")
    ] = None,
    caller: Annotated[str | None, typer.Option(metavar="SEAT", help="A later seat.")] = None,
    hand: Annotated[
        str | None, typer.Option("--hand", metavar="HAND", help="The caller's, like Ah9d or A9o.")
    ] = None,
    gains: Annotated[
        bool, typer.Option("--gains", help="Show what each hand gains by calling.")
    ] = False,
    latex: LatexFile = None,
    fragment: FragmentFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Decide whether to call an all-in, for chips or under the ICM.

    The stacks are those before posting, and the last two are the blinds. Everyone else is taken to
    fold. The values are exact, or proven bounds in a large field.

    \b
    Examples:
      icmsym call --stacks 6k,4k,4k,6k --blinds 300,600 --prizes 50,30,20 \\
          --jammer BTN --caller BB --range "22+, Ax, KT+" --hand A9o
      icmsym call --stacks hand.txt --prizes prizes.csv --others 97x25k --range 30%
    """
    from icmsym.poker.jamfold.call import call
    from icmsym.render.terminal import Terminal

    check_exports(as_json, fragment, latex=latex)
    paid = optional_prizes(stacks, prizes, pool)
    with progress() as report:
        result = call(
            stacks, blinds, range=jammed, jammer=jammer, caller=caller, hand=hand, ante=ante,
            prizes=paid.amounts if paid else None, others=() if others is None else others,
            progress=report,
        )  # fmt: skip
    if latex is not None:
        export(latex, result.latex(fragment=fragment))
    if as_json:
        print_json(result._json())
    elif latex != STDOUT:
        say(Terminal().blocks(result._blocks(gains)))
    setting = result._spot.setting
    for remark in (*setting.notes, *prize_notes(paid, len(setting.stacks))):
        note(remark)
    if not result._is_decided:
        raise typer.Exit(UNDECIDED)
