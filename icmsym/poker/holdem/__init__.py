"""Hold'em cards, ranges, showdowns and tells."""
