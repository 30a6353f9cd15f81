"""Going all in or folding before the flop: equilibria, and exact checks of them."""
