from .claims.verification import latex as latex
from .claims.verification import verify as verify
from .errors import InputError as InputError
from .errors import LimitError as LimitError
from .tournament.equity import equity as equity
from .tournament.notation import g as g
from .tournament.notation import p as p
from .tournament.notation import q as q
