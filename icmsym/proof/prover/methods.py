"""The prover's methods, as a verdict names them."""

ALGEBRA = "algebra"
AM_GM = "the inequality of the means"
BOTH_SIDES = "squaring both sides"
BRANCHES = "cases of abs, min and max"
CONSTANTS = "algebraic constants as coefficients"
FORMULAS = "cases of and and or"
GROEBNER = "a combination of the equations"
HOMOGENISING = "homogenising by an equation"
LINEAR = "a combination of the linear hypotheses"
# These names tell a reader nothing that can be followed.
SEARCHES = (
    CASES := "splitting the domain",
    COEFFICIENTS := "signs of coefficients in slack variables",
    COMPLETED_SQUARE := "completing a square",
    DIVISION := "division by a hypothesis",
    ELIMINATION := "solving a hypothesis for a variable",
    FACTOR_OF_FACT := "a factor of a hypothesis",
    FACTORS := "expanding and factoring",
    PARTS := "signs of the parts",
    POLYA := "a Polya multiplier",
    ROOTS := "naming the roots",
    SQUARES := "sums of squares",
    SQUARING := "squaring",
)
