"""The commands that are read, by what they do. Any other is refused by its name."""

from icmsym.render.latex_text import GREEK


def commands(names: str) -> set[str]:
    return {"\\" + name for name in names.split()}


def _meaning(meaning: str, names: str, characters: str = "") -> dict[str, str]:
    return dict.fromkeys([*commands(names), *characters], meaning)


# Signs that the layout makes.
ROW, CONTINUED, COLUMN, WIDE = "\\\\", r"\\ in one formula", "&", r"\quad"
TEXT, WORD, MEAN, UPRIGHT_D = r"\text", r"\operatorname", r"\mathbb{E}", r"\mathrm{d}"
DOTS, DIGIT_COMMA, LEFT_BAR, RIGHT_BAR = r"\dots", "{,}", r"\lvert", r"\rvert"
MID, CASES, MATRIX, EVALUATED = r"\mid", r"\cases", r"\matrix", r"\left.\right|"
CHANCE, INFINITY, DEFINES, TENDS = r"\Pr", r"\infty", ":=", r"\to"
IMPLIES, IFF, IMPLIED, AND, OR = r"\implies", r"\iff", r"\impliedby", r"\land", r"\lor"

ROWS = {ROW, CONTINUED}
BREAKS = {*ROWS, COLUMN, WIDE}
COMPARISONS = {"=", "<", ">", "<=", ">=", "!=", "~="}
MEMBERSHIP = commands("in notin")
# The language has no meaning for these, so only a lenient reading takes them.
OTHER_RELATIONS = {DEFINES, TENDS} | commands(
    "equiv sim simeq cong propto asymp ll gg lesssim gtrsim succ prec succeq preceq subset "
    "subseteq supset supseteq mapsto perp"
)
RELATIONS = COMPARISONS | MEMBERSHIP | OTHER_RELATIONS
ARROWS = {IMPLIES, IFF, IMPLIED}
QUANTIFIERS = commands("forall exists")
LOGIC = {*ARROWS, *QUANTIFIERS, OR, r"\neg"}
OPERATORS = {"+", "-", "*", "/"}
GROUPS = {"(": ")", "[": "]", r"\{": r"\}"}
BRACKETS = {**GROUPS, LEFT_BAR: RIGHT_BAR, r"\lfloor": r"\rfloor", r"\lceil": r"\rceil"}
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
SETS = {r"\mathbb{N}": "naturals", r"\mathbb{Z}": "integers", r"\mathbb{R}": "reals"}
LOGARITHMS = commands("log ln exp")
# Functions that the language lacks.
NAMED = commands("sin cos tan cot sec csc sinh cosh tanh arcsin arccos arctan det deg gcd dim lg")
# Large operators that the language lacks.
LARGE = commands("sup inf limsup liminf bigcup bigcap iint iiint oint")
ACCENTS = {rf"\{name}": name for name in ("hat", "bar", "tilde", "underline")}
# What these mark need not be a number.
STYLES = {rf"\{name}": name for name in ("mathbf", "mathcal", "mathbb", "mathfrak", "vec", "dot")}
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
    **_meaning(r"\binom", "dbinom tbinom"),
    **_meaning(r"\mathbf", "boldsymbol bm pmb"),
    **_meaning(r"\mathcal", "mathscr"),
    **_meaning(r"\mathbb", "mathds mathbbm"),
    **_meaning(r"\underbrace", "underbracket"),
    **_meaning(r"\overbrace", "overbracket"),
    **_meaning(r"\emptyset", "varnothing", "∅"),
    **_meaning(AND, "wedge", "∧"),
    **_meaning(OR, "vee", "\N{LOGICAL OR}"),
    **_meaning(r"\neg", "lnot", "¬"),
    **_meaning(IMPLIES, "Rightarrow Longrightarrow", "⇒⟹"),
    **_meaning(IMPLIED, "Leftarrow Longleftarrow", "⇐⟸"),
    **_meaning(IFF, "Leftrightarrow Longleftrightarrow", "⇔⟺"),
    **_meaning(TENDS, "rightarrow longrightarrow", "→"),
    **_meaning(DEFINES, "coloneqq coloneq triangleq", "≔"),
    **_meaning(":", "colon"),
    **{"∈": r"\in", "∀": r"\forall", "∃": r"\exists", "∞": INFINITY, "∂": r"\partial"},
    **{"∑": r"\sum", "∏": r"\prod", "∫": r"\int"},
    **{letter: "\\" + name for letter, name in GREEK.items()},
}

