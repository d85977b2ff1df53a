"""The twin's inner loops, compiled by numba: rays and the body."""

import sys

from simyard.render import arrays, band, jit, raster, shade, texels, tree, vectors, visible

# These were released under this package's name.
for _module in (arrays, band, jit, raster, shade, texels, tree, vectors, visible):
    sys.modules[_module.__name__.replace("simyard.render", __name__)] = _module
