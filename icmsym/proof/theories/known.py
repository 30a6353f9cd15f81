"""The theories that every proof may use, in the order in which they are asked."""

from .integers import Integers

THEORIES = (Integers(),)
