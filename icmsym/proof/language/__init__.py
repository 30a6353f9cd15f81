"""The language of statements, conditions and derivation files. Text is parsed, never evaluated."""
