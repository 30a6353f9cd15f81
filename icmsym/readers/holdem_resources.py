"""Prize structures and hand settings saved for HoldemResources Calculator."""

from collections.abc import Mapping

from icmsym.base.errors import InputError, quoted

from .json_table import entry_for, read_json_table
from .places import places_of
from .sheet import BOUNTY_NOTE, Sheet

Structure = Mapping[str, object]
_CONTENTS = "folders", "structures"


def read_holdem_resources(document: object, sheet: Sheet) -> bool:
    """False if the document is of another kind."""
    match document:
        case {"eqmodel": {"otherstacks": [_, *_]}} | {"handdata": {"otherstacks": [_, *_]}}:
            raise InputError(
                f'{sheet.source} has "otherstacks", which may be in another unit than "stacks"; '
                "give all the stacks, and the prizes, as lists"
            )
        case {"handdata": {"stacks": stacks}} if not sheet.of_prizes:
            read_json_table(stacks, sheet)
        case {"eqmodel": {"structure": {"prizes": _} as structure}} if sheet.of_prizes:
            _read_structure(_structures_in({"structures": [structure]}), sheet)
        case _ if sheet.of_prizes and (structures := _structures_in(document)):
            _read_structure(structures, sheet)
        case _:
            return False
    return True


def _structures_in(folder: object) -> list[Structure]:
    """Those of every folder, or the document itself if it is a lone structure."""
    members = {k.casefold(): v for k, v in folder.items()} if isinstance(folder, dict) else {}
    if "prizes" in members and members.keys() & {"chips", "bountytype", "progressivefactor"}:
        return [members]
    inner, listed = (v if isinstance(v, list) else [] for v in map(members.get, _CONTENTS))
    marked = [{"chips": None} | structure for structure in listed if isinstance(structure, dict)]
    return [structure for member in inner + marked for structure in _structures_in(member)]


def _read_structure(structures: list[Structure], sheet: Sheet) -> None:
    """A key starts a range of places that runs to the next key; the last key is the last paid."""
    if len(structures) > 1:
        names = ", ".join(quoted(str(structure.get("name", ""))) for structure in structures[:3])
        raise InputError(
            f"{sheet.source} holds {len(structures)} structures ({names}"
            f"{', ...' * (len(structures) > 3)}); export only the one that you want"
        )
    structure, prizes = structures[0], structures[0]["prizes"]
    if _has_bounties(structure):
        sheet.notes.append(BOUNTY_NOTE)
    if not isinstance(prizes, dict):
        read_json_table(prizes, sheet)
        return
    entries = [entry_for(f"{sheet.source}, key {quoted(k)}", v, k) for k, v in prizes.items()]
    entries.sort(key=lambda entry: places_of(entry).start)
    for entry, following in zip(entries, [*entries[1:], None], strict=False):
        places = places_of(entry)
        last = max(places[-1], places_of(following).start - 1 if following else 0)
        sheet.add(entry._replace(label=f"{places.start}-{last}"))


def _has_bounties(structure: Structure) -> bool:
    """A structure without bounties may say `"bountyType": "None"` and give a factor of 0."""
    kind, factor = structure.get("bountytype"), structure.get("progressivefactor")
    return str(kind or "none").casefold() != "none" or bool(str(factor or "").strip("0."))
