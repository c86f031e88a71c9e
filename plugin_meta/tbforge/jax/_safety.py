"""Tells which steps can be traced a second time without harm."""

import functools
import inspect
from collections.abc import Callable
from typing import Any

import jax


def _is_nnx_object(node: Any) -> bool:
    return any(
        kind.__module__.startswith("flax.nnx") and kind.__name__ in ("Pytree", "Object")
        for kind in type(node).__mro__
    )


def refuse_mutable(values: Any) -> None:
    for leaf in jax.tree.leaves(values, is_leaf=_is_nnx_object):
        if _is_nnx_object(leaf) or type(leaf).__name__ == "Ref":
            raise TypeError(
                f"tbforge.jax.trace cannot replay a step that may change its {type(leaf).__name__} "
                "in place. Pass the state of nnx.split(...) and return the new state."
            )


def is_compiled(function: Any) -> bool:
    while isinstance(function, functools.partial):
        function = function.func
    return hasattr(function, "lower")


def held_by(function: Callable[..., Any]) -> list[Any]:
    """The nnx objects and arguments that a function has without being given them."""
    if isinstance(function, functools.partial):
        return [function.args, function.keywords, *held_by(function.func)]
    if is_compiled(function):  # JAX itself keeps a jitted function from changing its closure.
        return []
    held = list(getattr(getattr(function, "__self__", function), "__dict__", {}).values())
    if inspect.isfunction(function) or inspect.ismethod(function):
        names = inspect.getclosurevars(function)
        held += [*names.nonlocals.values(), *names.globals.values()]
    return [value for value in held if _is_nnx_object(value)]
