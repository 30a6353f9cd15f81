"""The language server: verdicts, statements and ids while a note is being written."""
