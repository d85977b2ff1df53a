"""Kitchen and bathroom fittings, doors, windows and stairs, placed as furniture is."""

import numpy as np

from simyard.scenes.flat.furniture import BLACK, BRASS, OAK, STEEL, WALNUT, WHITE, cabinet
from simyard.scenes.flat.parts import FlatPart, ball, block, disc, moved, panel, post, rod
from simyard.scenes.generate.plan.floor_plan import RISERS, RUN_M, TREAD_M
from simyard.scenes.generate.textures import decals, paintings, patterns

SAGE = "#7f9c8b"
RISE_M = 0.175


def counter(width: float) -> list[FlatPart]:
    half = width / 2
    splashback = patterns.tiles(width, 0.3, ("#f4f2ea", "#e9eeea"), 0.1)
    return [
        *cabinet(width, 0.58, 0.87, max(round(width / 0.5), 1), 1, SAGE),
        block((-half, half), (-0.61, 0), (0.87, 0.91), OAK),
        panel((-half, half), -0.008, (0.91, 1.2), splashback),
    ]


def _tap(height: float) -> FlatPart:
    path = [(0, -0.08, 0), (0, -0.08, 0.2), (0.001, -0.12, 0.26), (0, -0.2, 0.26), (0, -0.24, 0.2)]
    return moved([rod(path, 0.014, STEEL)], (0, 0, height))[0]


def sink() -> list[FlatPart]:
    rim = block((-0.36, 0.36), (-0.54, -0.05), (0.9, 0.918), STEEL)
    return [*counter(1.0), rim, block((-0.32, 0.32), (-0.5, -0.14), (0.9, 0.921), "#6f767e"), _tap(0.91)]


def stove() -> list[FlatPart]:
    return [
        block((-0.3, 0.3), (-0.6, 0), (0, 0.9), STEEL),
        block((-0.3, 0.3), (-0.6, 0), (0.9, 0.915), BLACK),
        panel((-0.25, 0.25), -0.603, (0.2, 0.64), decals.screen()),
        rod([(-0.24, -0.63, 0.69), (0.24, -0.63, 0.69)], 0.012, BLACK),
        *(disc(x, -0.6, 0.81, 0.024, 0.025, BLACK) for x in (-0.2, -0.07, 0.07, 0.2)),
        *(post(x, y, (0.9, 0.925), 0.09, "#55585e") for x in (-0.14, 0.14) for y in (-0.16, -0.43)),
        post(0.14, -0.43, (0.925, 1.05), 0.1, "#2f5d7c"),
        block((-0.3, 0.3), (-0.48, 0), (1.62, 1.7), STEEL),
        block((-0.13, 0.13), (-0.26, 0), (1.7, 2.55), STEEL),
    ]


def fridge() -> list[FlatPart]:
    parts = [block((-0.35, 0.35), (-0.62, 0), (0, 1.84), "#aab0b6")]
    for door, handle in (((0.05, 1.22), (0.75, 1.15)), ((1.24, 1.85), (1.3, 1.6))):
        parts.append(block((-0.36, 0.36), (-0.69, -0.62), door, "#e9edf0", 0.02))
        parts.append(post(-0.28, -0.715, handle, 0.014, "#666b72"))
    return [*parts, block((0.05, 0.2), (-0.694, -0.68), (1.45, 1.62), "#f2d45c")]


def washing_machine() -> list[FlatPart]:
    return [
        block((-0.3, 0.3), (-0.6, 0), (0, 0.86), WHITE, 0.02),
        disc(0, -0.6, 0.4, 0.22, 0.025, STEEL),
        disc(0, -0.6, 0.4, 0.165, 0.035, "#232c38"),
        disc(0.02, -0.6, 0.76, 0.035, 0.025, STEEL),
        block((0.1, 0.25), (-0.604, -0.59), (0.73, 0.79), BLACK),
    ]


def toilet() -> list[FlatPart]:
    return [
        block((-0.2, 0.2), (-0.19, 0), (0.38, 0.82), WHITE, 0.035),
        block((-0.12, 0.12), (-0.5, -0.04), (0, 0.36), WHITE, 0.06),
        ball((0, -0.42, 0.34), (0.19, 0.26, 0.14), WHITE),
        ball((0, -0.42, 0.45), (0.2, 0.27, 0.035), "#e2e4e2"),
        post(0, -0.1, (0.82, 0.83), 0.025, STEEL),
    ]


