"""The theories that every proof may use, in the order in which they are asked."""

from .analysis.exponentials import Exponentials
from .analysis.roots import Roots
from .analysis.slopes import Slopes
from .integers import Integers
from .lists import Lists

THEORIES = (Integers(), Lists(), Exponentials(), Slopes(), Roots())
