"""Buildings that are furnished from other people's models."""

import io
import itertools
import json
import zipfile
from pathlib import Path
from random import Random

import numpy as np
import pytest
import trimesh
from PIL import Image
from pxr import Usd, UsdShade
from typer.testing import CliRunner

from simyard.cli import app
from simyard.scenes.building.words import in_words
from simyard.scenes.furniture.library import MAX_TRIANGLES, FurnitureLibrary
from simyard.scenes.furniture.names import kinds_named
from simyard.scenes.generate.generate import generate_building

CATALOGUE = "PluginFurnitureCatalog.properties"
# Boxes as two corners, with Y up. A seat has its back at -Z, so it faces +Z.
BLOCK = [((0, 0, 0), (1, 1, 1))]
SEAT = [((0, 0, 0), (1, 0.5, 1)), ((0, 0.5, 0), (1, 1, 0.2))]
STEPS = [((0, 0, 0), (1, 0.25, 1)), ((0, 0.25, 0), (1, 0.5, 0.7)), ((0, 0.5, 0), (1, 1, 0.05))]
PIECES = [
    ("Sofa", (200, 90, 85), SEAT),
    ("Bed", (140, 205, 90), SEAT),
    ("Fridge", (60, 60, 170), BLOCK),
    ("Table", (140, 80, 75), BLOCK),
    ("Dog bed", (140, 205, 90), SEAT),
    *[("Chair", (45, 45 + extra, 90), SEAT) for extra in range(4)],
]


def obj(boxes, scale=(1, 1, 1)):
    mesh = trimesh.util.concatenate([trimesh.creation.box(bounds=np.multiply(box, scale)) for box in boxes])
    lines = ["mtllib m.mtl", "usemtl paint", "vt 0 0", "vt 3 0", "vt 0 3"]
    lines += [f"v {x} {y} {z}" for x, y, z in mesh.vertices]
    return "\n".join(lines + [f"f {a}/1 {b}/2 {c}/3" for a, b, c in mesh.faces + 1])


def write_library(folder, pieces=PIECES, more="", material="Kd 0.8 0.2 0.2"):
    picture = io.BytesIO()
    Image.new("RGB", (1024, 1024), "blue").save(picture, "PNG")
    lines = ["# A test", "license=CC BY \\", "    4.0"]
    path = folder / "own.sh3f"
    with zipfile.ZipFile(path, "w") as archive:
        for number, (name, size, shape) in enumerate(pieces, 1):
            fields = {"id": f"own#{number}", "name": name, "model": f"/{number}/m.obj", "creator": "Ren\\u00e9e"}
            fields |= dict(zip(("width", "depth", "height"), size, strict=True), multiPartModel="true")
            lines += [f"{key}#{number}={value}" for key, value in fields.items()]
            archive.writestr(f"{number}/m.obj", shape if isinstance(shape, str) else obj(shape))
            archive.writestr(f"{number}/m.mtl", f"newmtl paint\n{material}")
            archive.writestr(f"{number}/blue.png", picture.getvalue())
        archive.writestr(CATALOGUE, "\r\n".join([*lines, more]))
    return path


def model_of(source, kind, warn=lambda _: None):
    return FurnitureLibrary(source, None, warn).choose(kind, Random(0), 0)


def back_of(model):
    """Where its highest points lie on the floor plan."""
    points = np.concatenate([part.points for part in model.parts])
    return points[points[:, 2] > points[:, 2].max() - 0.01, :2].mean(axis=0)


def generate(source, output, *more):
    options = ["--seed", "5", "--furniture", str(source), "-o", str(output), "--json", *more]
    return CliRunner().invoke(app, ["twin", "generate", *options])


@pytest.mark.parametrize(
    ("name", "kinds"),
    [
        ("Oak_ChairA_02", ("chair",)),
        ("Couch", ("sofa",)),
        ("Table", ("coffee table", "dining table")),
        ("Dog bed", ()),
        ("Table with chairs", ()),
        ("Toilet brush", ()),
        ("Table tennis", ()),
    ],
)
def test_only_a_whole_name_gives_a_kind(name, kinds):
    assert kinds_named(name) == kinds


def test_a_building_holds_only_the_librarys_things_and_they_do_not_overlap(tmp_path):
    building = generate_building(5, furniture=FurnitureLibrary(write_library(tmp_path), None, pytest.fail))
    things = [item for items in building.items.values() for item in items if item.name != "window"]
    assert {"sofa", "bed", "fridge"} <= {thing.name for thing in things}
    assert {thing.model.credit.name for thing in things} <= {"Sofa", "Bed", "Fridge", "Table", "Chair"}
    assert building.thing_count == len(things)
    for items in building.items.values():
        assert not any(first.box.overlaps(second.box) for first, second in itertools.combinations(items, 2))


