"""Having numba compile the kernel and the networks, and keep the result."""

import hashlib
import inspect
import os
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any, Final, TypeAlias, TypeVar, cast

import numba
from numba.extending import lower_builtin, register_jitable, type_callable
from platformdirs import user_cache_path

Array: TypeAlias = Any
Function = TypeVar("Function", bound=Callable[..., Any])

_BOTS: Final = Path(__file__).parent.parent
_COMPILED: Final = {
    "kernel": "shapes moves judging paying following leading burying playouts",
    "master.learned": "survey options leads follows policy critic",
}
_OPTIONS: Final[dict[str, Any]] = {
    "error_model": "numpy",
    "fastmath": True,
    "no_cfunc_wrapper": True,
}

for _package, _names in _COMPILED.items():
    for _module in (import_module(f"games.bots.{_package}.{name}") for name in _names.split()):
        for _function in vars(_module).values():
            if inspect.isfunction(_function) and _function.__module__ == _module.__name__:
                # Without reference counts, passing an array costs no more than passing a number.
                register_jitable(_nrt=False, **_OPTIONS)(_function)

# numba would notice a change only to a function's own file, so the cache is named after them all.
_sources = [*_BOTS.glob("kernel/*.py"), *_BOTS.glob("master/**/*.py")]
_digest = hashlib.sha256(b"".join(map(Path.read_bytes, sorted(_sources))))
_caches = os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("shengji", appauthor=False)
_cache = Path(_caches, _digest.hexdigest()[:16])
with suppress(OSError):
    _cache.mkdir(parents=True, exist_ok=True)
# The lowest optimisation compiles a fifth sooner, and runs as fast.
os.environ.setdefault("NUMBA_OPT", "1")
numba.config.reload_config()
vars(numba.config)["CACHE_DIR"] = str(_cache)


def compiled(function: Function) -> Function:
    """With nowhere to keep the result, it is compiled again at every start."""
    can_cache = os.access(_cache, os.W_OK)
    return cast(Function, numba.njit(cache=can_cache, nogil=True, **_OPTIONS)(function))


def pointer(array: Array) -> Array:
    """Give compiled code a contiguous array's bare address, which is much faster to index.

    numba frees an array after the last use of its name, so the caller must keep it until then.
    """
    return array


def _type_of_pointer(array: Any) -> Any:
    return numba.types.CPointer(array.dtype) if array.layout == "C" else None


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return context.make_array(signature.args[0])(context, builder, arguments[0]).data


type_callable(pointer)(lambda _context: _type_of_pointer)
lower_builtin(pointer, numba.types.Array)(_address)
