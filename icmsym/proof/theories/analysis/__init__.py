"""Analysis: exp, log and real powers, derivatives, limits, series and integrals."""
