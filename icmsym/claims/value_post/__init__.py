"""The claims of the expected-value post."""

from . import calling, house_edges

CLAIMS = (
    house_edges.roulette_black,
    house_edges.roulette_edge,
    house_edges.craps_pass,
    house_edges.hard_eight,
    calling.call_ev,
    calling.flop_combinations,
    calling.range_dot_product,
)
