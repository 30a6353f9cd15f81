"""Statements of the kind that users ask, each with its conditions. The labels are model-labelled:
the tests hold a true one against exact values at random points, and a false one to its witness."""

# ruff: noqa: E501  (one statement a line)

ABC, ABCD, ABCDE = (", ".join(f"{v} > 0" for v in "abcde"[:n]) for n in (3, 4, 5))
PRIZES = "m1 >= m2 >= m3 >= 0"
STEEP = "m1 > m2 > m3 > 0"
XY = "x > 0, y > 0, x + y < 1"
XYZ = "x > 0, y > 0, z > 0, x + y + z < 1"
WAGER = "-y < w < x"
PAY = "[50, 30, 20]"
M = "[m1, m2, m3]"


def shares(k):
    names = ["x", "y", *(f"z{i + 1}" for i in range(k))]
    return ", ".join(f"{name} > 0" for name in names) + f", {' + '.join(names)} < 1"


def flip(hero, others, prizes):
    """The mean equity after a coin flip for w chips; `{0}` and `{1}` are + and - in turn."""
    table = f"equity([{hero}, {others}], {prizes})"
    return f"({table.format('+', '-')} + {table.format('-', '+')})/2"


def bubble(others, prizes):
    now, win, lose = (
        f"equity([{pair}, {others}], {prizes})" for pair in ("a, b", "a + w, b - w", "a - w, b + w")
    )
    return f"({now} - {lose})/({win} - {now})"


