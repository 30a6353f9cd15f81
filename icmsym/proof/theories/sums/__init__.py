"""What is defined by one step on an integer: powers, factorials, finite sums, members of lists."""
