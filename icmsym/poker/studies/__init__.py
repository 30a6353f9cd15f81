"""The sources' experiments on real results. What comes out are estimates, in floats."""