TRUE = {
    "more chips, three players": (f"equity([a + h, b, c], {PAY}) > equity([a, b, c], {PAY})", f"{ABC}, h > 0"),
    "more chips, symbolic prizes": (f"equity([a + h, b, c, d], {M}) > equity([a, b, c, d], {M})", f"{ABCD}, h > 0, {STEEP}"),
    "more chips, as a derivative": (f"diff(equity([a, b, c, d, e], {PAY}), a) > 0", ABCDE),
    "chips won from an opponent": (f"equity([a + w, b - w, c], {M}) > equity([a, b, c], {M})", f"{ABC}, 0 < w < b, {PRIZES}, m1 > m3"),
    "the larger stack has more": (f"equity([a, b, c, d], {PAY}) > equity([b, a, c, d], {PAY})", f"{ABCD}, a > b"),
    "more equity means more chips": ("a > b", f"{ABC}, equity([a, b, c], {PAY}) > equity([b, a, c], {PAY})"),
    "a richer opponent hurts": (f"diff(equity([a, b, c, d], {M}), b) < 0", f"{ABCD}, {STEEP}"),
    "below first prize": (f"equity([a, b, c], {M}) < m1", f"{ABC}, {STEEP}"),
    "above last prize": (f"equity([a, b, c], {M}) > m3", f"{ABC}, {STEEP}"),
    "at most first prize, five players": (f"equity([a, b, c, d, e], {M}) <= m1", f"{ABCDE}, {PRIZES}"),
    "at least the winner's share": (f"equity([a, b, c, d], {M}) >= m1*a/(a + b + c + d)", f"{ABCD}, {PRIZES}"),
    "the leader has less than its share": (f"equity([a, b, c], {PAY}) < 100*a/(a + b + c)", "a > b > c > 0"),
    "the leader, opponents unordered": (f"equity([a, b, c, d], {M}) < (m1 + m2 + m3)*a/(a + b + c + d)", f"{ABCD}, a > b, a > c, a > d, {STEEP}"),
    "the short stack has more than its share": (f"equity([c, a, b], {PAY}) > 100*c/(a + b + c)", "a > b > c > 0"),
    "the leader has more than the mean": (f"equity([a, b, c], {M}) >= (m1 + m2 + m3)/3", f"a >= b >= c > 0, {PRIZES}"),
    "bubble factor, three players": (f"{bubble('c', '[65, 35]')} > 1", f"{ABC}, 0 < w < a, w < b"),
    "bubble factor, four players": (f"{bubble('c, d', PAY)} > 1", f"{ABCD}, 0 < w < a, w < b"),
    "bubble factor, winner takes all": (f"{bubble('c', '[1]')} = 1", f"{ABC}, 0 < w < a, w < b"),
    "uneven opponents help": (f"equity([a, b + w, b - w], {PAY}) > equity([a, b, b], {PAY})", "a > 0, 0 < w < b"),
    "uneven opponents, symbolic prizes": (f"equity([a, b, c, d], {M}) >= equity([a, (b + c)/2, (b + c)/2, d], {M})", f"{ABCD}, {PRIZES}"),
    "even opponents are the worst": ("equity([a, b, c, d], [1, 1]) >= equity([a, (b + c + d)/3, (b + c + d)/3, (b + c + d)/3], [1, 1])", ABCD),
    "merged opponents help": (f"equity([a, b + c, d], {M}) > equity([a, b, c, d], {M})", f"{ABCD}, {STEEP}"),
    "concave, three players": (f"diff(equity([a + w, b - w, c], {M}), w, 2) < 0", f"{ABC}, -a < w < b, {STEEP}"),
    "concave, four players": (f"diff(equity([a + w, b - w, c, d], {M}), w, 2) < 0", f"{ABCD}, -a < w < b, {PRIZES}, m2 > 0"),
    "concave, whatever first prize": (f"diff(equity([a + w, b - w, c], {M}), w, 2) < 0", f"{ABC}, -a < w < b, m2 > m3"),
    "convex for a bystander": (f"diff(equity([c, a + w, b - w, d], {M}), w, 2) > 0", f"{ABCD}, -a < w < b, {STEEP}"),
    "a coin flip costs": (f"{flip('a {0} w', 'b {1} w, c', M)} < equity([a, b, c], {M})", f"{ABC}, 0 < w < a, w < b, {STEEP}"),
    "a coin flip pays a bystander": (f"{flip('c', 'a {0} w, b {1} w', PAY)} > equity([c, a, b], {PAY})", f"{ABC}, 0 < w < a, w < b"),
    "heads-up is linear": ("equity([a, b], [m1, m2]) = m2 + (m1 - m2)*a/(a + b)", "a > 0, b > 0"),
    "prizes are conserved": (f"equity([a, b, c], {M}) + equity([b, a, c], {M}) + equity([c, a, b], {M}) = m1 + m2 + m3", ABC),
    "scale does not matter": (f"equity([t*a, t*b, t*c], {M}) = equity([a, b, c], {M})", f"{ABC}, t > 0"),
    "equal stacks share equally": (f"equity([a, b, c], {M}) = (m1 + m2 + m3)/3", "a > 0, a = b, b = c"),
    "half the chips": ("equity([a, b, c], [1, 1]) >= 5/6", f"{ABC}, a + b + c = 1, a >= 1/2"),
    "doubling up does not double": (f"equity([2*a, b - a, c], {PAY}) < 2*equity([a, b, c], {PAY})", f"{ABC}, b > a"),
    "Lemma 1": ("q(x, y, z1, z2) = y/(x + y)*p(x + y, z1, z2) - p(y, z1, z2, 1 - x - y - z1 - z2)", shares(2)),
    "g_1 rises": ("diff(g(w, y, z), w) > 0", f"{XYZ}, {WAGER}"),
    "g_3 is convex": ("diff(g(w, y, z1, z2, z3), w, 2) > 0", f"{shares(3)}, {WAGER}"),
    "g_5 is convex": ("diff(g(w, y, z1, z2, z3, z4, z5), w, 2) > 0", f"{shares(5)}, {WAGER}"),
    "q_2 is concave": ("diff(q(x - w, y + w, z1, z2), w, 2) < 0", f"{shares(2)}, {WAGER}"),
    "q is below the chance of winning": ("q(x, y, z) < y", XYZ),
    "the larger stack first is likelier": ("p(x, y) > p(y, x)", f"{XY}, x > y"),
    "the short stack is second under half the time": ("p(y, x) + p(z, x) < 1/2", "0 < x <= y, x <= z, x + y + z = 1"),
    "bluffs are under half of all bets": ("b/(P + 2*b) < 1/2", "P > 0, b > 0"),
    "calls fall with the bet": ("diff(P/(P + b), b) < 0", "P > 0, b >= 0"),
    "pot odds": ("h*(P + b) - (1 - h)*b > 0", "P > 0, b > 0, h > b/(P + 2*b)"),
    "variance of a coin": ("h*(1 - h) <= 1/4", "0 <= h <= 1"),
}  # fmt: skip

