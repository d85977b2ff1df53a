"""Chooses from a folder of furniture the models that may stand in a building, and loads each on first use."""

import hashlib
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np

from simyard.errors import SimyardError, did_you_mean
from simyard.scenes.furniture.facing import broadside, facing_front
from simyard.scenes.furniture.folders import list_models
from simyard.scenes.furniture.kinds import KINDS, Kind, Size
from simyard.scenes.furniture.listing import Listing
from simyard.scenes.furniture.parts import meshes_of
from simyard.scenes.furniture.relief import Relief
from simyard.scenes.furniture.surface import Surface
from simyard.scenes.generate.borrowed_model import BorrowedModel
from simyard.scenes.model import SEE_THROUGH, SceneError

HALVES = ("tune", "test")
MIN_KINDS = 3
MODELS_OF_A_KIND = 3  # in one building; each takes time to load
MAX_TRIANGLES = 20_000
MAX_GLASS_SHARE = 0.3  # glass is not drawn, and a glass table would be four legs
MAX_ELEVATION_M = 1.3
# A file may be in metres, centimetres or millimetres, or in metres that were read as centimetres.
SCALES = (1.0, 0.01, 0.001, 100.0)


class FurnitureLibrary:
    """The models of a folder or a file, or one `half` of them. `warn` is told of each that is damaged."""

    def __init__(self, source: Path, half: str | None, warn: Callable[[str], None]) -> None:
        if half is not None and half not in HALVES:
            raise SimyardError(f"there is no half of a library called {half!r}; {did_you_mean(half, HALVES)}")
        self._name = f"{source}: its {half} half" if half else f"{source}: it"
        self._warn = warn
        listings = {listing.credit.id: listing for listing in list_models(source, warn)}
        if not listings:
            raise SceneError(f"{source}: found no Sweet Home 3D library (.sh3f), model file or Gazebo model")
        self._count = len(listings)
        named = [listing for listing in map(_by_stated_size, listings.values()) if listing.kinds]
        self.listings = sorted(_half_of(named, half) if half else named, key=_hash)
        self._models: dict[tuple[str, str], BorrowedModel | None] = {}
        self._surfaces: dict[str, Surface | None] = {}
        self._require_variety()

    def _require_variety(self) -> None:
        """Refuses a library that gives almost nothing to furnish with. It loads models until it has seen enough."""
        kinds: set[str] = set()
        for listing in self.listings:
            if len(kinds) < MIN_KINDS:
                kinds |= {kind for kind in listing.kinds if kind not in kinds and self.model(listing, kind)}
        if len(kinds) < MIN_KINDS:
            raise SceneError(
                f"{self._name} gives too few kinds of furniture ({', '.join(sorted(kinds)) or 'none'}, from "
                f"{self._count} models), and a building needs {MIN_KINDS}. A model needs a plain name, such as "
                "Sofa or oak_chair_2, and the size of a real one."
            )

    def choose(self, kind: str, rng: Random, seed: int) -> BorrowedModel | None:
        """Draws one of the few models of a kind that the building of this seed uses."""
        listings = [listing for listing in self.listings if kind in listing.kinds]
        Random(f"furniture {seed} {kind}").shuffle(listings)
        first = rng.randrange(MODELS_OF_A_KIND) % max(len(listings), 1)
        return next(filter(None, (self.model(listing, kind) for listing in listings[first:] + listings[:first])), None)

    def model(self, listing: Listing, kind: str) -> BorrowedModel | None:
        """Loads a model as one of its kinds. Gives None if it is damaged, or unfit for that."""
        key = (listing.credit.id, kind)
        if key not in self._models:
            surface = self._surface(listing)
            self._models[key] = _prepared(listing, surface, KINDS[kind]) if surface else None
        return self._models[key]

    def _surface(self, listing: Listing) -> Surface | None:
        credit = listing.credit
        if credit.id not in self._surfaces:
            try:
                surface = self._surfaces[credit.id] = listing.load()
            except (SimyardError, OSError) as error:
                self._surfaces[credit.id] = None
                self._warn(f"skipped {credit.name} ({credit.id}): {error}")
                return None
            for warning in surface.warnings:
                if "missing" in warning or "damaged" in warning:
                    self._warn(f"{credit.name} ({credit.id}): {warning}")
        return self._surfaces[credit.id]


def _hash(listing: Listing) -> bytes:
    return hashlib.sha256(listing.credit.id.encode(errors="replace")).digest()


def _half_of(listings: list[Listing], half: str) -> list[Listing]:
    """Deals each kind's models to the halves in turn, in the order of their hashes, so that both get some."""
    groups: dict[tuple[str, ...], list[Listing]] = {}
    for listing in sorted(listings, key=_hash):
        groups.setdefault(listing.kinds, []).append(listing)
    side = HALVES.index(half)
    return [listing for group in groups.values() for listing in group[(_hash(group[0])[-1] + side) % 2 :: 2]]


def _by_stated_size(listing: Listing) -> Listing:
    """Keeps only the kinds that a model's stated size and elevation allow."""
    size = listing.size
    if size is None:
        return listing
    return replace(listing, kinds=tuple(kind for kind in listing.kinds if _suits(KINDS[kind], size, listing)))


def _suits(kind: Kind, size: Size, listing: Listing) -> bool:
    # A lamp that is listed high up hangs from a ceiling, and a cabinet on a wall. Small things are listed at a table's.
    highest = MAX_ELEVATION_M if kind.may_hang or kind.is_small else 0.0
    return kind.fits(size) and (kind.hung_at_m > 0 or listing.elevation_m <= highest)


def _prepared(listing: Listing, surface: Surface, kind: Kind) -> BorrowedModel | None:
    if listing.size is None:
        sized = (surface.transformed(scale * np.eye(3)) for scale in SCALES)
        real = next((way for way in sized if kind.fits(way.size)), None)
        if real is None:
            return None
        surface = facing_front(real, kind)
    if kind is KINDS["painting"] and (surface.texture_ids < 0).all():
        return None  # a frame whose picture is missing
    is_glass = surface.texture_ids == SEE_THROUGH
    if surface.areas[is_glass].sum() >= MAX_GLASS_SHARE * surface.areas.sum():
        return None
    surface = surface.only(~is_glass).thinned(MAX_TRIANGLES)
    if not len(surface.triangles):
        return None
    surface = surface.transformed(np.eye(3))  # thinning may have taken the tips of its feet
    surface = broadside(surface) if kind.shape == "long" else surface
    elevation = listing.elevation_m if kind.may_hang else 0.0
    if kind.hung_at_m:
        elevation = kind.hung_at_m - surface.size[2] / 2
    relief = Relief(surface)
    if not elevation and not kind.is_small and relief.is_climbable:
        return None
    return BorrowedModel(meshes_of(surface), listing.credit, elevation, has_flat_top=relief.has_flat_top)
