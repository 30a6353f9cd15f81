"""The algorithms that compute the Independent Chip Model."""
