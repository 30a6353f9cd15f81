"""The claims of the paper and the two posts, one proof script for each."""
