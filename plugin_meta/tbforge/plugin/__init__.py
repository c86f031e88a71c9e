"""The entry point of the TensorBoard plugin.

An error while importing an entry point stops TensorBoard, whereas one in `load` only costs the tab.
So this module imports nothing but TensorBoard's base class, and the rest waits for `load`.
"""

from typing import Any

from tensorboard.plugins import base_plugin


class Loader(base_plugin.TBLoader):  # type: ignore[misc]
    def load(self, context: Any) -> Any:
        from .routes import Plugin

        return Plugin(context)
