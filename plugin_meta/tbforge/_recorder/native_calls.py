"""Tells which function without a Python frame a line calls, such as `time.sleep`."""

import builtins
import inspect
import linecache
import re
from types import FrameType, FunctionType, MethodType, ModuleType
from typing import Any

_CALL = re.compile(r"(?<![\w.])[A-Za-z_][\w.]*(?=\()")
_ANY_CALL = re.compile(r"[\w)\]]\(")
# Their calls leave events of their own.
_FRAMEWORKS = ("torch", "jax", "jaxlib", "tensorflow", "keras")


def _is_frameworks(value: Any) -> bool:
    module = value.__name__ if type(value) is ModuleType else type(value).__module__
    owner = getattr(value, "__module__", "") if type(value) is type(len) else ""
    return any(str(name).partition(".")[0] in _FRAMEWORKS for name in (module, owner))


def _is_native(name: str, variables: dict[str, Any]) -> bool:
    """It runs none of the script's code to find out."""
    root, *attributes = name.split(".")
    value = variables.get(root, vars(builtins).get(root))
    for attribute in attributes:
        if _is_frameworks(value):
            return False
        value = inspect.getattr_static(value, attribute, None)
    function = value.__func__ if type(value) is MethodType else value
    call = inspect.getattr_static(type(value), "__call__", None)
    if issubclass(type(value), type) or FunctionType in (type(function), type(call)):
        return False
    return callable(value) and value is not next and not _is_frameworks(value)


def native_callee(frame: FrameType) -> str | None:
    """Of the frame's current line. Only what is reached from a global name can be told.

    Where the line has other calls too, any of them may take the time, and the line is the name.
    """
    text = linecache.getline(frame.f_code.co_filename, frame.f_lineno or 0).partition("#")[0]
    callee = next((name for name in _CALL.findall(text) if _is_native(name, frame.f_globals)), None)
    return f"line {frame.f_lineno}" if callee and len(_ANY_CALL.findall(text)) > 1 else callee
