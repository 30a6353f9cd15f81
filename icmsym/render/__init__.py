"""Checked results as LaTeX, Markdown, terminal text and plots."""
