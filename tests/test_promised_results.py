"""What a release promises of its answers: the results' attributes and the commands' JSON keys.

The samples hold what the calls below gave in the release. More may be added, and none may go.
"""

import inspect
import json
import shutil
from collections.abc import Iterable, Mapping, Sized
from pathlib import Path
from shlex import split

import pytest

import icmsym

SAMPLES = Path(__file__).parent / "samples"
FILES = {
    "stacks.csv": "name,chips\nIda,5\nUma,3\n",
    "prizes.csv": "place,prize\n1,70\n2,30\n",
    "seen.csv": "hand,bet\nAhAd,2\nKsKc,1\n7c2d,1\n",
    "game.json": '{"row": [[2, 0], [0, 1]], "column": [[1, 0], [0, 2]]}',
    "right.txt": "given x > 0\nx\n< 2*x\n",
    "wrong.txt": "given x > 0\nx\n> 2*x\n",
    "chop.py": "def chop(stacks, prizes):\n    return [1 for _ in stacks]\n",
}
TABLE = [5, 3, 2], [70, 30]
FLIP = [("1/2", [1, -1, 0]), ("1/2", [-1, 1, 0])]
RESULTS = {
    "audit": lambda: icmsym.audit("chop.py:chop", count=1),
    "bluff:cash": lambda: icmsym.bluff(2, 1),
    "bluff:symbols": lambda: icmsym.bluff("P", 1),
    "bluff:tournament": lambda: icmsym.bluff(2, 1, stacks=TABLE[0], prizes=TABLE[1]),
    "bubble_factors": lambda: icmsym.bubble_factors(*TABLE),
    "derive:proved": lambda: icmsym.derive("right.txt"),
    "derive:refuted": lambda: icmsym.derive("wrong.txt"),
    "draft_lottery": lambda: icmsym.draft_lottery([3, 2, 1], 1),
    "equity": lambda: icmsym.equity(*TABLE),
    "equity_bounds": lambda: icmsym.equity_bounds(*TABLE),
    "finishing_orders": lambda: icmsym.finishing_orders([1, 2]),
    "fit_tells": lambda: icmsym.fit_tells("seen.csv"),
    "jamfold": lambda: icmsym.jamfold([9, 9], [1, 2], fix={"sb": "any"}),
    "nash": lambda: icmsym.nash("game.json"),
    "place_chances": lambda: icmsym.place_chances([1, 2]),
    "prove:proved": lambda: icmsym.prove("x > 0", "x > 1"),
    "prove:refuted": lambda: icmsym.prove("x > 0"),
    "read_prizes": lambda: icmsym.read_prizes("prizes.csv"),
    "read_stacks": lambda: icmsym.read_stacks("stacks.csv"),
    "read_vectors": lambda: icmsym.read_vectors("vectors-1.json"),
    "recheck": lambda: icmsym.recheck("certificate-1.json"),
    "search": lambda: icmsym.search("theorem-1", players=3, prizes=[1, 1]),
    "showdown": lambda: icmsym.showdown("QsJs", "JJ", board="KhJd8c2c3d", pot=4, bet=1),
    "vectors": lambda: icmsym.vectors(count=1),
    "verify": lambda: icmsym.verify("wager-range"),
    "wager": lambda: icmsym.wager(*TABLE, FLIP),
}
OPTIONS = "--stacks 5,3,2 --prizes 70,30"
COMMANDS = {
    "audit": "audit chop.py:chop --count 1",
    "bluff:cash": "bluff --pot 2 --bet 1",
    "bluff:symbols": "bluff --pot P --bet 1",
    "bluff:tournament": f"bluff --pot 2 --bet 1 {OPTIONS}",
    "derive:proved": "derive right.txt",
    "derive:refuted": "derive wrong.txt",
    "equity:approximate": f"equity {OPTIONS} --places --bubble --model brownian --digits 8",
    "equity:bounded": f"equity {OPTIONS} --places --bubble --bounded",
    "equity:exact": f"equity {OPTIONS} --places --bubble",
    "jamfold": "jamfold --stacks 9,9 --blinds 1,2 --fix sb=any",
    "nash": "nash game.json",
    "prove:proved": "prove x>0 --given x>1",
    "prove:refuted": "prove x>0",
    "recheck": "recheck certificate-1.json",
    "search:found": "search theorem-1 --players 3 --prizes 1,1",
    "search:none": "search theorem-1 --players 3 --prizes 1,1 --bettors 2 --max-total 4",
    "showdown:pot": "showdown QsJs JJ --board KhJd8c2c3d --pot 4 --bet 1",
    "showdown:tells": "showdown QsJs --board KhJd8c2c3d --showdowns seen.csv --tell bet=1",
    "vectors": "vectors --count 1",
    "verify": "verify wager-range",
    "wager": f"wager {OPTIONS} --outcome 1/2:1,-1,0 --outcome 1/2:-1,1,0",
}


def shape_of_result(value, path):
    """What a program can do with a value, and with each value that it holds."""
    is_ours = type(value).__module__.startswith("icmsym.")
    if inspect.ismethod(value):
        for position, parameter in enumerate(inspect.signature(value).parameters.values()):
            by_name = parameter.kind is parameter.KEYWORD_ONLY
            yield f"{path}() {'keyword' if by_name else position} {parameter.name}"
    elif isinstance(value, Mapping):
        yield f"{path} is a mapping"
    elif isinstance(value, Iterable) and not isinstance(value, str):
        abilities = {
            "iterates": True,
            "has a length": isinstance(value, Sized),
            "is indexed": hasattr(value, "__getitem__"),
            "is a tuple": isinstance(value, tuple),
            "is a list": isinstance(value, list),
        }
        yield from (f"{path} {ability}" for ability, has in abilities.items() if has)
        if hasattr(value, "_fields"):
            yield f"{path} unpacks to {', '.join(value._fields)}"
        else:
            for item in value:
                yield from shape_of_result(item, f"{path}[]")
    if is_ours:
        if hasattr(value, "__bool__"):
            yield f"{path} is {bool(value)}"
        for name in dir(value):
            if not name.startswith("_") and not inspect.isbuiltin(held := getattr(value, name)):
                yield f"{path}.{name}"
                yield from shape_of_result(held, f"{path}.{name}")


def shape_of_json(value, path):
    yield f"{path} {'null' if value is None else type(value).__name__}"
    if isinstance(value, dict):
        for key, held in value.items():
            yield from shape_of_json(held, f"{path}.{key}")
    elif isinstance(value, list):
        for held in value:
            yield from shape_of_json(held, f"{path}[]")


def promised(sample, case):
    lines = (SAMPLES / sample).read_text(encoding="utf-8").splitlines()
    found = {line for line in lines if line.startswith((f"{case} ", f"{case}.", f"{case}["))}
    assert found, f"{sample} has no line for {case}"
    return found


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).write_text(text, encoding="utf-8")
    for name in ("certificate-1.json", "vectors-1.json"):
        shutil.copy(SAMPLES / name, name)


@pytest.mark.parametrize("case", RESULTS)
def test_a_result_keeps_its_attributes(case):
    current = set(shape_of_result(RESULTS[case](), case))
    assert promised("result-attributes.txt", case) - current == set()


@pytest.mark.parametrize("case", COMMANDS)
def test_a_command_keeps_its_json_keys(case, cli):
    _, out, _ = cli(*split(COMMANDS[case]), "--json")
    assert promised("json-keys.txt", case) - set(shape_of_json(json.loads(out), case)) == set()
