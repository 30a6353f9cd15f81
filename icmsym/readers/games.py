"""Two-player games from Gambit's .nfg files, in both forms, and from JSON."""

from icmsym.base.errors import InputError, quoted
from icmsym.base.files import FilePath
from icmsym.base.json_text import parse_json

from .nfg import NfgReader
from .payoffs import Game, game_from_matrices
from .text import read_text, source_name, unfenced

MAX_BYTES = 1_000_000


def read_game(path: FilePath) -> Game:
    """The content says which format it is. `-` is standard input."""
    source, text = source_name(path), unfenced(read_text(path, MAX_BYTES))
    start = text.lstrip()[:3].upper()
    if start == "NFG":
        return NfgReader(text, source).game()
    if start[:1] in ("{", "["):
        return _from_json(text, source)
    if start == "EFG":
        raise InputError(f"{source} is a game tree (.efg); export its strategic form as .nfg")
    cause = "is not a game file" if start else "is empty"
    raise InputError(
        f'{source} {cause}; it should start with NFG, or be JSON with "row" and "column"'
    )


def _from_json(text: str, source: str) -> Game:
    data = parse_json(text, source, key=lambda name: name.strip().lower())
    if not isinstance(data, dict) or not {"row", "column"} <= data.keys():
        raise InputError(
            f'{source} needs two payoff matrices: {{"row": [[...]], "column": [[...]]}}'
        )
    for key, value in data.items():
        if key not in ("row", "column") and _depth(value) > 1:
            raise InputError(
                f"{source} has a third table, {quoted(key)}; only two-player games can be solved"
            )
    if _depth(data["row"]) > 2:
        raise InputError(
            f'{source}: "row" has more than two dimensions; only two-player games can be solved'
        )
    return game_from_matrices(data["row"], data["column"], f"{source}: ")


def _depth(value: object) -> int:
    depth = 0
    while isinstance(value, list) and value:
        value, depth = value[0], depth + 1
    return depth
