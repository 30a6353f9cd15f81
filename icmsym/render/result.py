"""The base of every result: it describes itself once, for the terminal and for a notebook."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from .blocks import Block
from .markdown import Markdown
from .terminal import Terminal


class Shown(ABC):
    """A dataclass that derives from this needs `repr=False`."""

    @abstractmethod
    def _blocks(self) -> Sequence[Block]: ...

    def __repr__(self) -> str:
        return Terminal().blocks(self._blocks())

    def _repr_markdown_(self) -> str:
        return Markdown().blocks(self._blocks())
