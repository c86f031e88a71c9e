"""Turns a call of the step function into a jaxpr."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any

import jax
import numpy as np
from jax.tree_util import keystr

Call = tuple[tuple[Any, ...], dict[str, Any]]
_ARRAYS = (jax.Array, np.ndarray, np.generic)


@dataclass(frozen=True)
class Program:
    jaxpr: Any
    places: list[int]  # Which leaves of the call the jaxpr takes. It has the others built in.
    names: list[str]

    def arguments(self, call: Call) -> list[Any]:
        leaves = jax.tree.leaves(call)
        return [leaves[place] for place in self.places]


def _name_of(path: tuple[Any, ...]) -> str:
    return ("args" if path[0].idx == 0 else "kwargs") + str(keystr(path[1:]))


def _make(function: Callable[..., Any], call: Call, places: list[int]) -> Program:
    named, tree = jax.tree_util.tree_flatten_with_path(call)
    leaves = [leaf for _, leaf in named]

    def flat_function(*given: Any) -> Any:
        replaced = dict(enumerate(leaves)) | dict(zip(places, given, strict=True))
        args, kwargs = jax.tree.unflatten(tree, replaced.values())
        return [leaf for leaf in jax.tree.leaves(function(*args, **kwargs)) if is_array(leaf)]

    jaxpr = jax.make_jaxpr(flat_function)(*(leaves[place] for place in places))
    return Program(jaxpr, places, [_name_of(named[place][0]) for place in places])


def is_array(leaf: Any) -> bool:
    return isinstance(leaf, _ARRAYS)


class Programs:
    """Keeps the step's jaxpr for each kind of call."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        self._known: dict[Hashable, Program] = {}
        self._are_numbers_static = False

    def __len__(self) -> int:
        return len(self._known)

    def of(self, call: Call) -> Program:
        leaves, tree = jax.tree.flatten(call)
        numbers = () if self._are_numbers_static else (int, float)
        places = [i for i, leaf in enumerate(leaves) if is_array(leaf) or type(leaf) in numbers]
        taken = set(places)
        key = tree, *(jax.typeof(leaf) if i in taken else leaf for i, leaf in enumerate(leaves))
        if key not in self._known:
            try:
                self._known[key] = _make(self._function, call, places)
            except (TypeError, ValueError):
                # JAX does not tell which arguments of a function are static, except by refusing.
                if all(is_array(leaves[place]) for place in places):
                    raise
                self._are_numbers_static = True
                return self.of(call)
        return self._known[key]
