import json
import re
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest
from support.editor import ERROR, INFORMATION, WARNING, Editor
from support.notes import ENDLESS, block

MANUAL = (Path(__file__).parents[3] / "docs" / "editor.md").read_text(encoding="utf-8")
TRUE, FALSE = "lemma fine;; show x^2 >= 0", "lemma wrong;; show x^2 > 0"


@pytest.fixture(scope="module")
def editor():
    with Editor() as started:
        yield started


def places(diagnostics):
    return [(line, severity) for line, severity, _ in diagnostics]


def is_gone(processes):
    def is_running(process):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE

    psutil.wait_procs(processes, timeout=3)
    return not any(map(is_running, processes))


def test_verdicts_come_one_by_one_and_only_for_what_changed(editor, tmp_path):
    note = tmp_path / "a.md"
    editor.write(note, block(f"{FALSE};; {TRUE}"))
    reports = editor.diagnostics(note)
    assert [places(next(reports)) for _ in range(3)] == [
        [(2, INFORMATION)],
        [(2, ERROR), (4, INFORMATION)],
        [(2, ERROR)],
    ]
    editor.write(note, "Prose\n\n" + block(f"{FALSE};; {TRUE}"))
    ((line, _, message),) = next(editor.diagnostics(note))
    assert (line, "lemma wrong: refuted" in message, "witness: x = 0" in message) == (4, True, True)


def test_an_unsaved_change_reaches_the_notes_that_use_it(editor, tmp_path):
    used, note = tmp_path / "used.md", tmp_path / "a.md"
    used.write_text(block("define rake = 1"))
    editor.write(note, block('use "used.md";; lemma;; show rake > 0'))
    assert editor.settled(note) == []
    editor.write(used, block("define rake = -1"))
    assert places(editor.settled(note)) == [(3, ERROR)]


def test_an_edit_cancels_stale_work_and_the_worker_lives_on(editor, tmp_path):
    note = tmp_path / "a.md"
    editor.write(note, block(TRUE))
    editor.settled(note)
    workers = editor.processes()
    editor.write(note, block("lemma;; given z... > 0;; show sum(y^9 for y in z...) <= sum(z...)^9"))
    next(editor.diagnostics(note))
    editor.write(note, block(FALSE))
    assert places(editor.settled(note)) == [(2, ERROR)]
    assert editor.processes() == workers


@pytest.mark.slow
def test_the_latest_edit_is_checked_before_a_long_search_goes_on(tmp_path):
    with Editor("--time-limit", "500") as editor:
        editor.write(note := tmp_path / "a.md", block(f"{ENDLESS};; {TRUE}"))
        next(editor.diagnostics(note))
        time.sleep(3)
        editor.write(note, block(f"{ENDLESS};; {FALSE}"))
        assert next(r for r in editor.diagnostics(note) if r[0][1] == ERROR)[0][0] == 4
        workers = editor.processes()
    assert workers and is_gone(workers)


@pytest.mark.slow
def test_a_limit_is_a_warning_and_the_server_ends_when_asked(tmp_path):
    with Editor("--time-limit", "2") as editor:
        editor.write(note := tmp_path / "a.md", block(f"{ENDLESS};; lemma;; show 1 > 2"))
        assert places(editor.settled(note)) == [(2, WARNING), (4, ERROR)]
        workers = editor.processes()
        editor.ask("shutdown")
        editor.tell("exit")
        assert editor.server.wait(20) == 0
    assert is_gone(workers)


DRIVER = """
local function settled(count)
  assert(vim.wait(60000, function()
    local found = vim.diagnostic.get(0)
    return #found == count and found[count].severity < 3 and found[1].severity < 3
  end), vim.inspect(vim.diagnostic.get(0)))
  return vim.tbl_map(function(d) return {d.lnum, d.col, d.message} end, vim.diagnostic.get(0))
end
local function ask(method, row, column)
  local place = {textDocument = {uri = vim.uri_from_bufnr(0)}}
  place.position = {line = row, character = column}
  local answers = vim.lsp.buf_request_sync(0, 'textDocument/' .. method, place, 60000)
  return vim.tbl_values(answers)[1].result
end
vim.cmd('edit a.md')
local seen = {opened = settled(1), hover = ask('hover', 5, 5), origin = ask('definition', 5, 5)}
for last = 1, 14 do
  vim.api.nvim_buf_set_lines(0, 4, 5, true, {('show 1 + (x) >'):sub(1, last)})
  vim.wait(30)
end
vim.api.nvim_buf_set_lines(0, 2, 3, true, {'show x^2 >= 0 ?'})
seen.typed = settled(2)
seen.ids = vim.tbl_map(function(item) return item.label end, ask('completion', 5, 4))
vim.fn.writefile({vim.fn.json_encode(seen)}, 'seen.json')
"""


@pytest.mark.needs("nvim")
@pytest.mark.slow
def test_neovim_with_the_lines_of_the_manual(tmp_path, monkeypatch):
    setup = re.search(r"```lua\n(.*?)```", MANUAL, re.DOTALL)[1]
    program = ", ".join(map(json.dumps, [sys.executable, "-m", "icmsym"]))
    (tmp_path / "init.lua").write_text(setup.replace('{ "icmsym"', "{ " + program))
    (tmp_path / "driver.lua").write_text(DRIVER)
    (tmp_path / "a.md").write_text(block(f"{TRUE};; {FALSE};; by fine"))
    for folder in ("CACHE", "DATA", "STATE", "CONFIG"):
        monkeypatch.setenv(f"XDG_{folder}_HOME", str(tmp_path))
    words = ["nvim", "--headless", "-n", "-u", "init.lua", "+luafile driver.lua", "+quitall!"]
    run = subprocess.run(words, cwd=tmp_path, capture_output=True, text=True, timeout=200)
    assert (tmp_path / "seen.json").exists(), run.stderr
    seen = json.loads((tmp_path / "seen.json").read_text())
    assert (seen["opened"][0][0], "witness: x = 0" in seen["opened"][0][2]) == (3, True)
    assert "show x^2 >= 0" in seen["hover"]["contents"]["value"]
    assert seen["origin"]["range"]["start"]["line"] == 1
    assert [place[:2] for place in seen["typed"]] == [[2, 14], [4, 13]]
    assert "theorem-1" in seen["ids"]
    started = psutil.process_iter(["cwd"])
    assert is_gone([process for process in started if process.info["cwd"] == str(tmp_path)])
