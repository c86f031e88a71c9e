"""Runs a jaxpr equation by equation, with calls inlined, and shows each array to a subclass."""

import sysconfig
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import jax
import jax.numpy as jnp
from jax.extend.core import Literal
from jax.sharding import PartitionSpec

from tbforge.jax._file import RecordFile
from tbforge.jax._program import Program

# By primitive, the parameter that holds the jaxpr of a call.
_CALLS = {
    "jit": "jaxpr",
    "pjit": "jaxpr",
    "remat2": "jaxpr",
    "checkpoint": "jaxpr",
    "closed_call": "call_jaxpr",
    "custom_jvp_call": "call_jaxpr",
    "custom_vjp_call": "call_jaxpr",
}
_LIBRARIES = (sysconfig.get_path("stdlib"), str(Path(__file__).parent), "<frozen")


class NotRepeatableError(Exception):
    """The step does something that must not happen a second time."""


@dataclass(frozen=True)
class Held:
    """An array, and the numbers under which the interpreter has seen its elements."""

    array: Any
    sources: tuple[int, ...] = ()
    parts: tuple[tuple[int, ...], ...] = ()  # The sources of each row, if a scan stacked it.


@dataclass(frozen=True)
class Place:
    """Where in the program an equation lies."""

    path: tuple[Any, ...] = ()
    scope: str = ""
    location: str = ""
    turns: tuple[int, ...] = ()

    def at(self, *steps: Any) -> "Place":
        return replace(self, path=(*self.path, *steps))


def is_inexact(array: Any) -> bool:
    dtype = getattr(jax.typeof(array), "dtype", None)
    return dtype is not None and bool(jnp.issubdtype(dtype, jnp.inexact))


def as_real(array: Any) -> Any:
    """The elements as real numbers of at least 32 bits."""
    array = jnp.asarray(array)
    if jnp.iscomplexobj(array):
        return jnp.stack([array.real, array.imag])
    return array if array.dtype.itemsize >= 4 else array.astype(jnp.float32)


def arrays_of(values: Sequence[Held]) -> list[Any]:
    return [value.array for value in values]


def _users_line(equation: Any) -> str:
    traceback = equation.source_info.traceback
    for frame in traceback.frames if traceback else ():
        if "-packages" not in frame.file_name and not frame.file_name.startswith(_LIBRARIES):
            return f"{frame.file_name}:{frame.line_num}"
    return ""


