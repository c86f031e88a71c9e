"""Finds the steps of PyTorch: an optimizer's updates, or else the outermost calls of a model."""

import functools
import sys
import types
import warnings
import weakref
from collections.abc import Callable
from typing import Any

import torch
from torch.nn.modules.module import register_module_forward_pre_hook
from torch.optim.optimizer import register_optimizer_step_post_hook

from .. import session
from ..calls import callers_of
from ..steps import MOST_CALLS_BEFORE_TRAINING, Beat, Evidence
from .layers import MODULE_CALL
from .memory import MemoryHistory
from .nan import NanSearch
from .profiler import TorchProfiler


def _is_in_step() -> bool:
    """Within a backward pass or the capture of a CUDA graph, no step can begin or end."""
    return bool(
        torch._C._current_graph_task_id() != -1
        or (torch.cuda.is_initialized() and torch.cuda.is_current_stream_capturing())
    )


def _has_weights(module: Any) -> bool:
    """Those of a quantized layer are packed into an object."""
    return any(one._parameters or hasattr(one, "_packed_params") for one in module.modules())


class _Arguments(tuple[Any, ...]):
    """Stands in for a module's arguments, and so is released as its call ends."""

    on_release: Callable[[], object]

    def __del__(self) -> None:
        self.on_release()


