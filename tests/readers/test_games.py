from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st

from icmsym import InputError, LimitError
from icmsym.readers.games import read_game

ROW = [[1, F(1, 10)], [-2, F(1, 3)], [0, 0]]
COLUMN = [[4, 5], [6, 700], [0, 0]]
PAYOFFS = 'NFG 1 R "A \\"title\\" {" { "Ann" "Bo" } { 3 2 }\n\n1 4 -2 6 0 0\n.1 5 1/3 7e2 0 0\n'
OUTCOMES = """NFG 1 R "" { "Ann" "Bo" }
{ { "a" "b" "c" } { "x" "y" } }
"a comment
on two lines"
{ { "" 1/3, 700 } { "first" 1 4 } { "" -2,6 } { "" 0.1, 5 } }
2 3 0 4 1 0
"""
JSON = '{"row": [[1, 0.1], [-2, "1/3"], [0, 0]], "column": [[4, 5], [6, 7e2], [0, 0]]}'
HEAD = 'NFG 1 R "" { "A" "B" } '


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("games") / "game.txt"

    def from_text(text, encoding="utf-8"):
        path.write_text(text, encoding=encoding)
        return read_game(path)

    return from_text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        PAYOFFS,
        PAYOFFS.replace("{ 3 2 }", '{{"1" "2" "3"}{"1" "2"}} "comment"'),
        PAYOFFS.replace(" R ", " D ").replace("\n", "\r\n"),
        OUTCOMES,
        JSON,
        JSON.replace('{"row"', '\n{"title": "t", "names": ["a", "b"], "Row"'),
    ],
)
def test_every_form_gives_the_same_game(read, text, encoding):
    assert read(text, encoding)[:2] == (ROW, COLUMN)


def test_a_pasted_minus_sign(read):
    assert read(PAYOFFS.replace("-", "\N{MINUS SIGN}")).row == ROW


def test_names_are_kept(read):
    assert read(OUTCOMES)[2:] == (("Ann", "Bo"), (("a", "b", "c"), ("x", "y")))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('NFG 1 R "" { "A" "B" "C" } { 1 1 1 } 1 2 3', "3 players; only two-player"),
        ('NFG 1 R "" { "A" } { 1 } 1', "1 player; only two-player"),
        ('{"row": [[[1]]], "column": [[[1]]]}', "only two-player"),
        ('{"row": [[1]], "column": [[1]], "third": [[1]]}', "only two-player"),
        ("", "is empty"),
        ("1 2\n3 4", "not a game file"),
        ('EFG 2 R ""', "game tree"),
        ('NFG 2 R ""', "version 1"),
        ('NFG 1 R "title', "not closed"),
        (HEAD + "{ 2 2 }\n1 2 3 4\n5", "line 3: expected the 2 payoffs of cell 3 of 4"),
        (HEAD + "{ 1 1 } 1 2 3", "end of the file after 1 by 1"),
        (HEAD + "{ 1 1 } 1,5 2,5", "end of the file"),
        (HEAD + "{ 1 1 1 } 1 2", "two players' strategies"),
        (HEAD + "{ 0 1 }", "1 or more"),
        (HEAD + '{ { } { "a" } }', "no strategy"),
        (HEAD + "{ 1 1 }\n1 two", 'line 2: "two" is not a number'),
        (HEAD + "{ 1 1 } 1 1/0", "divides by zero"),
        (HEAD + '{ 1 1 } { { "" 1 2 } } 2', "no outcome 2"),
        (HEAD + '{ 1 1 } { { "" 1 2 3 } } 1', "after the outcome's 2 payoffs"),
        ('{"row": [[1]]}', "two payoff matrices"),
        ('{"row": [[1]], "row": [[2]], "column": [[1]]}', "twice"),
        ('{"row": [[1]],\n"column": [[1]', "line 2, column 15: not valid JSON"),
        ('{"row": [[1, 2], [3]], "column": [[1]]}', "row 2 has 1 payoffs"),
        ('{"row": [[1, 2]], "column": [[1], [2]]}', '1 by 2 but "column" is 2 by 1'),
        ('{"row": [], "column": []}', "list of rows"),
        ('{"row": [1, 2], "column": [1, 2]}', "list of rows"),
        ('{"row": [[NaN]], "column": [[1]]}', "row 1, column 1"),
        ('{"row": [[1]], "column": [[true]]}', "not a number"),
        ('{"row": [[null]], "column": [[1]]}', "not a number"),
        pytest.param("[" * 100_000, "nested too deeply", id="deep"),
    ],
)
def test_a_bad_file_names_its_fault(read, text, cause):
    with pytest.raises(InputError) as error:
        read(text)
    assert cause in str(error.value)


def test_a_huge_size_is_refused_before_the_payoffs(read):
    with pytest.raises(LimitError, match="100 strategies"):
        read(HEAD + "{ 999999999 999999999 }")


@given(st.sampled_from([PAYOFFS, OUTCOMES, JSON]), st.data())
def test_damage_gives_a_game_or_a_message(read, text, data):
    start = data.draw(st.integers(0, len(text)))
    end = start + data.draw(st.integers(0, 8))
    damaged = text[:start] + data.draw(st.text('{}[]",\\ 019/-e', max_size=3)) + text[end:]
    try:
        game = read(damaged)
    except InputError as error:
        assert "game.txt" in str(error)
    else:
        assert list(map(len, game.row)) == list(map(len, game.column))


def test_a_game_pasted_with_its_code_fence(tmp_path):
    (tmp_path / "game").write_text('```json\n{"row": [[2]], "column": [[1]]}\n```\n')
    assert read_game(tmp_path / "game")[:2] == ([[2]], [[1]])
