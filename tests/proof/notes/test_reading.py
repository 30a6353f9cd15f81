import re
from collections import Counter
from random import Random

import pytest
from support.notes import SAMPLES, block, verdicts

from icmsym import InputError, LimitError
from icmsym.proof.notes.library import library
from icmsym.proof.notes.reading import NoteReader
from icmsym.proof.notes.sources import open_note
from icmsym.proof.shipped import shipped

GOOD, BAD = block("lemma;; show 1 > 0"), "lemma\nshow 1 > 2\n"


def read(text, **others):
    def text_of(name):
        if (found := {"a": text, **others}.get(name)) is None:
            raise InputError(f"there is no {name}")
        return found

    return NoteReader(text_of, library).note("a")


@pytest.mark.parametrize(
    "hidden",
    [
        f"    ```icmsym\n{BAD}```",
        f"Prose\n    ```icmsym\n{BAD}```",
        f"<div>\n```icmsym\n{BAD}```",
        f"<!-- not closed\n\n```icmsym\n{BAD}```",
        f"```python\n1\n\n```icmsym\n{BAD}```",
        f"````\n\n```icmsym\n{BAD}```",
        f"```icmsim\n{BAD}```",
        f"```{{icmsym}}\n{BAD}```",
        f"```icmsym,\n{BAD}```",
        f"``icmsym\n{BAD}``",
        f"'''icmsym\n{BAD}'''",
        f"\xa0```icmsym\n{BAD}```",
        "```icmsym lemma show 1 > 2\n```",
        "```icmsym lemma show 1 > 2```",
        f"```icm_sym\n{BAD}```",
        f"So we get: ```icmsym\n{BAD}```",
        f"```\n{BAD}```",
        f"```lean\n{BAD}```",
        f"::: icmsym\n{BAD}:::",
        f"> ```icmsym\n{BAD}```",
        f"[^a]: ```icmsym\n    {BAD}```",
        BAD,
        "% icmsym given x > 0\n$$x < 0$$",
        "<!-- icmsym -->\n$$1 > 2$$",
    ],
)
def test_no_block_is_passed_over(hidden):
    with pytest.raises(InputError, match=r"a, line \d+: .*block"):
        read(f"{GOOD}\n{hidden}\n")


@pytest.mark.parametrize(
    ("text", "results"),
    [
        (f"````markdown\n{GOOD}````", 0),
        (f"<!--\n{GOOD}-->", 0),
        (f"```text\n{BAD}```", 0),
        ("Put `% icmsym` before it, and\nshow that x > 0.", 0),
        (f"```{{#named .icmsym}}\n{BAD}```", 1),
        ("`icmsym` checks it, and\n``icmsym check`` too.", 0),
        (f'~~~ ICMSYM title="a b"\n{BAD}~~~', 1),
        ("> ```icmsym\n> lemma\n> show 1 > 2\n> ```", 1),
        ("1. ```icmsym\n   lemma\n   show 1 > 2\n   ```", 1),
        (f"```icmsym\n{BAD}", 1),
    ],
)
def test_blocks_are_where_markdown_has_them(text, results):
    assert len(read(f"{GOOD}\n{text}\n").results) == 1 + results


@pytest.mark.parametrize(
    "lines",
    [
        "show 1 > 2",
        "lemma;; show 1 > 0;; show 1 > 2",
        "lemma;; show 1 > 0;; 1 > 2",
        "lemma;; show 1 > 0;; lema;; 1 > 2",
        "lemma;; show 1 > 0;; proof 1 > 2",
        "lemma;; show 1 > 0;; proof;; 1;; > 0 > 2",
        "lemma;; show 1 > 0;; proof;; 1;; > 0;; 1;; > 2",
        "lemma;; show 1 > 0;; proof;; 1;; > 0;; given x > 0",
        "lemma;; show 1 > 0;; witness x = 1",
        "lemma show 1 > 2;; show 1 > 0",
        "counterexample;; show 1 > 2;; have 1 > 2",
        "define f = 1;; 1 > 2",
    ],
)
def test_no_line_is_passed_over(lines):
    with pytest.raises(InputError, match=r"a, line \d"):
        read(block(lines))


@pytest.mark.parametrize("below", ["  -b < c", "- b < c", "  * b < c", "+b < c", "  −1 < b, c > 0"])
def test_two_conditions_are_never_glued(below):
    with pytest.raises(InputError, match=r"line 4.*may be a new condition"):
        read(block(f"lemma;; given 0 < a;; {below};; show a > 0"))


@pytest.mark.parametrize(
    ("lines", "one_line"),
    [
        ("0 < a,;; -b < c", "0 < a, -b < c"),
        ("0 < a -;; b < c", "0 < a - b < c"),
        ("0 < a;;   - b, c > 0", "0 < a - b, c > 0"),
        ("a;;   - b < c", "a - b < c"),
        ("b > 0 implies;; a > 0", "b > 0 implies a > 0"),
        ("a > (b) + (1 if b > 0;; else -1);; iff b > 1", "a > b + (1 if b > 0 else -1) iff b > 1"),
        ("forall k in 1..3:;; a > k", "forall k in 1..3: a > k"),
    ],
)
def test_a_condition_may_run_over_lines(lines, one_line):
    long, short = (read(block(f"lemma;; given {text};; show a > 0")) for text in (lines, one_line))
    assert long.results[0].problem.hypotheses == short.results[0].problem.hypotheses


