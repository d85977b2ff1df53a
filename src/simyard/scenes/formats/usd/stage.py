"""Opens a USD stage and walks it, placing every visible gprim."""

import codecs
import functools
import re
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from pxr import Ar, Sdf, Tf, Usd, UsdGeom, UsdUtils

from simyard.config.text_files import decode_text
from simyard.errors import did_you_mean
from simyard.scenes.builder import SceneBuilder
from simyard.scenes.formats.usd.meshes import UsdMeshes
from simyard.scenes.formats.usd.regions import read_regions
from simyard.scenes.formats.usd.semantics import Inherited, read_element
from simyard.scenes.model import SceneError, Undrawable

MAX_NESTED_INSTANCERS = 16
_DRAWN = Usd.TraverseInstanceProxies(Usd.PrimDefaultPredicate)
# A point instancer's prototypes often sit under an `over` or a `class`, to keep them from being drawn in place.
_DRAWN_IN_PROTOTYPE = Usd.TraverseInstanceProxies(Usd.PrimIsActive & Usd.PrimIsLoaded & Usd.PrimHasDefiningSpecifier)


@dataclass(frozen=True)
class _Visit:
    prim: Usd.Prim
    parents: np.ndarray  # (instances, 4, 4): every place where the prim's parent stands
    origin: np.ndarray  # what a prim that resets the transform stack is relative to
    purpose: str = "default"
    instancers: tuple[Sdf.Path, ...] = ()
    is_invisible: bool = False
    collides: bool = False
    inherited: Inherited = Inherited()  # noqa: RUF009


def read_usd(path: Path, builder: SceneBuilder) -> None:
    """Adds all that the stage draws to the builder."""
    # While this exists, OpenUSD hands it the warnings that it would otherwise print.
    diagnostics = UsdUtils.CoalescingDiagnosticDelegate()
    try:
        stage = Usd.Stage.Open(root_layer(path), Usd.Stage.LoadAll)
        _select_variants(stage, builder.config.variants)
        _walk(stage, builder)
    except Tf.ErrorException as error:
        raise SceneError(f"not a readable USD file: {_plain(error.args[0].commentary)}") from None
    finally:
        for diagnostic in diagnostics.TakeUncoalescedDiagnostics():
            builder.warn("OpenUSD reports", _plain(diagnostic.commentary))


def root_layer(path: Path) -> Sdf.Layer:
    """Opens a USD file of any kind, also a text file that an editor saved with a BOM."""
    with path.open("rb") as file:
        head = file.read(256)
    if not head.startswith(b"#usda") and head.removeprefix(codecs.BOM_UTF8).lstrip().startswith(b"#usda"):
        # OpenUSD insists that a text layer's very first bytes are its header.
        layer = Sdf.Layer.New(Sdf.FileFormat.FindById("usda"), str(path))
        layer.ImportFromString(decode_text(path.read_bytes()).replace("\r\n", "\n").lstrip())
        return layer
    if not head.startswith((b"#usda", b"#sdf", b"PXR-USDC", b"PK")):
        raise SceneError("not a USD file: it does not begin like a .usda (UTF-8 text), .usdc or .usdz file")
    layer = Sdf.Layer.FindOrOpen(str(path))
    if layer is None:
        raise SceneError("not a readable USD file: it is damaged or incomplete")
    return layer


def _plain(commentary: str) -> str:
    return re.sub(r"( for \w+)? introduced by .*| \(\w+ stage on stage.*", "", " ".join(commentary.split()))[:400]


def _select_variants(stage: Usd.Stage, selections: dict[str, dict[str, str]]) -> None:
    stage.SetEditTarget(stage.GetSessionLayer())
    for path, chosen in selections.items():
        prim = stage.GetPrimAtPath(path) if Sdf.Path.IsValidPathString(path) else None
        if not prim or prim.IsInstanceProxy():
            raise SceneError(f"scene.variants: there is no prim {path}, or it is inside an instance")
        for name, variant in chosen.items():
            names = prim.GetVariantSets().GetNames()
            if name not in names:
                raise SceneError(f"scene.variants: {path} has no variant set {name}; {did_you_mean(name, names)}")
            variants = prim.GetVariantSet(name).GetVariantNames()
            if variant not in variants:
                raise SceneError(f"scene.variants: {name} has no variant {variant}; {did_you_mean(variant, variants)}")
            prim.GetVariantSet(name).SetVariantSelection(variant)


