"""The manual's examples, run in an empty folder beside a copy of proofs/.

A `pycon` block is a doctest. In a `console` block each `$ icmsym ...` line is run, and what
follows it must match standard output and then standard error, where `...` matches anything.
A block with `title="name"` is written to that file first. A page with `icmsym` blocks is
checked as a note.
"""

import doctest
import importlib
import pkgutil
import re
import shlex
import shutil
from pathlib import Path

import pytest

import icmsym

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r'^(````?)(\w+)(?: title="([^"]+)")?\n(.*?)^\1$', re.MULTILINE | re.DOTALL)
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def page_id(page):
    return page.relative_to(ROOT).as_posix().removeprefix("docs/")


def page_case(page):
    needs = re.findall(r"<!-- needs (\w+) -->", page.read_text(encoding="utf-8"))
    return pytest.param(page, id=page_id(page), marks=[pytest.mark.needs(name) for name in needs])


def run_doctest(text, names, page):
    test = doctest.DocTestParser().get_doctest(text, names, page.name, None, 0)
    complaints = []
    doctest.DocTestRunner(verbose=False, optionflags=FLAGS).run(
        test, out=complaints.append, clear_globs=False
    )
    assert not complaints, "".join(complaints)
    names.update(test.globs)


def run_commands(text, cli):
    for example in re.split(r"^\$ ", text.replace("\\\n", ""), flags=re.MULTILINE)[1:]:
        line, _, expected = example.partition("\n")
        program, *arguments = shlex.split(line)
        assert program == "icmsym", f"a console block runs only icmsym: {line}"
        _, out, err = cli(*arguments)
        assert doctest.OutputChecker().check_output(expected, out + err, FLAGS), (
            f"{line}\n{out}{err}"
        )


@pytest.mark.parametrize("page", list(map(page_case, PAGES)))
def test_examples(page, cli, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "proofs", tmp_path / "proofs")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    names = {"icmsym": icmsym}
    for _, language, title, text in BLOCK.findall(page.read_text(encoding="utf-8")):
        if title:
            Path(title).write_text(text, encoding="utf-8")
        elif language == "pycon":
            run_doctest(text, names, page)
        elif language == "console":
            run_commands(text, cli)
    if any(language == "icmsym" for _, language, *_ in BLOCK.findall(page.read_text("utf-8"))):
        assert (found := icmsym.check(page)), found


def prose(page):
    text = BLOCK.sub("", page.read_text(encoding="utf-8"))
    return re.sub(r"`\[\w+\]\(#\w+\)`", "", text)  # A link that is only shown.


def links(page):
    """Each local link as the file and the heading that it leads to; the heading may be empty."""
    found = re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", prose(page))
    return [((page.parent / (file or page.name)).resolve(), anchor) for file, anchor in found]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=page_id)
def test_links_lead_somewhere(page):
    for target, anchor in links(page):
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def test_the_readme_lists_every_page():
    readme, *pages = (page.resolve() for page in PAGES)
    assert set(pages) - {target for target, _ in links(readme)} == set()


def test_docstrings():
    names = [module.name for module in pkgutil.walk_packages(icmsym.__path__, "icmsym.")]
    results = [doctest.testmod(importlib.import_module(name), optionflags=FLAGS) for name in names]
    assert sum(result.attempted for result in results) > 0
    assert sum(result.failed for result in results) == 0