def test_a_remark_is_no_citation():
    lines = "lemma;; show x = x;; proof;; x;; = x  # by Fermat"
    (step,) = read(block(lines)).results[0].proof.chain
    assert (step.citations, step.remark, verdicts(lines)) == ((), "by Fermat", ["proved"])


def test_one_run_reports_every_mistake_and_none_that_follows_from_another():
    lines = """define f(x) = x +* 1
        define h(x) = x
        lemma a;; given x >> 0;; show h(x) > (0;; have x > ?
        lemma b;; show f(1) > 0
        lemma c;; show 1 > 0;; by a
        lemma d;; show f(1) > > 0
        lemma e;; show h(1) > 0;; by nothing
        lemma good;; show h(1) > 0"""
    with pytest.raises(InputError) as caught:
        read(block(lines) + "```icmsim\n```")
    assert re.findall(r"a, line (\d+)", str(caught.value)) == ["2", "5", "6", "7", "14", "17", "21"]
    assert [result.id for result in caught.value.note.results] == ["good"]


def test_the_mistakes_of_a_used_note_are_reported_too():
    with pytest.raises(InputError) as caught:
        read(block('use "b";; lemma;; show f > 0;; by c;; lemma;; show 1 >'), b=block("lemma c"))
    assert re.findall(r"(\w), line (\d)", str(caught.value)) == [("a", "2"), ("b", "2"), ("a", "7")]


def test_a_circle_of_notes_is_refused():
    with pytest.raises(InputError, match=r"line 2: .*circle: a uses b uses a"):
        read(block('use "b"'), b=block('use "a"'))
    with pytest.raises(LimitError, match="more notes"):
        read(block('use "n0"'), **{f"n{i}": block(f'use "n{i + 1}"') for i in range(60)})


def tower(body, height):
    lines = (f"define f{i + 1}(x) = {body.replace('f', f'f{i}')}" for i in range(height))
    return block(";; ".join(["define f0(x) = x^2 + 1", *lines]))


TOO_LARGE = {
    "bytes": "x" * 1_000_001,
    "results": block("lemma;; show 1 > 0;; " * 2001),
    "steps": block("lemma;; show 1 > 0;; proof;; 1" + ";; = 1" * 600),
    "one line": block("lemma;; show 1 > 0" + ";; + 1" * 5000),
    "quotes": block("lemma;; show " + "“" * 200_000 + "#"),
    "degree": tower("f(f(x))", 40),
    "size": tower("f(2*x) + f(3*x + 1)", 40),
    "depth": tower("f(x) + 1", 2000),
    "recursion": block(
        "define f(x, []) = x;; define f(x, [a, z...]) = f(2*x, [z...]) + f(3*x, [z...])"
        f";; example;; show f(1, [{', '.join('1' * 40)}]) > 0"
    ),
}


@pytest.mark.parametrize("kind", TOO_LARGE)
def test_what_is_too_large_is_refused(kind):
    with pytest.raises(LimitError, match="limit"):
        read(TOO_LARGE[kind])


WORDS = re.compile(r"\.\.\.|\w+|\s+|.")
ODD = ["$", '"', "“", "#", "\0", "\t", "\r", "\n", "²", "```", "|", ";", "1e999", "0", "≈", "!="]
ODD += [" or ", " and ", "E[", "diff(", "smooth(f)", "random(u...)", "z...", "[]", "\\", "\ud800"]


def damaged(text, words, random):
    parts = WORDS.findall(text) if random.random() < 0.8 else text.splitlines(keepends=True)
    for _ in range(random.randint(1, 3)):
        parts = parts or [""]
        at = random.randrange(len(parts))
        new = random.choice([[], [random.choice(words)], [random.choice(parts)]])
        parts[at : at + random.randint(0, 2)] = new
    return "".join(parts)


@pytest.mark.parametrize("count", [600, pytest.param(15_000, marks=pytest.mark.slow)])
def test_fuzzing_gives_a_note_or_an_error_with_its_line(count):
    results = [*open_note(SAMPLES / "note-1.md").note.results, *library().results]
    clauses = re.findall(r"(?m)^define .*=.*\n", (SAMPLES / "note-1.md").read_text("utf-8"))
    others = {
        "b": "```icmsym\n" + "".join(clauses) + "```",
        "c": shipped("lists.md").read_text("utf-8"),
    }
    seeds = [result.source for result in results] + ["".join(clauses)] * 10
    words = sorted({word for seed in seeds for word in WORDS.findall(seed)}) + ODD * 5
    random, outcomes = Random(count), Counter()
    for _ in range(count):
        seed = random.choice(seeds)
        uses = 'use "b"\n' * bool(re.search(r"odds\(|growth|count", seed))
        text = f"```icmsym\n{uses}{damaged(seed, words, random)}\n```\n"
        try:
            outcomes["read"] += bool(read(text, **others).parts)
        except InputError as error:
            assert re.match(r"a, line \d+", str(error)), text
            outcomes["refused"] += 1
    assert min(outcomes["read"], outcomes["refused"]) > count / 20
