"""The functions of undercroft.h."""

import ctypes
from ctypes import POINTER, c_char_p, c_size_t, c_uint64, c_void_p
from importlib.util import find_spec


class UndercroftError(Exception):
    """A pack could not be opened, or a level could not be made."""


def _load() -> ctypes.CDLL:
    spec = find_spec("._runtime", __package__)
    if spec is None or spec.origin is None:
        raise ImportError("Undercroft's library is missing. Install the package with pip, which builds it.")
    return ctypes.CDLL(spec.origin)


def _declare(name: str, result: type | None, *arguments: type) -> None:
    function = getattr(library, name)
    function.restype, function.argtypes = result, arguments


library = _load()
_declare("uc_open", c_void_p, c_char_p, c_size_t)
_declare("uc_generate", c_void_p, c_void_p, c_char_p, c_uint64, c_char_p)
_declare("uc_presets", c_void_p, c_void_p)
_declare("uc_sheet", c_void_p, c_void_p, c_char_p, POINTER(c_size_t))
_declare("uc_error", c_char_p)
_declare("uc_free", None, c_void_p)
_declare("uc_close", None, c_void_p)


def checked(pointer: int | None) -> int:
    """The pointer that a call gave, unless the call failed."""
    if pointer is None:
        raise UndercroftError(library.uc_error().decode())
    return pointer


def take(result: int | None, length: int = -1) -> bytes:
    """Copies a result and frees it. With no length, it ends at its zero."""
    pointer = checked(result)
    try:
        return ctypes.string_at(pointer, length)
    finally:
        library.uc_free(pointer)


def c_string(text: str) -> bytes:
    if not isinstance(text, str) or "\0" in text:
        raise UndercroftError(f"a name is a string with no NUL in it, not {text!r}")
    # The library itself refuses what is not UTF-8.
    return text.encode(errors="surrogatepass")