def _units_and_axis(stage: Usd.Stage, builder: SceneBuilder) -> tuple[float, str]:
    metres = builder.config.scale or UsdGeom.GetStageMetersPerUnit(stage)
    up = (builder.config.up_axis or "").upper() or UsdGeom.GetStageUpAxis(stage)
    if not 0 < metres < np.inf:
        raise SceneError(f"metersPerUnit is {metres}; it must be above zero")
    if not (builder.config.scale or UsdGeom.StageHasAuthoredMetersPerUnit(stage)):
        builder.warn("the stage has no metersPerUnit, so its units are centimetres; --scale sets others")
    if up not in ("Y", "Z"):
        builder.warn(f"upAxis is {up!r}, but USD allows only Y or Z; it is read as Y")
    return metres, "z" if up == "Z" else "y"


def _prim_count(stage: Usd.Stage, builder: SceneBuilder) -> int:
    """Counts the prims with native instances expanded, but without visiting them, since nested ones multiply."""

    @functools.cache
    def below(root: Usd.Prim) -> int:
        count = 0
        prims = iter(Usd.PrimRange(root))
        for prim in prims:
            if builder.excludes(str(prim.GetPath())):
                prims.PruneChildren()
            else:
                count += below(prim.GetPrototype()) if prim.IsInstance() else 1
        return count

    try:
        return below(stage.GetPseudoRoot()) - 1
    except RecursionError:
        raise SceneError("too large: its instances are nested hundreds deep") from None


def _walk(stage: Usd.Stage, builder: SceneBuilder) -> None:
    builder.expect_instances(_prim_count(stage, builder))
    time = Usd.TimeCode(stage.GetStartTimeCode()) if stage.HasAuthoredTimeCodeRange() else Usd.TimeCode.EarliestTime()
    meshes = UsdMeshes(builder, time)
    metres, up = _units_and_axis(stage, builder)
    world = builder.to_world(metres, up if stage.HasAuthoredMetadata(UsdGeom.Tokens.upAxis) else None)[None]
    pending = [_Visit(stage.GetPseudoRoot(), world, world)]
    visited = 0
    while pending:
        visit = pending.pop()
        visited += 1
        if visited > 2 * builder.config.max_instances:
            builder.expect_instances(visited)
        prim = visit.prim
        path = str(visit.prim.GetPath())
        if builder.excludes(path):
            continue
        if imageable := UsdGeom.Imageable(prim):
            if imageable.GetVisibilityAttr().Get(time) == "invisible":
                if builder.legacy:
                    continue
                visit = replace(visit, is_invisible=True)
            if imageable.GetPurposeAttr().HasAuthoredValue():
                visit = replace(visit, purpose=imageable.GetPurposeAttr().Get())
        places = visit.parents
        if xformable := UsdGeom.Xformable(prim):
            above = visit.origin if xformable.GetResetXformStack() else visit.parents
            places = above @ np.array(xformable.GetLocalTransformation(time)).T
        if not builder.legacy:
            collides = _collides(prim, visit.collides)
            if collides != visit.collides:
                visit = replace(visit, collides=collides)
            if not (visit.instancers or prim.IsPseudoRoot()):
                read_regions(prim, places[0], up, builder)
            if (
                not prim.IsPseudoRoot()
                and (inherited := read_element(prim, visit.inherited, builder)) != visit.inherited
            ):
                visit = replace(visit, inherited=inherited)
        try:
            if prim.IsA(UsdGeom.PointInstancer):
                pending += [] if visit.is_invisible else _prototype_visits(visit, places, time, builder)
                continue
            if prim.IsA(UsdGeom.Gprim) and _is_rendered(visit, builder):
                builder.place(meshes.index_of(prim), path, places)
            elif prim.IsA(UsdGeom.Gprim) and visit.collides:
                builder.place(meshes.collider_of(prim), path, places)
            elif visit.is_invisible:
                pass  # nothing of it would be drawn anyway
            elif prim.GetTypeName() == "Skeleton":
                builder.warn("skinned meshes are drawn in their rest shape", path)
            elif prim.GetTypeName() and prim.GetPrimTypeInfo().GetSchemaType().isUnknown:
                raise Undrawable(f"OpenUSD does not know the prim type {prim.GetTypeName()}")
        except Undrawable as reason:
            builder.warn(f"not drawn, because {reason}", path)
        children = prim.GetFilteredChildren(_DRAWN_IN_PROTOTYPE if visit.instancers else _DRAWN)
        pending += [replace(visit, prim=child, parents=places) for child in reversed(children)]


