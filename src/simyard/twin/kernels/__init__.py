"""The twin's inner loops, compiled by numba: rays and the body."""

import sys

from simyard.render import arrays, jit, tree, vectors
from simyard.render.static import band, raster, shade, texels, visible

# These were released under this package's name.
for _module in (arrays, band, jit, raster, shade, texels, tree, vectors, visible):
    sys.modules[f"{__name__}.{_module.__name__.rpartition('.')[2]}"] = _module