FALSE = {
    "more chips, any prizes": (f"equity([a + h, b, c], {M}) >= equity([a, b, c], {M})", f"{ABC}, h > 0, m1 > 0, m2 > 0, m3 > 0"),
    "more chips, flat prizes allowed": (f"equity([a + h, b, c], {M}) > equity([a, b, c], {M})", f"{ABC}, h > 0, {PRIZES}"),
    "more chips, stacks of any sign": (f"equity([a + 1, b, c], {PAY}) > equity([a, b, c], {PAY})", "b > 0, c > 0"),
    "a richer opponent helps": (f"diff(equity([a, b, c, d], {PAY}), b) > 0", ABCD),
    "equity is the chip share": (f"equity([a, b, c], {PAY}) = 100*a/(a + b + c)", ABC),
    "everyone has less than their share": (f"equity([a, b, c], {PAY}) <= 100*a/(a + b + c)", ABC),
    "the leader has more than its share": (f"equity([a, b, c], {PAY}) > 100*a/(a + b + c)", "a > b > c > 0"),
    "the middle stack has more than its share": (f"equity([b, a, c], {PAY}) > 100*b/(a + b + c)", "a > b > c > 0"),
    "the middle stack has less than its share": (f"equity([b, a, c], {PAY}) < 100*b/(a + b + c)", "a > b > c > 0"),
    "an average stack has at most its share": (f"equity([a, b, c, d], {PAY}) <= 25", f"{ABCD}, 3*a = b + c + d"),
    "a tied leader has less than its share": (f"equity([a, b, c], {PAY}) < 100*a/(a + b + c)", "a >= b >= c > 0"),
    "above second prize": (f"equity([a, b, c], {M}) >= m2", f"{ABC}, {STEEP}"),
    "the leader is above second prize": (f"equity([a, b, c], {M}) >= m2", f"a > b > c > 0, {STEEP}"),
    "above last prize on the bubble": (f"equity([a, b, c, d], {PAY}) >= 20", ABCD),
    "well below first prize": (f"equity([a, b, c], {PAY}) < 49.999", ABC),
    "strictly below first prize": (f"equity([a, b, c], {M}) < m1", f"{ABC}, {PRIZES}"),
    "bubble factor below 2": (f"{bubble('c, d', '[1, 1, 1]')} < 2", f"{ABCD}, 0 < w < a, w < b"),
    "bubble factor above 1.01": (f"{bubble('c', '[65, 35]')} > 1.01", f"{ABC}, 0 < w < a, w < b"),
    "bubble factor with no bet": (f"{bubble('c', '[65, 35]')} >= 1", f"{ABC}, 0 <= w < a, w < b"),
    "bubble factor, winner takes all": (f"{bubble('c', '[1]')} > 1", f"{ABC}, 0 < w < a, w < b"),
    "even opponents help": (f"equity([a, b + w, b - w], {PAY}) < equity([a, b, b], {PAY})", "a > 0, 0 < w < b"),
    "uneven opponents, strictly": (f"equity([a, b, c], {PAY}) > equity([a, (b + c)/2, (b + c)/2], {PAY})", ABC),
    "any transfer between opponents helps": (f"equity([a, b + w, c - w], {PAY}) >= equity([a, b, c], {PAY})", f"{ABC}, 0 < w < c"),
    "only the opponents' total matters": (f"equity([a, b, c], {M}) = equity([a, b + c], {M})", f"{ABC}, {STEEP}"),
    "convex for a bettor": (f"diff(equity([a + w, b - w, c], {M}), w, 2) > 0", f"{ABC}, -a < w < b, {STEEP}"),
    "concave, any prizes": (f"diff(equity([a + w, b - w, c], {M}), w, 2) <= 0", f"{ABC}, -a < w < b, m1 > m2 > 0, m1 > m3 > 0"),
    "strictly concave, flat prizes allowed": (f"diff(equity([a + w, b - w, c], {M}), w, 2) < 0", f"{ABC}, -a < w < b, {PRIZES}, m1 > m3"),
    "concave for a bystander": (f"diff(equity([c, a + w, b - w, d], {M}), w, 2) <= 0", f"{ABCD}, -a < w < b, {STEEP}"),
    "a coin flip costs heads-up": (f"{flip('a {0} w', 'b {1} w', '[65, 35]')} < equity([a, b], [65, 35])", "0 < w < a, w < b"),
    "a three-way flip costs": (f"{flip('a {0} w', 'b {0} v, c {1} w {1} v', '[1, 1]')} <= equity([a, b, c], [1, 1])", "0 < w < a, 0 < v < b, w + v < c"),
    "a three-way flip pays a bystander": (f"{flip('d', 'a {0} 2*w, b {1} w, b {1} w', '[1, 1, 1]')} >= equity([d, a, b, b], [1, 1, 1])", "d > 0, 0 < w < b, 2*w < a"),
    "doubling up doubles": (f"equity([2*a, b - a, c], {PAY}) >= 2*equity([a, b, c], {PAY})", f"{ABC}, b > a"),
    "half the chips": ("equity([a, b, c], [1, 1]) > 5/6", f"{ABC}, a + b + c = 1, a >= 1/2"),
    "five players, symbolic prizes": (f"equity([a, b, c, d, e], {M}) > m3", f"a > b > c > d > e > 0, {STEEP}"),
    "Lemma 1 with a plus": ("q(x, y, z) = y/(x + y)*p(x + y, z) + p(y, z, 1 - x - y - z)", XYZ),
    "Lemma 1 without hypotheses": ("q(x, y) = y/(x + y)*p(x + y) - p(y, 1 - x - y)", "x > 0, y > 0"),
    "the printed wager range": ("diff(g(w, y), w, 2) > 0", f"{XY}, x <= y, x - 1 <= w <= 1 - x"),
    "g at the end of the range": ("g(w, y, z) > 0", f"{XYZ}, -y <= w <= x"),
    "q_2 is convex": ("diff(q(x - w, y + w, z1, z2), w, 2) > 0", f"{shares(2)}, {WAGER}"),
    "the printed index": ("p(y + w, z, u) = z*u*g(w, y, z, u)", f"x > 0, y > 0, z > 0, u > 0, x + y + z + u < 1, {WAGER}"),
    "order does not matter": ("p(x, y) = p(y, x)", XY),
    "second place is at most a third": ("p(y, x) + p(z, x) <= 1/3", "x > 0, y > 0, z > 0, x + y + z = 1"),
    "second place is at most 0.499": ("p(y, x) + p(z, x) <= 0.499", "x > 0, y > 0, z > 0, x + y + z = 1"),
    "bluffs are under a third of all bets": ("b/(P + 2*b) < 1/3", "P > 0, b > 0"),
    "a small bet is always called": ("P/(P + b) >= 1", "P > 0, 0 < b < P/100"),
    "variance of a coin": ("h*(1 - h) < 1/4", "0 <= h <= 1"),
}  # fmt: skip