# In points.
SPACES = {
    **dict.fromkeys(commands(", thinspace"), 1.7),
    **dict.fromkeys(commands(": > medspace"), 2.2),
    **dict.fromkeys([*commands("; thickspace space enspace"), "\\ ", "~"], 2.8),
    **dict.fromkeys(commands("! negthinspace negmedspace negthickspace"), -1.7),
    **dict.fromkeys(commands("quad qquad hfill"), 10.0),
}
# What prints nothing, and its arguments: a star, [ for an optional one, { for one that is needed.
UNSEEN = {
    **_meaning("", "displaystyle textstyle scriptstyle scriptscriptstyle limits nolimits"),
    **_meaning("", "nonumber notag qedhere qed allowbreak nobreak relax mathstrut strut protect"),
    **_meaning("", "xspace adjustlimits IEEEnonumber"),
    **_meaning("[", "displaybreak allowdisplaybreaks MoveEqLeft pagebreak nopagebreak"),
    **_meaning("[{", "label color"),
    **_meaning("{", "vphantom raisetag leftroot uproot index"),
    **_meaning("*{", "vspace"),
}
# What prints its last argument as it is, and the arguments before that.
WRAPPERS = {
    **_meaning("", "ensuremath mathrel mathbin mathord mathop mathopen mathclose mathpunct"),
    **_meaning("", "lefteqn boxed Aboxed"),
    **_meaning("[", "smash mathclap mathllap mathrlap cramped shoveleft shoveright smashoperator"),
    **_meaning("[[", "mathmakebox underbrace overbrace"),
    **_meaning("[{", "textcolor mathcolor"),
    **_meaning("{", "hypertarget hyperlink"),
}
SIZES = {
    **_meaning(LEFT_BAR, "left mleft bigl Bigl biggl Biggl"),
    **_meaning(RIGHT_BAR, "right mright bigr Bigr biggr Biggr"),
    **_meaning("|", "big Big bigg Bigg"),
    **_meaning(MID, "middle bigm Bigm biggm Biggm"),
}
LABELS = {r"\underbrace": "_", r"\overbrace": "^"}
FRAMES = {*LABELS, *commands("boxed underline")}
TEXTS = commands("text textrm textnormal textup textit textbf textsf emph mbox hbox ref eqref")
TEXT_SIZES = commands("tiny scriptsize footnotesize small normalsize rm it bf")
NAMING_FONTS = commands("operatorname mathrm mathit mathsf textit")

DISPLAYS = {
    "equation", "displaymath", "align", "alignat", "flalign", "gather", "multline", "eqnarray",
    "IEEEeqnarray", "dmath",
}  # fmt: skip
INNER_DISPLAYS = {"aligned", "alignedat", "gathered", "multlined", "split"}
WITH_COLUMNS = {"alignat", "alignedat", "array", "IEEEeqnarray"}
ONE_FORMULA = {"multline", "multlined"}
# In these, as in LaTeX without amsmath, \\ looks past a space for its option.
PLAIN_ROWS = {"eqnarray", "array", "IEEEeqnarray"}

HINTS = {
    **_meaning("state each sign separately", "pm mp"),
    **_meaning("write = for an identity", "equiv", ":"),
    DEFINES: "write = for an identity",
    TENDS: "write \\lim for a limit, and \\implies between statements",
    **dict.fromkeys(NAMED | LARGE | {CHANCE}, "the language does not have it"),
    **_meaning("no file is opened from inside a formula", "input include"),
    **dict.fromkeys(STYLES, "a letter in another font may be a vector or a set"),
}

# LaTeX has these for text, and none of them defines what stands in its arguments.
_OF_TEXT = commands(
    "noindent indent par item newline linebreak newpage clearpage smallskip medskip bigskip "
    "centering hfil vfill maketitle tableofcontents title author date thanks footnote caption "
    "marginpar texttt textsc textsl textmd textsuperscript fbox framebox makebox parbox raisebox "
    "large Large LARGE huge Huge em bfseries itshape scshape ttfamily sffamily normalfont hline "
    "cline toprule midrule bottomrule multicolumn multirow includegraphics num SI si qty numprint "
    "hl uline colorbox cellcolor rowcolor centerline enquote MakeUppercase LaTeX TeX verb the else "
    "or frametitle pause alert texorpdfstring"
)
SECTIONS = commands("part chapter section subsection subsubsection paragraph")
# A class or a package may change how these look, and is trusted not to change what they mean.
STANDARD = {
    *_OF_TEXT, *SECTIONS, *SPACES, *UNSEEN, *WRAPPERS, *SIZES, *TEXTS, *TEXT_SIZES, *NAMING_FONTS,
    *ACCENTS, *BRACKETS, *CLOSING, ROW,
    *commands("[ ] begin end input include cite tag phantom hphantom hspace intertext"),
    *commands("frac sqrt sum prod int over choose dots ldots cdots"),
    *(rf"\{edge}{{{name}{star}}}" for edge in ("begin", "end") for star in ("", "*")
      for name in DISPLAYS | INNER_DISPLAYS | {"array", "cases", "subequations", "verbatim"}),
}  # fmt: skip
_MEANINGFUL = {
    *SYNONYMS, *SYNONYMS.values(), *LETTERS, *STYLES, *LOGARITHMS, *RELATIONS, *LOGIC, *HINTS,
    *commands("a b c d i j k l o r t u v H L O P S min max lim cup cap circ star mod bmod"),
}  # fmt: skip
PREDEFINED = {name for name in STANDARD | _MEANINGFUL if name.startswith("\\")}
