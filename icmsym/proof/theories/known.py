"""The theories that every proof may use, in the order in which they are asked."""

from .analysis.exponentials import Exponentials
from .analysis.roots import Roots
from .analysis.slopes import Slopes
from .integers import Integers
from .limits.theory import Limits
from .lists import Lists
from .sums.factorials import Factorials
from .sums.members import Members
from .sums.powers import Powers
from .sums.theory import Totals

THEORIES = (
    Integers(),
    Lists(),
    Powers(),
    Factorials(),
    Members(),
    Totals(),
    Exponentials(),
    Slopes(),
    Roots(),
    Limits(),
)