def test_the_file_has_labels_credits_and_tiling_pictures_and_is_the_same_each_time(tmp_path):
    source = write_library(tmp_path, material="map_Kd blue.png")
    first, _ = (generate(source, tmp_path / name) for name in ("a.usdz", "b.usdz"))
    credit = {"id": "own#1", "name": "Sofa", "creator": "Renée", "licence": "CC BY 4.0"}
    assert json.loads(first.stdout)["credits"][0].items() >= (credit | {"category": "sofa"}).items()
    assert (tmp_path / "a.usdz").read_bytes() == (tmp_path / "b.usdz").read_bytes()
    stage = Usd.Stage.Open(str(tmp_path / "a.usdz"))
    sofa = next(prim for prim in stage.Traverse() if in_words(prim.GetName()) == "sofa")
    assert sofa.GetCustomDataByKey("simyardCredit") == credit
    assert list(sofa.GetAttribute("semantics:labels:class").Get()) == ["sofa"]
    material = UsdShade.MaterialBindingAPI(sofa.GetChildren()[0]).ComputeBoundMaterial()[0]
    assert material.GetPrim().GetChild("Texture").GetAttribute("inputs:wrapT").Get() == "repeat"
    assert model_of(source, "sofa").parts[0].paint.size == (512, 512)


def test_a_model_is_turned_and_stretched_as_its_catalogue_says(tmp_path):
    sideways = [((0, 0, 0), (1, 0.5, 1)), ((0, 0.5, 0), (0.2, 1, 1))]  # faces +X
    pieces = [("Sofa", (200, 90, 85), sideways), *PIECES[1:]]
    sofa = model_of(write_library(tmp_path, pieces, "modelRotation#1=0 0 -1 0 1 0 1 0 0"), "sofa")
    footprint, low, high = sofa.bounds
    assert (*footprint, low, high) == pytest.approx((-1, -0.45, 1, 0.45, 0, 0.85))
    assert back_of(sofa)[1] > 0.3
    # Kd is sRGB there, so 0.8 and 0.2 are 0.60 and 0.033 in linear light.
    assert sofa.meshes[0][1].max(axis=0) == pytest.approx((0.6, 0.033, 0.033), rel=0.15)


def test_plain_files_get_their_names_units_and_fronts(tmp_path):
    backwards = [((0, 0, 0), (1, 0.5, 1)), ((0, 0.5, 0.8), (1, 1, 1))]
    (tmp_path / "Fridge").mkdir()
    (tmp_path / "Fridge/model.obj").write_text(obj(BLOCK, (0.6, 1.7, 0.6)))
    (tmp_path / "red_couch.obj").write_text(obj(backwards, (2000, 850, 900)))
    (tmp_path / "Chair_1.obj").write_text(obj(SEAT, (0.45, 0.9, 0.45)))
    (tmp_path / "Bed.obj").write_text(obj(SEAT, (0.14, 0.09, 0.2)))
    (tmp_path / "LICENSE").write_text("MIT License\n\nPermission is")
    sofa = model_of(tmp_path, "sofa")
    assert (sofa.bounds[2], sofa.credit.licence) == (pytest.approx(0.85), "MIT License")
    assert back_of(sofa)[1] > 0.3
    assert model_of(tmp_path, "fridge").credit.id == "Fridge/model.obj"
    assert model_of(tmp_path, "bed") is None


def test_the_halves_share_no_model_and_split_each_kind(tmp_path):
    source = write_library(tmp_path, PIECES * 2)
    tune, test = (FurnitureLibrary(source, half, pytest.fail).listings for half in ("tune", "test"))
    assert not {listing.credit.id for listing in tune} & {listing.credit.id for listing in test}
    assert sorted(listing.kinds for listing in tune) == sorted(listing.kinds for listing in test)
    assert len(tune) == len(PIECES) - 1


def test_a_model_that_a_body_could_climb_is_not_used(tmp_path):
    assert model_of(write_library(tmp_path, [("Bed", (140, 205, 100), STEPS), *PIECES[2:]]), "bed") is None


def test_a_heavy_mesh_is_thinned(tmp_path):
    heavy = trimesh.creation.icosphere(subdivisions=5)
    assert len(heavy.faces) > MAX_TRIANGLES
    plant = model_of(
        write_library(tmp_path, [("Plant", (60, 60, 120), heavy.export(None, "obj")), *PIECES]), "potted plant"
    )
    assert MAX_TRIANGLES / 4 < len(plant.parts[0].triangles) <= MAX_TRIANGLES


def test_a_damaged_model_is_skipped_with_a_warning(tmp_path):
    warnings = []
    source = write_library(tmp_path, [("Sofa", (200, 90, 85), "f 1 2 9"), *PIECES[1:]], "width#2=wide")
    assert model_of(source, "sofa", warnings.append) is None
    assert ["skipped Bed" in warnings[0], "skipped Sofa" in warnings[1], len(warnings)] == [True, True, 2]


@pytest.mark.parametrize(
    ("source", "more", "message"),
    [
        ("absent", (), "no such folder"),
        ("empty", (), "found no Sweet Home 3D library"),
        ("cut.sh3f", (), "damaged"),
        ("other.sh3f", (), f"no {CATALOGUE}"),
        ("own.sh3f", (), "too few kinds of furniture (bed, sofa"),
        ("own.sh3f", ("--furniture-half", "train"), "no half of a library called 'train'"),
    ],
)
def test_a_bad_library_is_refused_with_its_cause(tmp_path: Path, source, more, message):
    (tmp_path / "empty").mkdir()
    (tmp_path / "cut.sh3f").write_bytes(write_library(tmp_path, PIECES[:2]).read_bytes()[:500])
    zipfile.ZipFile(tmp_path / "other.sh3f", "w").close()
    result = generate(tmp_path / source, tmp_path / "a.usdz", *more)
    assert (result.exit_code, message in result.stderr) == (2, True)
    assert not (tmp_path / "a.usdz").exists()
