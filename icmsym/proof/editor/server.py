"""The Language Server Protocol, on pygls."""

import asyncio
import gc
import os
from importlib.metadata import version
from pathlib import Path

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from icmsym.base.confined import Limits

from .background import Background
from .cursor import Cursor
from .drafts import Draft, Finding

_SEVERITIES = {
    "error": types.DiagnosticSeverity.Error,
    "warning": types.DiagnosticSeverity.Warning,
    "information": types.DiagnosticSeverity.Information,
}


def serve(limits: Limits) -> bool:
    """On standard input and output. True if the editor asked for the end."""
    editor = _Editor(limits)
    # This process lives for days, so its garbage is collected often, and nothing else rescanned.
    gc.freeze()
    gc.set_threshold(20_000)
    try:
        # pygls closes the stream that it is given.
        editor.server.start_io(stdout=os.fdopen(os.dup(1), "wb"))
    finally:
        editor.background.close()
    return editor.is_shut_down


class _Editor:
    def __init__(self, limits: Limits) -> None:
        self.background = Background(limits, self._publish_soon)
        self.server = LanguageServer("icmsym", version("icmsym"), types.TextDocumentSyncKind.Full)
        self.is_shut_down = False
        self._drafts: dict[str, Draft] = {}
        self._loop: asyncio.AbstractEventLoop | None = None
        triggers = types.CompletionOptions(trigger_characters=["#", "-"])
        on = self.server.feature
        on(types.TEXT_DOCUMENT_DID_OPEN)(lambda told: self._edited(told.text_document.uri))
        on(types.TEXT_DOCUMENT_DID_CHANGE)(lambda told: self._edited(told.text_document.uri))
        on(types.TEXT_DOCUMENT_DID_SAVE)(lambda told: self._edited(told.text_document.uri))
        on(types.TEXT_DOCUMENT_DID_CLOSE)(lambda told: self._closed(told.text_document.uri))
        on(types.TEXT_DOCUMENT_HOVER)(lambda asked: self._hover(asked))
        on(types.TEXT_DOCUMENT_DEFINITION)(lambda asked: self._definition(asked))
        on(types.TEXT_DOCUMENT_COMPLETION, triggers)(lambda asked: self._completion(asked))
        on(types.SHUTDOWN)(lambda *_: setattr(self, "is_shut_down", True))

    def _edited(self, uri: str) -> None:
        self._loop = asyncio.get_running_loop()
        self._renew_others(uri)
        self._renew(uri)

    def _closed(self, uri: str) -> None:
        if draft := self._drafts.pop(uri, None):
            self.background.drop(draft.name)
            self.server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))
            self._renew_others(uri)

    def _renew_others(self, uri: str) -> None:
        """Those that may read this file."""
        stem = Path(self.server.workspace.get_text_document(uri).path).stem
        for other, draft in list(self._drafts.items()):
            if other != uri and draft.may_read(stem):
                self._renew(other)

    def _renew(self, uri: str) -> None:
        workspace = self.server.workspace
        buffers = {Path(d.path).resolve(): d.source for d in workspace.text_documents.values()}
        document = workspace.get_text_document(uri)
        draft = Draft(document.path, document.source, document.version, buffers)
        if old := self._drafts.get(uri):
            draft.last_read, draft.outcomes = old.last_read, old.outcomes
        self._drafts[uri] = draft
        self.background.check(draft)

    def _publish_soon(self, draft: Draft, findings: list[Finding]) -> None:
        if self._loop and not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._publish, draft, findings)

    def _publish(self, draft: Draft, findings: list[Finding]) -> None:
        """Nothing is said of a draft that an edit has overtaken."""
        for uri in (uri for uri, latest in self._drafts.items() if latest is draft):
            diagnostics = [self._diagnostic(draft, finding) for finding in findings]
            self.server.text_document_publish_diagnostics(
                types.PublishDiagnosticsParams(uri, diagnostics, draft.version)
            )

    def _diagnostic(self, draft: Draft, finding: Finding) -> types.Diagnostic:
        row = min(max(finding.line, 1), len(draft.lines)) - 1
        text = draft.lines[row].rstrip()
        start = len(text) - len(text.lstrip())
        if finding.column and "$" not in text:
            start = max(min(finding.column, len(text)) - 1, 0)
        place = self._range(draft, row, start, len(text))
        return types.Diagnostic(place, finding.text, _SEVERITIES[finding.severity], source="icmsym")

    def _hover(self, asked: types.HoverParams) -> types.Hover | None:
        if (cursor := self._cursor(asked)) and (text := cursor.explanation()):
            return types.Hover(_verbatim(text))
        return None

    def _definition(self, asked: types.DefinitionParams) -> types.Location | None:
        if (cursor := self._cursor(asked)) is None or (place := cursor.origin()) is None:
            return None
        uri = asked.text_document.uri
        if not self._drafts[uri].is_here(place.name):
            uri = Path(place.name).resolve().as_uri()
        start = types.Position(place.line - 1, 0)
        return types.Location(uri, types.Range(start, start))

    def _completion(self, asked: types.CompletionParams) -> list[types.CompletionItem]:
        if (cursor := self._cursor(asked)) is None:
            return []
        draft, row = self._drafts[asked.text_document.uri], asked.position.line
        return [
            types.CompletionItem(
                text,
                kind=types.CompletionItemKind.Reference,
                detail=summary or None,
                documentation=_verbatim(about) if about else None,
                text_edit=types.TextEdit(
                    types.Range(self._range(draft, row, start, start).start, asked.position), text
                ),
            )
            for text, start, summary, about in cursor.choices()
        ]

    def _cursor(
        self, asked: types.HoverParams | types.DefinitionParams | types.CompletionParams
    ) -> Cursor | None:
        draft = self._drafts.get(asked.text_document.uri)
        if draft is None or asked.position.line >= len(draft.lines):
            return None
        lines = [draft.lines[asked.position.line] + "\n"]
        place = types.Position(0, asked.position.character)
        column = self.server.workspace.position_codec.position_from_client_units(lines, place)
        return Cursor(draft, asked.position.line, column.character)

    def _range(self, draft: Draft, row: int, start: int, end: int) -> types.Range:
        """Most editors count columns in UTF-16."""
        units = self.server.workspace.position_codec.client_num_units
        first, last = (types.Position(row, units(draft.lines[row][:n])) for n in (start, end))
        return types.Range(first, last)


def _verbatim(text: str) -> types.MarkupContent:
    """No line of it is a fence, since an author's words never start one."""
    return types.MarkupContent(types.MarkupKind.Markdown, f"```text\n{text}\n```")
