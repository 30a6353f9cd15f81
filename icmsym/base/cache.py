"""Where results that are slow to compute are kept between runs."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def cache_folder() -> Path:
    """The folder that ICMSYM_CACHE names, or else the user's own. It may not exist yet."""
    chosen = os.environ.get("ICMSYM_CACHE")
    return Path(chosen).expanduser() if chosen else user_cache_path("icmsym", appauthor=False)
