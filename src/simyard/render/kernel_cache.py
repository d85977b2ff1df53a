"""numba's cache of machine code, changed so that a damaged or unwritable file only costs a compilation."""

import pickle
import zlib
from contextlib import suppress

from numba.core.caching import FunctionCache, IndexDataCacheFile


class _CheckedFiles(IndexDataCacheFile):  # type: ignore[misc]
    def save(self, key: object, data: object) -> None:
        content = self._dump(data)
        super().save(key, (key, content, zlib.crc32(content)))

    def load(self, key: object) -> object:
        with suppress(Exception):  # a damaged pickle can raise anything
            stored_key, content, checksum = super().load(key)
            # An index that was made again may name a file that still holds another signature's code.
            if stored_key == key and zlib.crc32(content) == checksum:
                return pickle.loads(content)
        return None

    def _load_index(self) -> object:
        with suppress(Exception):
            return super()._load_index()
        return {}


class KernelCache(FunctionCache):  # type: ignore[misc]
    """Takes the place of what `numba.njit(cache=True)` gives a function."""

    def __init__(self, function: object) -> None:
        super().__init__(function)
        stamp = self._impl.locator.get_source_stamp()
        self._cache_file = _CheckedFiles(self.cache_path, self._impl.filename_base, stamp)

    def save_overload(self, signature: object, compiled: object) -> None:
        with suppress(OSError):
            super().save_overload(signature, compiled)
