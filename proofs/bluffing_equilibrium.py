"""The bluffing post's game (pot 1, bet 1, a fair coin for the better hand), in plain SymPy."""

from sympy import Rational, solve, symbols

bluff, call = symbols("bluff call")
POT, BET, PRIOR = 1, 1, Rational(1, 2)

# The bettor always bets a winner, and checks a loser (winning nothing) unless bluffing.
winner = call * (POT + BET) + (1 - call) * POT
loser = bluff * (call * -BET + (1 - call) * POT)
bettor = PRIOR * winner + (1 - PRIOR) * loser
caller = POT - bettor

if __name__ == "__main__":
    # In a mixed equilibrium neither player's own chance changes their value.
    (mix,) = solve([bettor.diff(bluff), caller.diff(call)], [bluff, call], dict=True)
    found = mix[bluff], mix[call], bettor.subs(mix), caller.subs(mix)
    if found != tuple(map(Rational, ("0.5", "0.5", "0.75", "0.25"))):
        raise SystemExit(f"the post's figures differ from {found}")
    print("bluff {}, call {}, values {} and {}".format(*found))
