"""Rounds a weight matrix to 4 or 8 bits, in the layout of ONNX Runtime's MatMulNBits."""

import numpy as np

BLOCK = 32  # weights that share a scale
ROWS_AT_ONCE = 64  # few enough to stay in the processor's cache


def quantise(matrix: np.ndarray, bits: int) -> tuple[np.ndarray, np.ndarray]:
    """Gives the packed levels and the scale of each block. A weight is `(level - 2 ** (bits - 1)) * scale`."""
    parts = [_quantise_rows(matrix[row : row + ROWS_AT_ONCE], bits) for row in range(0, len(matrix), ROWS_AT_ONCE)]
    return np.concatenate([levels for levels, _ in parts]), np.concatenate([scales for _, scales in parts])


def _quantise_rows(rows: np.ndarray, bits: int) -> tuple[np.ndarray, np.ndarray]:
    blocks = rows.astype(np.float32).reshape(len(rows), -1, BLOCK)
    half = 2 ** (bits - 1)
    # There is one level more below zero than above it, so the weight that is furthest from zero takes that.
    furthest = np.take_along_axis(blocks, np.abs(blocks).argmax(-1, keepdims=True), -1)
    scales = np.where(furthest == 0, 1, furthest / -half)
    levels = (np.rint(blocks / scales).clip(-half, half - 1) + half).astype(np.uint8)
    if bits == 4:
        levels = levels[..., 0::2] | levels[..., 1::2] << 4
    return levels, scales[..., 0]
