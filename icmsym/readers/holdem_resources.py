"""Prize structures saved for HoldemResources Calculator."""

from collections.abc import Mapping

from icmsym.base.errors import InputError, quoted

from .json_table import entry_for, read_json_table
from .places import places_of
from .sheet import BOUNTY_NOTE, Sheet

Structure = Mapping[str, object]


def structures_in(document: object) -> list[Structure]:
    """Those of every folder, or the document itself if it is a lone structure."""
    found: list[Structure] = []
    waiting = [document]
    while waiting:
        folder = waiting.pop()
        if not isinstance(folder, dict):
            continue
        folder = {key.casefold(): value for key, value in folder.items()}
        if "prizes" in folder and (folder.keys() & {"chips", "bountytype", "progressivefactor"}):
            found.append(folder)
        for key in ("folders", "structures"):
            members = folder.get(key)
            for member in reversed(members) if isinstance(members, list) else ():
                is_structure = key == "structures" and isinstance(member, dict)
                waiting.append({"chips": None} | member if is_structure else member)
    return found


def read_structure(structures: list[Structure], sheet: Sheet) -> None:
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
