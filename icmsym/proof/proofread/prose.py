"""Sentences, and what their words say of the formulas in them. All of this is guessed.

In the text of a sentence, each formula is one FORMULA.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from icmsym.proof.language.tex.pieces import Boundary, Comment, Formula, Piece, Trouble, Words

FORMULA = "\N{OBJECT REPLACEMENT CHARACTER}"
# How a formula is introduced.
DEFINED, IMPOSED, DERIVED, STATED = "defined", "imposed", "derived", "stated"


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{pattern})\b", re.IGNORECASE)


_END = re.compile(r"(?<!\b[a-z]\.[a-z])(?<!\bcf)[.?!]+(?=\s|$)")
_CUES = {
    DEFINED: _words(r"defin\w+|denote\w*|let|write|put|set|where|call|introduce|try(?:ing)?|take"),
    IMPOSED: _words(
        r"if|iff|when(?:ever)?|unless|suppose|assum\w+|provided|such that|subject to|satisf\w+|"
        r"requir\w+|needs?|wants?|must|(?<!boundary )conditions?|constraints?|impos\w+"
    ),
    DERIVED: _words(
        r"then|so|hence|thus|therefore|gives?|yields?|obtains?|gets?|ha(?:ve|s)|finds?|prove|"
        r"show|follows|impl(?:y|ies)|becomes?|since|because|note|recall|observe|consequently|"
        r"putting|plugging|substituting"
    ),
}
_SOLVING = _words(
    r"solv\w+|solutions?|equations?|equat(?:e|es|ing)|indifferen\w+|setting|roots? of|"
    r"break-?even|breaks? even|equilibrium|first-order|optim\w+|maximi[sz]\w+|minimi[sz]\w+"
)
_DENYING = _words(
    r"false|wrong|incorrect\w*|mistake\w*|erro(?:r|neous)\w*|fallacy|tempting|contradiction|"
    r"absurd|not (?:true|hold|have|the case)|fails?|whether|disprove|modulo|mod"
)
_INTRODUCING = _words(r"let|suppose|assum\w+|defin\w+|fix|take|write|set|put|given|consider|try\w*")
_PASSING = _words(
    r"if|iff|when(?:ever)?|unless|cases?|example|e\.g|instance|otherwise|either|or|not|at|near|"
    r"say|trivial\w*|equality"
)
_LIMITING = _words(rf"(?:for|on)(?: all| any| every)?(?=\s*{FORMULA})")
_WITH = _words("with|for")
_GOAL = _words(r"prove|show|check|verify|claim|whether")
_TRAILING = re.compile(
    r"[\s,;(]*(?:where|for|if|when\w*|since|as|because|with|provided|given|using|noting|"
    r"assuming|by|which holds|valid)\b"
)
_UNIVERSAL = _words(r"for (?:all|every|any|each)|identity|always")
_KIND_WORDS = {
    "positive": r"(?<!non-)(?<!not )positive",
    "nonnegative": r"non-?negative",
    "negative": r"(?<!non-)(?<!not )negative",
    "nonzero": r"non-?zero",
    "integer": r"integers?",
    "natural": r"natural numbers?|whole numbers?",
    "real": r"reals?",
    "chance": r"probability|probabilities",
    "random": r"random variables?",
    "other": r"matri(?:x|ces)|vectors?|operators?|complex|quaternions?|permutations?|elements?",
}
_KINDS = {kind: _words(pattern) for kind, pattern in _KIND_WORDS.items()}
_KIND = rf"(?:{'|'.join(_KIND_WORDS.values())})"
_FILLER = r"(?:an?|the|any|all|two|three|some|both|strictly|distinct|fixed|arbitrary|square|"
_FILLER += (
    r"independent|invertible|symmetric|discrete|continuous|iid|numbers?|constants?|parameters?|and)"
)
_DESCRIPTION = rf"(?:(?:{_KIND}|{_FILLER})\b[ ,]*)+"
_GROUP = re.compile(rf"{FORMULA}(?:(?:[\s,]|and\b)*{FORMULA})*")
_BEFORE = re.compile(rf"\b{_DESCRIPTION}$", re.IGNORECASE)
_AFTER = re.compile(rf"\s*(?:be|is|are)\s+(?:{FORMULA} ?)?({_DESCRIPTION})?", re.IGNORECASE)
_BESIDE = re.compile(rf"\s*({_DESCRIPTION})", re.IGNORECASE)
_HABIT = _words(r"positive (?:reals?|numbers)|variables are positive")
_NEAR = 200


@dataclass
class Sentence:
    text: str = ""
    formulas: list[Formula] = field(default_factory=list)

    @property
    def gaps(self) -> list[str]:
        """The words before each formula, and after the last."""
        return self.text.split(FORMULA)

    def clause(self, formula: int) -> str:
        """Without the explanation that a colon adds after this formula."""
        start = len(FORMULA.join(self.gaps[: formula + 1]))
        return self.text[:start] + self.text[start:].partition(":")[0]

    def described(self) -> Iterator[tuple[range, set[str], bool]]:
        """Formulas in a row, the kinds that they are said to be, and if they are introduced."""
        count = 0
        for group in _GROUP.finditer(self.text):
            lead = self.text[max(group.start() - _NEAR, 0) : group.start()]
            before, after = _BEFORE.search(lead), _AFTER.match(self.text, group.end())
            if not after and "dots" in self.formulas[count].latex:
                after = _BESIDE.match(self.text, group.end())
            words = f"{before[0] if before else ''} {(after[1] or '') if after else ''}"
            kinds = {kind for kind, pattern in _KINDS.items() if pattern.search(words)}
            is_new = bool(after and after[0].split()[0] == "be")
            start, count = count, count + group[0].count(FORMULA)
            yield range(start, count), kinds, is_new


def sentences(pieces: Iterable[Piece]) -> Iterator[Sentence | Boundary | Comment | Trouble]:
    """A mark inside a sentence comes before that sentence."""
    now = Sentence()
    for piece in pieces:
        if isinstance(piece, Formula):
            now.text += FORMULA
            now.formulas.append(piece)
        elif isinstance(piece, Words):
            text = piece.text.replace(FORMULA, " ")
            is_after_display = now.text.rstrip().endswith(FORMULA) and now.formulas[-1].is_display
            if is_after_display and text.lstrip()[:1].isupper():
                text = f". {text}"
            *ended, rest = _END.split(text)
            for words in ended:
                yield Sentence(now.text + words, now.formulas)
                now = Sentence()
            now.text += f"{rest} "
        else:
            if isinstance(piece, Boundary) and not _is_inside(piece, now):
                yield now
                now = Sentence()
            yield piece
    yield now


def _is_inside(boundary: Boundary, sentence: Sentence) -> bool:
    """Blank lines often stand around a display, in the middle of its sentence."""
    return boundary.kind == "paragraph" and bool(sentence.text.strip())


def cue(before: str) -> str:
    """The last word that tells counts, unless a formula after it has used it up."""
    before = before[-2 * _NEAR :]
    found = [(m.end(), kind) for kind, pattern in _CUES.items() for m in pattern.finditer(before)]
    if re.search(r"(?:must|we) have\W*$", before) and "must" in before[-20:]:
        return IMPOSED
    for end, kind in sorted(found, reverse=True):
        rest = before[end:]
        is_open = FORMULA not in rest or re.search(r"\b(?:and|by|as|be)\W*$", rest)
        if kind == DERIVED or is_open:
            return kind
    return STATED


def is_solving(text: str) -> bool:
    return bool(_SOLVING.search(text))


def is_denying(text: str) -> bool:
    return bool(_DENYING.search(text))


def is_universal(text: str) -> bool:
    return bool(_UNIVERSAL.search(text))


def is_goal(before: str) -> bool:
    """Whether a formula after these words is only to be shown."""
    goals = [found.end() for found in _GOAL.finditer(before)]
    return bool(goals) and not re.search(r"\b(?:if|for|when|where)\b", before[goals[-1] :])


def is_concluded(before: str) -> bool:
    """Whether a formula after these words of a theorem is what it asserts."""
    clause = _CUES[DERIVED].split(before[-2 * _NEAR :])[-1]
    return not any(p.search(clause) for p in (_INTRODUCING, _CUES[IMPOSED], _CUES[DEFINED], _WITH))


def is_lasting(text: str, *, is_aside: bool) -> bool:
    """Whether the formulas of a sentence still hold after it. An aside has an equation and no
    display, as in "c(x) = 1 for x > b"."""
    if is_denying(text):
        return False
    if _INTRODUCING.search(text) or _GOAL.search(text):
        return True
    return not _PASSING.search(text) and not (is_aside and _LIMITING.search(text))


def is_replacing(text: str) -> bool:
    return bool(re.search(r"\b(?:let|for|take|fix|now|instead)\b", text, re.IGNORECASE))


def is_trailing(after: str) -> bool:
    """Whether the words after a display give its conditions."""
    return bool(_TRAILING.match(after))


def speaks_of(pieces: Iterable[Piece], pattern: str) -> bool:
    return any(re.search(pattern, p.text, re.IGNORECASE) for p in pieces if isinstance(p, Words))


def speaks_of_positives(pieces: Iterable[Piece]) -> bool:
    """Some authors take every letter to be positive, and only say so now and then."""
    return sum(len(_HABIT.findall(p.text)) for p in pieces if isinstance(p, Words)) >= 3
