"""The trusted code. It imports nothing else of icmsym; docs/trust.md says what it assumes."""
