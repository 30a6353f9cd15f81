r"""Chances and indicators, read leniently: unknowns whose arguments are events.

An event is a comparison, a name or an unknown, or `and`, `or`, `not` and `forall` of events.
"""

from contextlib import suppress
from dataclasses import replace

from icmsym.base.errors import InputError, LimitError
from icmsym.proof.language.limits import MAX_NESTING, TOO_DEEP
from icmsym.proof.language.syntax import Node, joined

from . import vocabulary as v
from .layout import Sign, depths, shown
from .operators import Operators
from .runs import DOTS, folded
from .unknowns import CHANCE, CONDITIONAL, INDICATOR, UNKNOWN, unknown

_EITHER, _BOTH, _WITHOUT = (r"\cup", v.OR), (r"\cap", v.AND), r"\setminus"
_OF_EVENTS = (*v.RELATIONS, *_EITHER, *_BOTH, v.MID)
_COMPLEMENTS = ("c", "C", r"\complement")


class Events(Operators):
    def _operand(self) -> Node | None:
        found = (self._chance() or self._indicator()) if self.is_lenient else None
        return self.raised(found) if found else super()._operand()

    def _chance(self) -> Node | None:
        signs, start = self.signs, self.signs.position
        if (at := signs.take(v.CHANCE, "P")) is None:
            return None
        below = signs.take("_")
        inside = signs.bracket()[1:-1] if signs.next.text in v.GROUPS else []
        if inside and (at.text == v.CHANCE or self._is_chance(below.parts[0] if below else inside)):
            if below is None:
                signs.skip_bracket()
                return self._of_events(inside, at)
            if _is_capital(below.parts[0]) and not signs.bracket_holds(",", *_OF_EVENTS):
                signs.skip_bracket()  # P_X(r)
                event = self._event([*below.parts[0], at.sign("="), *inside])
                return Node(UNKNOWN, at, (event,), CHANCE)
        signs.position = start
        return None

    def _is_chance(self, inside: list[Sign]) -> bool:
        """Of a plain P, which may also be a pot or a polynomial."""
        if self.signs.bracket_holds(*_OF_EVENTS):
            return True
        is_event = _is_capital(inside) or [sign.text for sign in inside] == [v.TEXT]
        is_event |= [sign.text for sign in inside].count("|") == 1
        return is_event and self.symbols.context.has_chances and not self.symbols.is_function("P")

    def _indicator(self) -> Node | None:
        signs, start = self.signs, self.signs.position
        at = signs.take("I", r"\mathbf", r"\mathbb")
        if at and (not at.parts or shown(at.parts[0]).strip() in ("1", "I")):
            inside = below.parts[0] if (below := signs.take("_")) else signs.bracket()
            is_whole = below or (signs.next.text in v.GROUPS and len(inside) > 2)
            if is_whole and any(sign.text in v.COMPARISONS for sign in inside):
                if not below:
                    signs.skip_bracket()
                return Node(UNKNOWN, at, (self._event(inside),), INDICATOR)
        signs.position = start
        return None

    def _of_events(self, inside: list[Sign], at: Sign) -> Node:
        sides = _split(inside, v.MID)
        sides = sides if len(sides) > 1 else _split(inside, "|")
        if len(sides) != 2 or not all(sides):
            return Node(UNKNOWN, at, (self._event(inside, ","),), CHANCE)
        return Node(UNKNOWN, at, tuple(self._event(side, ",") for side in sides), CONDITIONAL)

    def _event(self, signs: list[Sign], *commas: str, depth: int = 0) -> Node:
        """What has no structure that is read is still one event."""
        if depth > MAX_NESTING // 2:
            raise signs[0].error(TOO_DEEP, LimitError)
        try:
            return self._compound(signs, commas, depth + 1)
        except LimitError:
            raise
        except InputError:
            return unknown(signs, self.symbols)

    def _compound(self, signs: list[Sign], commas: tuple[str, ...], depth: int) -> Node:
        at = signs[0]
        is_comparison = len(_split(signs, *v.RELATIONS)) > 1
        if not (is_comparison or all(map(_is_capital, _split(signs, *commas)))):
            commas = ()  # The order in P(x, y) matters.
        is_listed = len(_split(signs, *commas)) > 1
        if not is_listed and len(_split(signs, *_EITHER, *_BOTH, _WITHOUT)) > 1:
            kinds = (_EITHER, _BOTH, (_WITHOUT,))
            if sum(len(_split(signs, *kind)) > 1 for kind in kinds) > 1:
                raise at.error("this event needs brackets")
        for word, marks in (("and", commas), ("or", _EITHER), ("and", _BOTH), ("", (_WITHOUT,))):
            if len(parts := _split(signs, *marks)) > 1:
                if not all(parts):
                    raise at.error("an event is missing")
                self.symbols.events.update(part[0].text for part in parts if len(part) == 1)
                return self._joined_events(word, parts, depth)
        if is_comparison:
            reader = self.reader(signs, at)
            found = reader.formula()
            reader.signs.finish()
            return found
        *start, last = signs
        is_raised = last.text == "^" and (_is_capital(start) or _is_bracket(start))
        if is_raised and shown(last.parts[0]).strip() in _COMPLEMENTS:
            return Node("not", at, (self._event(start, depth=depth),))
        if at.text == r"\bar" and not start and at.parts[0]:
            return Node("not", at, (self._event(at.parts[0], depth=depth),))
        if _is_bracket(signs):
            return self._event(signs[1:-1], depth=depth)
        spelt = {sign.text for sign in signs}
        if 1 < len(spelt) == len(signs) and spelt <= self.symbols.events:
            self.symbols.guesses[f"{shown(signs).strip()} as an intersection"] = None
            return self._joined_events("and", [[sign] for sign in signs], depth)
        if _is_capital(signs) and last.text != "^":
            with suppress(InputError):
                return self.reader(signs, at).symbol()[0]
        return unknown(signs, self.symbols)

    def _joined_events(self, word: str, parts: list[list[Sign]], depth: int) -> Node:
        events = [
            Node(DOTS, part[0]) if _is_dots(part) else self._event(part, depth=depth)
            for part in parts
        ]
        if not word:
            first, *others = map(self.value, events)
            return joined("and", [first, *(Node("not", other.at, (other,)) for other in others)])
        runs = folded([(",", event) for event in events], "list", self.symbols)
        quantifier = "forall" if word == "and" else "exists"
        found = (replace(e, text=quantifier) if e.text == "list" else e for _, e in runs)
        return joined(word, [*found])


def _split(signs: list[Sign], *marks: str) -> list[list[Sign]]:
    parts: list[list[Sign]] = [[]]
    for sign, depth in zip(signs, depths(signs), strict=True):
        if depth == 0 and sign.text in marks:
            parts.append([])
        else:
            parts[-1].append(sign)
    return parts


def _is_dots(signs: list[Sign]) -> bool:
    return [sign.text for sign in signs] == [v.DOTS]


def _is_capital(signs: list[Sign]) -> bool:
    """One letter, with any scripts."""
    is_letter = bool(signs) and signs[0].text in v.LETTERS and signs[0].text.isupper()
    return is_letter and all(sign.text in ("_", "^") for sign in signs[1:])


def _is_bracket(signs: list[Sign]) -> bool:
    is_whole = len(signs) > 2 and all(depth > 0 for depth in [*depths(signs)][1:-1])
    return is_whole and v.GROUPS.get(signs[0].text) == signs[-1].text