class Hooks(session.Hooks):
    def __init__(self, owner: session.Session) -> None:
        super().__init__(owner)
        self._memory = MemoryHistory(self.recorder, self.patches)
        self.profiler = self._profiler = TorchProfiler(self._memory)
        self._nan = NanSearch(owner) if self.recorder.settings.nan else None
        self._beats: dict[int, Beat | None] = {}  # By id. A module that is no model has None.
        self._guarded_on_module = self.recorder.guarded(self._on_module)
        self._passed_over: Beat | None = None
        self._awaits_update = False
        self._update_hook: Any = None
        # Registering it anew for each call of the model would cost more than all else.
        self._module_hook = register_module_forward_pre_hook(self._before_module)
        self._global_hooks: Any = self._module_hook.hooks_dict_ref()
        self._wants_modules = True
        self.patches.callback(self._stop_following)
        self.patches.before(torch.optim.Optimizer, "__init__", self._on_new_optimizer)
        if "torch._dynamo" in sys.modules:  # Making an optimizer imports it.
            self._follow_updates()
        self._follow_compile()
        autograd = torch.autograd.profiler
        for profile in (torch.profiler.profile, autograd.profile, autograd.emit_nvtx):
            self._follow_profiler(profile)
        warnings.filterwarnings("ignore", r"Using `torch.compile\(module\)` when there are global")

    def adopt(self, value: Any) -> Any:
        if type(value) is types.FunctionType and "_torchdynamo_orig_callable" in vars(value):
            return self._followed(value, value.__name__)
        return value

    def end(self, error: BaseException | None) -> None:
        self._memory.keep_failure()
        if beat := self._passed_over:
            advice = f"to record its calls, give --step {beat.name}"
            self.recorder.channel.send(
                "seen", f"the model ran, but its optimizer never did; {advice}"
            )
        if self._nan:
            self._nan.end(error)

    def after_fork(self) -> None:
        self._beats.clear()
        self._profiler.after_fork()

    def _follow_profiler(self, kind: Any) -> None:
        make = kind.__init__

        @functools.wraps(make)
        def make_and_give_way(profile: Any, *args: Any, **kwargs: Any) -> None:
            make(profile, *args, **kwargs)
            if getattr(profile, "enabled", True) and not self._profiler.is_starting:
                self.recorder.give_way()

        self.patches.replace(kind, "__init__", make_and_give_way)

    def _remember(self, owner: Any, beat: Beat | None) -> None:
        self._beats[id(owner)] = beat
        weakref.finalize(owner, self._beats.pop, id(owner), None).atexit = False

    def _tell(self, beat: Beat) -> None:
        if _is_in_step():
            return
        self._memory.on_step(beat)
        if self._nan:
            self._nan.on_step()
        is_awaited = self._awaits_update and not self.recorder.settings.step
        if is_awaited and not beat.is_update and beat.count < MOST_CALLS_BEFORE_TRAINING:
            beat.count += 1
            self._passed_over = beat
        else:
            self._passed_over = None
            self.recorder.on_step(beat)

    def _on_new_optimizer(self) -> None:
        self._awaits_update = True
        self.recorder.guarded(self._follow_updates)()

    def _follow_updates(self) -> None:
        if self._update_hook is None:
            hook = torch.compiler.disable(self.recorder.guarded(self._on_update))
            self._update_hook = register_optimizer_step_post_hook(hook)

    def _on_update(self, optimizer: Any, *_: object) -> None:
        if _is_in_step():
            self._awaits_update = False
            return
        if id(optimizer) not in self._beats:
            name = type(optimizer).__name__
            self._remember(optimizer, Beat(name, Evidence.TRAINING, self.profiler, is_update=True))
            if self.recorder.settings.step in (None, name):
                self._stop_following_modules()
        if beat := self._beats[id(optimizer)]:
            self._tell(beat)

    def _follow_modules(self) -> None:
        """A global hook puts every module on a slower path, so there is none within a model."""
        if self._wants_modules:
            self._global_hooks[self._module_hook.id] = self._before_module

    def _before_module(self, module: Any, args: Any) -> Any:
        return None if torch.compiler.is_compiling() else self._guarded_on_module(module, args)

    def _pause_modules(self) -> None:
        self._global_hooks.pop(self._module_hook.id, None)

    def _stop_following_modules(self) -> None:
        self._wants_modules = False
        self._pause_modules()

    def _stop_following(self) -> None:
        self._stop_following_modules()
        if self._update_hook:
            self._update_hook.remove()

    def _on_module(self, module: Any, args: Any) -> _Arguments | None:
        if id(module) not in self._beats:
            self._remember(module, self._beat_of_module(module))
        beat = self._beats[id(module)]
        if beat is None:
            return None
        self._on_call(beat, module, args)
        # A hook on the model itself would go into its pickles, and turn its fast path off.
        arguments = _Arguments(args)
        arguments.on_release = self._follow_modules
        return arguments

    def _on_call(self, beat: Beat, module: Any = None, args: Any = None) -> None:
        self._pause_modules()
        is_searching = self._nan and self._nan.start(beat, module, args)
        if is_searching or self.recorder.is_off or self.recorder.is_done:
            self._stop_following_modules()
        self._tell(beat)

    def _beat_of_module(self, module: Any) -> Beat | None:
        """Layers, losses and transforms of the input have none."""
        name = type(module).__name__
        wanted = self.recorder.settings.step
        if wanted not in (None, name):
            return None
        if wanted is None:
            depth = sum(frame.f_code is MODULE_CALL for frame in callers_of(sys._getframe()))
            if depth > 1 or "_orig_mod" in module._modules or not _has_weights(module):
                return None
        return Beat(name, Evidence.CALL, self.profiler)

    def _follow_compile(self) -> None:
        original = torch.compile

        @functools.wraps(original)
        def compile_and_follow(model: Any = None, *args: Any, **kwargs: Any) -> Any:
            compiled = original(model, *args, **kwargs)
            if model is None or compiled is model or torch.compiler.is_compiling():
                return compiled  # A decorator calls `torch.compile` again.
            if isinstance(compiled, torch.nn.Module):
                compiled.forward = self._followed(compiled.forward, type(model).__name__)
                return compiled
            if type(compiled) is not types.FunctionType:
                return compiled
            owner = getattr(model, "__self__", None)
            is_module = isinstance(owner, torch.nn.Module)
            return self._followed(
                compiled, type(owner).__name__ if is_module else compiled.__name__
            )

        self.patches.replace(torch, "compile", compile_and_follow)

    def _followed(self, compiled: Callable[..., Any], name: str) -> Callable[..., Any]:
        """The compiler never sees the hook for modules, and so compiles what it always would."""
        beat = Beat(name, Evidence.CALL, self.profiler)
        on_call = self.recorder.guarded(self._on_call)

        @functools.wraps(compiled)
        def followed(*args: Any, **kwargs: Any) -> Any:
            if torch.compiler.is_compiling() or self._module_hook.id not in self._global_hooks:
                return compiled(*args, **kwargs)
            try:
                on_call(beat)
                return compiled(*args, **kwargs)
            finally:
                self._follow_modules()

        return followed
