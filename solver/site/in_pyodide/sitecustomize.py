"""Ships in the compiled standard library, where Python runs it before Pyodide's own imports."""

import gc
import marshal
import os
import sys
import zlib
from zipimport import zipimporter

TYPE_CHECKING = False  # Whatever is imported here is loaded the slow way.
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec
    from types import CodeType, ModuleType

# Every start imports these, which are slow to run, and few visits use them.
RUN_ON_FIRST_USE = "_colorize", "html", "tokenize"
# The sizes of what precedes a file's name in a zip, and the code in a .pyc file.
ZIP_HEADER, PYC_HEADER = 30, 16

open_archives: dict[str, int] = {}


class QuickImporter(zipimporter):
    def find_spec(self, fullname: str, target: "ModuleType | None" = None) -> "ModuleSpec | None":
        spec = super().find_spec(fullname, target)
        if spec and fullname in RUN_ON_FIRST_USE:
            from importlib.util import LazyLoader

            spec.loader = LazyLoader(self)  # type: ignore[arg-type]
        return spec

    def get_code(self, fullname: str) -> "CodeType":
        """`zipimporter` opens the archive for each module, which takes as long as inflating it.

        Only `compile_archives.py` makes archives of .pyc files: deflated, and without extra fields.
        """
        source_name = self.get_filename(fullname).removeprefix(f"{self.archive}/")
        name = source_name.removesuffix(".py") + ".pyc"
        entry = self._get_files().get(name)  # type: ignore[attr-defined]
        if not entry:  # This archive has the source.
            return super().get_code(fullname)
        if self.archive not in open_archives:
            open_archives[self.archive] = os.open(self.archive, os.O_RDONLY)
        _path, _method, packed_size, size, offset, *_ = entry
        packed = os.pread(open_archives[self.archive], packed_size, offset + ZIP_HEADER + len(name))
        code: CodeType = marshal.loads(zlib.decompress(packed, -zlib.MAX_WBITS, size)[PYC_HEADER:])
        return code

    def get_filename(self, fullname: str) -> str:
        """`zipimporter` inflates and loads a module just to name it, and then does so again."""
        stem = f"{self.archive}/{self.prefix}{fullname.rpartition('.')[2]}"
        return f"{stem}/__init__.py" if self.is_package(fullname) else f"{stem}.py"


sys.path_hooks[sys.path_hooks.index(zipimporter)] = QuickImporter
sys.path_importer_cache.clear()

# A start makes many objects and drops almost none, so looking for cycles meanwhile finds nothing.
gc.set_threshold(50_000)
