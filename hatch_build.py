"""Generates the dictionary index whenever a wheel or an editable install is built."""

import sys
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class IndexHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # The project is not installed yet, so its builder is imported from the source tree.
        sys.path.insert(0, self.root)
        from tools.indexing.build import build
        from tools.indexing.inputs import INDEX, NOTICE, ROOT, is_current

        if not (is_current() and NOTICE.is_file()):
            self.app.display_waiting("Building the dictionary index, which takes under a minute")
            build()
        # Git ignores both files, so the wheel would leave them out unless told.
        build_data["artifacts"] += [f"/{path.relative_to(ROOT).as_posix()}" for path in (INDEX, NOTICE)]
