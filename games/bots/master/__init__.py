"""The search. Most of its modules import numba, which takes a while."""

from importlib.util import find_spec
from typing import Final

IS_AVAILABLE: Final = find_spec("numba") is not None
"""numba has no wheels for some computers."""