def washbasin() -> list[FlatPart]:
    basin = [post(0, -0.27, (0.78, 0.9), 0.14, WHITE, 0.2), post(0, -0.27, (0.89, 0.903), 0.175, "#c3d2d8")]
    return [*cabinet(0.8, 0.48, 0.78, 2, 1, OAK), *basin, *moved([_tap(0.78)], (0, 0.04, 0))]


def bathtub() -> list[FlatPart]:
    return [
        *(block((-0.85, 0.85), y, (0, 0.58), WHITE, 0.035) for y in ((-0.78, -0.68), (-0.12, 0))),
        *(block(x, (-0.77, -0.01), (0, 0.578), WHITE, 0.035) for x in ((-0.86, -0.75), (0.75, 0.86))),
        block((-0.8, 0.8), (-0.72, -0.06), (0, 0.45), "#9fd2e4"),
        panel((-0.86, 0.86), -0.008, (0.58, 2.0), patterns.tiles(1.72, 1.42, ("#dcecf0", "#c9e0e8"), 0.18)),
        _tap(0.56),
        ball((0.35, -0.4, 0.47), (0.07, 0.05, 0.045), "#ffd22e"),
        ball((0.4, -0.4, 0.53), 0.033, "#ffd22e"),
    ]


def towel(paint: str) -> list[FlatPart]:
    return [
        rod([(-0.35, -0.06, 1.3), (0.35, -0.06, 1.3)], 0.012, STEEL),
        block((-0.25, 0.25), (-0.09, -0.03), (0.65, 1.33), paint, 0.025),
    ]


def front_door() -> list[FlatPart]:
    columns = ((-0.36, -0.05), (0.05, 0.36))
    rows = ((0.2, 0.85), (1.1, 1.85))
    insets = [block(x, (-0.055, 0), z, "#2a5443", 0.012) for x in columns for z in rows]
    leaf = block((-0.46, 0.46), (-0.04, 0), (0, 2.02), "#356753")
    return [block((-0.54, 0.54), (-0.025, 0), (0, 2.1), WHITE), leaf, *insets, ball((0.38, -0.08, 0.98), 0.035, BRASS)]


def window(width: float, seed: int, curtain: str | None, sill: float = 0.9) -> list[FlatPart]:
    half = width / 2
    top = 2.15
    parts = [
        panel((-half, half), -0.006, (sill, top), paintings.garden(seed)),
        *(block((x - 0.03, x + 0.03), (-0.03, 0), (sill, top), WHITE) for x in (-half, 0, half)),
        block((-half - 0.03, half + 0.03), (-0.035, 0), (top, top + 0.06), WHITE),
        block((-half - 0.07, half + 0.07), (-0.08, 0), (sill - 0.04, sill), WHITE),
    ]
    if curtain:
        parts.append(rod([(-half - 0.36, -0.08, 2.33), (half + 0.36, -0.08, 2.33)], 0.012, BLACK))
        folds = [side * (half + 0.03 + 0.07 * fold) for side in (-1, 1) for fold in range(5)]
        parts += [post(x, -0.08, (0.4, 2.32), 0.045, curtain, 0.041) for x in folds]
    return parts


def railing(length: float, rise: float = 0.0) -> list[FlatPart]:
    """A railing from the origin along +X."""
    shares = np.linspace(0, 1, round(length / 0.14) + 1)
    spindles = [post(length * s, 0, (rise * s - (0.12 if rise else 0), rise * s + 0.92), 0.014, WHITE) for s in shares]
    return [*spindles, rod([(0, 0, 0.93), (length, 0, rise + 0.93)], 0.032, WALNUT)]


def stairs(width: float) -> list[FlatPart]:
    """A flight that climbs from the origin along +X. The last riser is the edge of the floor above."""
    parts = []
    for step in range(RISERS - 1):
        start = step * TREAD_M
        top = (step + 1) * RISE_M
        parts.append(block((start, start + TREAD_M), (-width, 0), (0, top - 0.03), WHITE))
        parts.append(block((start - 0.02, start + TREAD_M), (-width - 0.015, 0), (top - 0.03, top), OAK))
    run = RUN_M - 0.05
    return [*parts, *moved(railing(run, run * RISE_M / TREAD_M), (0.05, 0.04 - width, RISE_M + 0.1))]
