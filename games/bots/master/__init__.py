"""The search. Importing its `compiled` module, or any that does, imports numba."""

from importlib.util import find_spec
from typing import Final

IS_AVAILABLE: Final = find_spec("numba") is not None
"""numba has no wheels for some computers."""
