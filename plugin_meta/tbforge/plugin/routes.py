"""Serves the front end, and hands it the blobs of `convert` without looking inside them."""

import json
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from tensorboard import errors, plugin_util
from tensorboard.data import provider
from tensorboard.plugins import base_plugin
from werkzeug.wrappers import Request, Response

from . import comparison

_NAME = "tbforge"
_OVERVIEW_TAG = "tbforge/overview"
_TEXT = "text/plain; charset=utf-8"


def _reply(body: bytes | str, content_type: str, status: int = 200) -> Response:
    # A republished run has new bytes at the same address.
    headers = {"Cache-Control": "no-cache", "X-Content-Type-Options": "nosniff"}
    return Response(body, status, headers, content_type=content_type)


class Plugin(base_plugin.TBPlugin):  # type: ignore[misc]
    plugin_name = _NAME

    def __init__(self, context: Any) -> None:
        self._provider = context.data_provider
        self._flags = context.flags
        self._front_end = (Path(__file__).parent / "static" / "index.js").read_bytes()

    def is_active(self) -> bool:
        return False  # TensorBoard shows the tab by itself once a run has our blobs.

    def frontend_metadata(self) -> Any:
        return base_plugin.FrontendMetadata(
            es_module_path="/index.js", tab_name=_NAME, disable_reload=True
        )

    def get_plugin_apps(self) -> dict[str, Any]:
        routes: dict[str, Callable[[Request], Response]] = {
            "/index.js": lambda _: _reply(self._front_end, "text/javascript; charset=utf-8"),
            "/runs": self._runs,
            "/blob": self._blob,
            "/compare": self._compare,
        }
        return {path: Request.application(route) for path, route in routes.items()}

    def _latest(self, request: Request, tag: str, run: str | None = None) -> dict[str, str]:
        """By run, the key of the tag's newest blob."""
        try:
            found = self._provider.read_blob_sequences(
                plugin_util.context(request.environ),
                experiment_id=plugin_util.experiment_id(request.environ),
                plugin_name=_NAME,
                downsample=1,
                run_tag_filter=provider.RunTagFilter(None if run is None else [run], [tag]),
            )
        except errors.NotFoundError:
            return {}
        points = {name: by_tag[tag][-1] for name, by_tag in found.items() if by_tag.get(tag)}
        return {name: point.values[0].blob_key for name, point in points.items() if point.values}

    def _runs(self, request: Request) -> Response:
        return _reply(json.dumps(sorted(self._latest(request, _OVERVIEW_TAG))), "application/json")

    def _blob(self, request: Request) -> Response:
        run = request.args.get("run", "")
        key = self._latest(request, request.args.get("tag", ""), run).get(run)
        if key is None:
            return _reply("This run has no such blob.", _TEXT, 404)
        blob = self._provider.read_blob(plugin_util.context(request.environ), blob_key=key)
        if request.args.get("crc32") not in (None, "", str(zlib.crc32(blob))):
            return _reply("This run was converted again. Press Reload.", _TEXT, 409)
        return _reply(blob, "application/octet-stream")

    def _compare(self, request: Request) -> Response:
        runs = [request.args.get(side, "") for side in ("base", "run")]
        # Only the names of runs that TensorBoard has loaded may become paths.
        if not set(runs) <= self._latest(request, _OVERVIEW_TAG).keys():
            return _reply("One of these runs is not in this TensorBoard.", _TEXT, 409)
        try:
            blob = comparison.compare([comparison.folder_of(run, self._flags) for run in runs])
        except comparison.CannotCompareError as error:
            return _reply(str(error), _TEXT, 409)
        return _reply(blob, "application/octet-stream")
