"""The built-in models by name, and the one way from a `model` argument to a model."""

from functools import cache
from pkgutil import resolve_name

from icmsym.base.errors import InputError, LimitError, quoted

from .interface import TournamentModel
from .own_model import Model, OwnModel

# The class of each, as module:name. It is imported on use, so that no model pays for another's
# libraries. Under a key such as "name:PARAMETER", the class also gets the text after the colon.
BUILT_IN = {
    "icm": "icm:Icm",
    "ruin": "ruin:Ruin",
    "brownian": "brownian:Brownian",
    "weitzman": "weitzman:Weitzman",
    "power:EXPONENT": "power:Power",
}
DEFAULT_MODEL = "icm"
DEFAULT_DIGITS, MAX_DIGITS = 15, 10_000


def resolve_model(model: str | Model, *, digits: int | None = None) -> TournamentModel:
    """The model of that name, working to so many significant digits, or a user's own."""
    if digits is not None:
        if not isinstance(digits, int) or isinstance(digits, bool) or digits < 1:
            raise InputError("digits must be a whole number, 1 or more")
        if digits > MAX_DIGITS:
            raise LimitError(f"a model gives at most {MAX_DIGITS:,} digits")
    if isinstance(model, str):
        family, *parameters = model.lower().split(":")
        for usage, path in BUILT_IN.items():
            if (usage.split(":")[0], usage.count(":")) == (family, len(parameters)):
                return _imported(path)(model.lower(), digits or DEFAULT_DIGITS, *parameters)
    elif callable(model):
        return model if isinstance(model, TournamentModel) else OwnModel(model)
    raise InputError(f"there is no model {quoted(str(model))}; choose from {', '.join(BUILT_IN)}")


@cache
def _imported(path: str) -> type[TournamentModel]:
    found: type[TournamentModel] = resolve_name(f"{__package__}.{path}")
    return found