class Interpreter(ABC):
    def __init__(self, file: RecordFile) -> None:
        self.file = file
        self._places: dict[tuple[Any, ...], Place] = {}

    @abstractmethod
    def observe(self, array: Any, site: int, inputs: Sequence[Held], place: Place) -> Held: ...

    @abstractmethod
    def sites_of(self, value: Held) -> list[int]: ...

    @abstractmethod
    def run_region(self, equation: Any, inputs: list[Held], place: Place) -> list[Held]:
        """Runs a scan, a while, a cond or a shard_map."""

    def see(self, array: Any, op: str, inputs: Sequence[Held], place: Place, kind: str) -> Held:
        if not is_inexact(array):
            return Held(array)
        key = place.path, place.scope, op
        site = self.file.find_site(key)
        if site is None:
            read = [site for value in inputs for site in self.sites_of(value)]
            facts = {"kind": kind, "op": op, "scope": place.scope, "location": place.location}
            site = self.file.add_site(
                key, **facts, is_scalar=jnp.size(array) == 1, inputs=list(dict.fromkeys(read))
            )
        return self.observe(array, site, inputs, place)

    def run_program(self, program: Program, arrays: Sequence[Any]) -> list[Held]:
        named = zip(arrays, program.names, strict=True)
        inputs = [self.see(array, name, (), Place(), "ARGUMENT") for array, name in named]
        return self.run(program.jaxpr, inputs, Place())

    def run(self, jaxpr: Any, inputs: Sequence[Held], outer: Place) -> list[Held]:
        constants, jaxpr = getattr(jaxpr, "consts", ()), getattr(jaxpr, "jaxpr", jaxpr)
        held = dict(zip(jaxpr.invars, inputs, strict=True))
        for i, (variable, array) in enumerate(zip(jaxpr.constvars, constants, strict=True)):
            held[variable] = self.see(array, "constant", (), outer.at("c", i), "CONSTANT")

        def read(atoms: Sequence[Any], place: Place) -> list[Held]:
            return [
                self.see(atom.val, "literal", (), place.at("l", i), "CONSTANT")
                if isinstance(atom, Literal)
                else held[atom]
                for i, atom in enumerate(atoms)
            ]

        readers = [*(equation.invars for equation in jaxpr.eqns), jaxpr.outvars]
        last_reader = {id(atom): i for i, atoms in enumerate(readers) for atom in atoms}
        for i, equation in enumerate(jaxpr.eqns):
            place = self._place_of(equation, outer, i)
            with equation.ctx.manager:
                outputs = self._run_equation(equation, read(equation.invars, place), place)
            held.update(zip(equation.outvars, outputs, strict=True))
            for atom in (*equation.invars, *equation.outvars):
                if not isinstance(atom, Literal) and last_reader.get(id(atom), i) <= i:
                    held.pop(atom, None)
        return read(jaxpr.outvars, outer.at("results"))

    def _place_of(self, equation: Any, outer: Place, index: int) -> Place:
        path = (*outer.path, index)
        if path not in self._places:
            scope = "/".join(filter(None, [outer.scope, str(equation.source_info.name_stack)]))
            self._places[path] = Place(path, scope, _users_line(equation) or outer.location)
        return replace(self._places[path], turns=outer.turns)

    def _run_equation(self, equation: Any, inputs: list[Held], place: Place) -> list[Held]:
        name = equation.primitive.name
        if name in _CALLS:
            return self.run(equation.params[_CALLS[name]], inputs, place)
        if name in ("scan", "while", "cond", "shard_map"):
            return self.run_region(equation, inputs, place)
        return self.run_whole(equation, inputs, place)

    def run_whole(self, equation: Any, inputs: list[Held], place: Place) -> list[Held]:
        primitive = equation.primitive
        # Using an axis of the mesh counts as an effect too, but leaves no mark.
        if any("NamedAxis" not in type(effect).__name__ for effect in equation.effects):
            if not equation.outvars and primitive.name.startswith("debug_"):
                return []
            raise NotRepeatableError(f"{primitive.name} at {place.location} has side effects.")
        outputs = primitive.bind(*arrays_of(inputs), **primitive.get_bind_params(equation.params))
        return [
            self.see(array, primitive.name, inputs, place.at(i), "OP")
            for i, array in enumerate(outputs if primitive.multiple_results else [outputs])
        ]


def map_shards(
    equation: Any, inputs: Sequence[Held], body: Callable[[list[Held]], tuple[list[Held], Any]]
) -> tuple[list[Held], Any]:
    """Runs `body` in place of a shard_map's own. Its extra array comes back stacked by shard."""
    params = equation.params
    axes = [axis for axis in params["mesh"].axis_names if axis in params["newly_manual_axes"]]
    outputs: list[Held] = []

    def per_shard(*arrays: Any) -> Any:
        given = zip(inputs, arrays, strict=True)
        outputs[:], extra = body([Held(array, value.sources) for value, array in given])
        # Adding the index times 0 tells JAX that the extra array differs among the shards.
        extra += (0 * jax.lax.axis_index(tuple(axes))).astype(extra.dtype)
        return tuple(arrays_of(outputs)), extra[None]

    mapped = jax.shard_map(
        per_shard,
        mesh=params["mesh"],
        in_specs=tuple(params["in_specs"]),
        out_specs=(tuple(params["out_specs"]), PartitionSpec(tuple(axes))),
        axis_names=frozenset(axes),
        check_vma=params["check_vma"],
    )
    arrays, extra = jax.jit(mapped)(*arrays_of(inputs))
    return [Held(array, out.sources) for array, out in zip(arrays, outputs, strict=True)], extra
