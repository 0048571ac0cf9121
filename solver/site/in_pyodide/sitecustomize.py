"""Ships in the compiled standard library, where Python runs it before Pyodide's own imports."""

import gc
import sys
from zipimport import zipimporter

TYPE_CHECKING = False  # Whatever is imported here is loaded the slow way.
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec
    from types import ModuleType

# Every start imports these, which are slow to run, and few visits use them.
RUN_ON_FIRST_USE = "_colorize", "html", "tokenize"


class QuickImporter(zipimporter):
    def find_spec(self, fullname: str, target: "ModuleType | None" = None) -> "ModuleSpec | None":
        spec = super().find_spec(fullname, target)
        if spec and fullname in RUN_ON_FIRST_USE:
            from importlib.util import LazyLoader

            spec.loader = LazyLoader(self)  # type: ignore[arg-type]
        return spec

    def get_filename(self, fullname: str) -> str:
        """`zipimporter` inflates and loads a module just to name it, and then does so again."""
        stem = f"{self.archive}/{self.prefix}{fullname.rpartition('.')[2]}"
        return f"{stem}/__init__.py" if self.is_package(fullname) else f"{stem}.py"


sys.path_hooks[sys.path_hooks.index(zipimporter)] = QuickImporter
sys.path_importer_cache.clear()

# A start makes many objects and drops almost none, so looking for cycles meanwhile finds nothing.
gc.set_threshold(50_000)
