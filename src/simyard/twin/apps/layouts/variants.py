"""Turns the files and the variant set that a user names into one scene for each layout."""

from collections.abc import Sequence
from pathlib import Path

from pxr import Tf, Usd, UsdUtils

from simyard.errors import SimyardError, did_you_mean
from simyard.scenes.config import BUILT_IN, SceneConfig
from simyard.scenes.formats.usd.stage import root_layer
from simyard.scenes.load import USD_SUFFIXES, scene_file

MAX_LAYOUTS = 8  # all are kept in memory at once


def named_scenes(shared: SceneConfig, files: Sequence[str], variants: str | None) -> dict[str, SceneConfig]:
    """Gives each layout's scene by the layout's name, in the order given.

    `variants` is [PRIM:]SET[=A,B,...], of the one file.
    """
    if not all(map(str.strip, files)):
        raise SimyardError("a scene's name is empty")
    if variants is None:
        names = [file if file.startswith(BUILT_IN) else Path(file).name for file in files]
        names = names if len(set(names)) == len(names) else list(files)
        scenes = [shared.model_copy(update={"usd_path": file}) for file in files]
    elif len(files) > 1:
        raise SimyardError("--variants compares the variants of one file, and several were given")
    else:
        prim, set_name, names = _chosen(files[0], variants)
        selections = ({**shared.variants, prim: {**shared.variants.get(prim, {}), set_name: name}} for name in names)
        scenes = [shared.model_copy(update={"usd_path": files[0], "variants": selection}) for selection in selections]
    if repeated := [name for name in names if names.count(name) > 1]:
        raise SimyardError(f"the layout {repeated[0]} is named twice")
    if not 2 <= len(names) <= MAX_LAYOUTS:
        advice = "name several files, or one file and --variants SET=A,B"
        raise SimyardError(f"a comparison takes 2 to {MAX_LAYOUTS} layouts, and not {len(names)}; {advice}")
    return dict(zip(names, scenes, strict=True))


def _chosen(file: str, variants: str) -> tuple[str, str, list[str]]:
    """Finds the prim, the set and the variants, as the file spells them."""
    which, _, listed = variants.partition("=")
    wanted_prim, _, wanted_set = (part.strip() for part in which.rpartition(":"))
    sets = _variant_sets(file)
    matches = [key for key in sets if key[1].casefold() == wanted_set.casefold() and wanted_prim in ("", key[0])]
    if not matches:
        advice = did_you_mean(which, map(":".join, sets)) if sets else "it has none"
        raise SimyardError(f"--variants: {file} has no variant set {which}; {advice}")
    if len(matches) > 1:
        example = ":".join(matches[0])
        raise SimyardError(f"--variants: {len(matches)} prims have the set {wanted_set}; name one, as in {example}")
    prim, set_name = matches[0]
    known = sets[matches[0]]
    by_folded = {name.casefold(): name for name in known}
    names = []
    for name in filter(None, map(str.strip, listed.split(","))):
        if name.casefold() not in by_folded:
            raise SimyardError(f"--variants: {set_name} has no variant {name}; {did_you_mean(name, known)}")
        names.append(name if name in known else by_folded[name.casefold()])
    return prim, set_name, names or known


def _variant_sets(file: str) -> dict[tuple[str, str], list[str]]:
    """Lists a file's variants by prim and set.

    The variant that the file selects comes first, to be the one that the rest are set against.
    """
    path = scene_file(file)
    if path.suffix.lower() not in USD_SUFFIXES:
        raise SimyardError(f"--variants: {file} is not a USD file, so it has no variants")
    # While this exists, OpenUSD prints no warnings. Loading the scene reports them.
    diagnostics = UsdUtils.CoalescingDiagnosticDelegate()
    try:
        stage = Usd.Stage.Open(root_layer(path.absolute()), Usd.Stage.LoadAll)
    except Tf.ErrorException:
        raise SimyardError(f"{file}: not a readable USD file") from None
    except (SimyardError, OSError) as error:
        raise SimyardError(f"{file}: {getattr(error, 'strerror', None) or error}") from None
    finally:
        diagnostics.TakeUncoalescedDiagnostics()
    sets = {}
    for prim in stage.Traverse():
        for name in prim.GetVariantSets().GetNames():
            selected, names = prim.GetVariantSet(name).GetVariantSelection(), prim.GetVariantSet(name).GetVariantNames()
            sets[str(prim.GetPath()), name] = sorted(names, key=selected.__ne__)
    return sets