def _collides(prim: Usd.Prim, inherited: bool) -> bool:
    """True if UsdPhysics makes the prim a collider. PhysX's trigger volumes have the same schema, and stop nothing."""
    schemas = prim.GetPrimTypeInfo().GetAppliedAPISchemas()
    if "PhysicsCollisionAPI" not in schemas:
        return inherited
    return "PhysxTriggerAPI" not in schemas and prim.GetAttribute("physics:collisionEnabled").Get() is not False


def _is_rendered(visit: _Visit, builder: SceneBuilder) -> bool:
    if visit.is_invisible:
        return False
    if visit.purpose not in ("default", "render", "proxy", "guide"):
        builder.warn(f"not drawn, because its purpose {visit.purpose!r} is unknown", visit.prim.GetPath())
    return visit.purpose in ("default", "render")


def _prototype_visits(visit: _Visit, places: np.ndarray, time: Usd.TimeCode, builder: SceneBuilder) -> list[_Visit]:
    instancer = UsdGeom.PointInstancer(visit.prim)
    path = visit.prim.GetPath()
    if path in visit.instancers:
        raise Undrawable("the point instancer contains itself")
    if len(visit.instancers) >= MAX_NESTED_INSTANCERS:
        problem = f"it passes the limit of {MAX_NESTED_INSTANCERS} nested point instancers"
        if builder.legacy:
            raise Undrawable(problem)
        raise SceneError(f"too large: {problem} at {path}; leave that out with scene.exclude_prims")
    choices = np.array(instancer.GetProtoIndicesAttr().Get(time) or [], int)
    builder.expect_instances(len(choices) * len(places))
    if time.IsEarliestTime():  # velocities would be extrapolated from minus infinity
        time = Usd.TimeCode(min(instancer.GetPositionsAttr().GetTimeSamples(), default=0))
    local = instancer.ComputeInstanceTransformsAtTime(time, time, instancer.ExcludeProtoXform, instancer.IgnoreMask)
    if len(local) != len(choices):
        raise Undrawable("the point instancer's arrays or prototypes do not match")
    local = np.array(local).reshape(-1, 4, 4).transpose(0, 2, 1)
    shown = np.array(instancer.ComputeMaskAtTime(time) or True)
    visits = []
    for number, target in enumerate(instancer.GetPrototypesRel().GetTargets()):
        prototype = visit.prim.GetStage().GetPrimAtPath(target)
        copies = (places[:, None] @ local[(choices == number) & shown]).reshape(-1, 4, 4)
        if not prototype:
            builder.warn("a point instancer's prototype is missing", target)
        elif len(copies) and prototype.IsActive():
            visits.append(_Visit(prototype, copies, copies, visit.purpose, (*visit.instancers, path)))
    return visits[::-1]


def files_used_by(path: Path) -> list[Path]:
    """The stage's layers and textures that exist. What lies inside a package counts as the package."""
    diagnostics = UsdUtils.CoalescingDiagnosticDelegate()
    try:
        root = root_layer(path.absolute())
        layers, assets, _ = UsdUtils.ComputeAllDependencies(root.identifier)
    except Tf.ErrorException as error:
        raise SceneError(f"not a readable USD file: {_plain(error.args[0].commentary)}") from None
    finally:
        diagnostics.TakeUncoalescedDiagnostics()  # loading the scene reports the same
    names = [*(layer.realPath for layer in layers), *assets]
    return sorted({Path(Ar.SplitPackageRelativePathOuter(name)[0]).resolve() for name in names if name})
