"""The commands that are read, by what they do. Any other is refused by its name."""

from icmsym.render.latex_text import GREEK


def _commands(names: str) -> set[str]:
    return {"\\" + name for name in names.split()}


def _meaning(meaning: str, names: str, characters: str = "") -> dict[str, str]:
    return dict.fromkeys([*_commands(names), *characters], meaning)


# Signs that the layout makes.
ROW, CONTINUED, COLUMN, WIDE = "\\\\", r"\\ in one formula", "&", r"\quad"
TEXT, WORD, MEAN, UPRIGHT_D = r"\text", r"\operatorname", r"\mathbb{E}", r"\mathrm{d}"
DOTS, DIGIT_COMMA, LEFT_BAR, RIGHT_BAR = r"\dots", "{,}", r"\lvert", r"\rvert"
MID = r"\mid"

ROWS = {ROW, CONTINUED}
BREAKS = {*ROWS, COLUMN, WIDE}
COMPARISONS = {"=", "<", ">", "<=", ">=", "!=", "~="}
OPERATORS = {"+", "-", "*", "/"}
BRACKETS = {"(": ")", "[": "]", r"\{": r"\}", LEFT_BAR: RIGHT_BAR}
CLOSING = set(BRACKETS.values())
SHOWN = {CONTINUED: ROW, LEFT_BAR: "|", RIGHT_BAR: "|"}

LETTERS = {
    **{"\\" + name: letter for letter, name in GREEK.items()},
    **{
        rf"\var{name}": letter
        for letter, name in GREEK.items()
        if name in ("epsilon", "theta", "rho", "phi")
    },
    **{letter: letter for letter in GREEK},
    **{letter: letter for letter in "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"},
    r"\ell": "ell",
}
TRANSCENDENTAL = {"sin", "cos", "tan", "log", "ln", "exp"}
ACCENTS = {r"\hat": "hat", r"\bar": "bar", r"\tilde": "tilde"}
RAISED = dict(zip("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-", strict=True))
SYNONYMS = {
    **_meaning("<=", "le leq leqslant leqq", "≤⩽"),
    **_meaning(">=", "ge geq geqslant geqq", "≥⩾"),
    **_meaning("!=", "ne neq", "≠"),
    **_meaning("~=", "approx", "≈"),
    **_meaning("<", "lt"),
    **_meaning(">", "gt"),
    **_meaning("-", "", "\N{MINUS SIGN}\N{EN DASH}"),
    **_meaning("*", "cdot times ast", "\N{MULTIPLICATION SIGN}·⋅"),
    **_meaning("/", "div slash", "÷"),
    **_meaning("'", "prime", "\N{PRIME}\N{RIGHT SINGLE QUOTATION MARK}"),
    **_meaning("|", "vert"),
    **_meaning("[", "lbrack"),
    **_meaning("]", "rbrack"),
    **_meaning(r"\{", "lbrace"),
    **_meaning(r"\}", "rbrace"),
    **_meaning(DOTS, "ldots cdots dotsc dotsb dotsm dotso", "…⋯"),
    **_meaning(ROW, "cr newline"),
    **_meaning(r"\frac", "dfrac tfrac cfrac"),
    **_meaning(r"\hat", "widehat"),
    **_meaning(r"\bar", "overline"),
    **_meaning(r"\tilde", "widetilde"),
    **_meaning(r"\overset", "stackrel"),
    **_meaning(r"\land", "wedge"),
    **_meaning(r"\lor", "vee"),
    **{letter: "\\" + name for letter, name in GREEK.items()},
}

# In points.
SPACES = {
    **dict.fromkeys(_commands(", thinspace"), 1.7),
    **dict.fromkeys(_commands(": > medspace"), 2.2),
    **dict.fromkeys([*_commands("; thickspace space enspace"), "\\ ", "~"], 2.8),
    **dict.fromkeys(_commands("! negthinspace negmedspace negthickspace"), -1.7),
    **dict.fromkeys(_commands("quad qquad hfill"), 10.0),
}
UNSEEN = _commands(
    "displaystyle textstyle scriptstyle scriptscriptstyle limits nolimits nonumber notag qedhere "
    "qed allowbreak displaybreak nobreak relax mathstrut strut protect xspace MoveEqLeft"
)
UNSEEN_WITH_ARGUMENT = _commands("label tag phantom hphantom vphantom color vspace")
SIZES = {
    **_meaning(LEFT_BAR, "left mleft bigl Bigl biggl Biggl"),
    **_meaning(RIGHT_BAR, "right mright bigr Bigr biggr Biggr"),
    **_meaning("|", "big Big bigg Bigg"),
}
LABELS = {r"\underbrace": "_", r"\overbrace": "^"}
FRAMES = {*LABELS, *_commands("boxed underline")}
WRAPPERS_WITH_SETTING = _commands("textcolor hypertarget hyperlink")
WRAPPERS = (
    FRAMES
    | WRAPPERS_WITH_SETTING
    | _commands(
        "ensuremath smash mathclap mathllap mathrlap mathrel mathbin mathord mathop "
        "mathopen mathclose lefteqn shoveleft shoveright"
    )
)
TEXTS = _commands("text textrm textnormal textup textit textbf textsf emph mbox hbox ref eqref")
TEXT_SIZES = _commands("tiny scriptsize footnotesize small normalsize rm it bf")
NAMING_FONTS = _commands("operatorname mathrm mathit mathsf textit")
FONTS = NAMING_FONTS | _commands("mathbb mathbf")

DISPLAYS = {
    "equation", "displaymath", "align", "alignat", "flalign", "gather", "multline", "eqnarray",
    "IEEEeqnarray", "dmath",
}  # fmt: skip
INNER_DISPLAYS = {"aligned", "alignedat", "gathered", "multlined", "split"}
WITH_COLUMNS = {"alignat", "alignedat", "array", "IEEEeqnarray"}
ONE_FORMULA = {"multline", "multlined"}

_STATEMENTS = "state each side in a display of its own, and put hypotheses in the mark"
_ALGEBRAIC = "only arithmetic, square roots, absolute values, min and max are"
HINTS = {
    **_meaning(_STATEMENTS, "iff implies impliedby Rightarrow Leftarrow Leftrightarrow to"),
    **_meaning(_STATEMENTS, "Longrightarrow Longleftarrow Longleftrightarrow therefore"),
    **_meaning(_ALGEBRAIC, "sin cos tan log ln exp int lim binom choose lfloor lceil infty", "!"),
    **_meaning("state each sign separately", "pm mp"),
    **_meaning("write the bounds as inequalities; every variable is real", "in forall"),
    **_meaning("write = for an identity", "equiv coloneqq", ":"),
    **_meaning("no other file is opened", "input include"),
    **_meaning("a letter in another font may be a vector or a set", "mathbb mathbf mathcal vec"),
}
