"""Every form of glTF is read rightly, or named in a warning or a refusal."""

import base64
import io
import json
from pathlib import Path

import DracoPy
import meshoptimizer
import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PIL import Image
from support.scenes import paths_of

from simyard.scenes.config import SceneConfig
from simyard.scenes.load import load_scene
from simyard.scenes.model import SEE_THROUGH, SceneError

SCENES = Path(__file__).parent / "files"
SQUARE = np.array([(0, 0, 0), (2, 0, 0), (0, 3, 0), (2, 3, 0)], "f4")
FACES = np.array([0, 1, 2, 2, 1, 3], "u2")
UVS = np.array([(0, 0), (1, 0), (0, 1), (1, 1)], "f4")
COMPONENTS = {"int8": 5120, "uint8": 5121, "int16": 5122, "uint16": 5123, "uint32": 5125, "float32": 5126}


def _uri(content):
    return f"data:application/octet-stream;base64,{base64.b64encode(content).decode()}"


class File(dict):
    """A square of 2 by 3, to be changed by each test."""

    def __init__(self):
        super().__init__(asset={"version": "2.0"}, nodes=[{"name": "Square", "mesh": 0}])
        self.primitive = {"attributes": {"POSITION": self.accessor(SQUARE)}, "indices": self.accessor(FACES)}
        self.attributes, self["meshes"] = self.primitive["attributes"], [{"primitives": [self.primitive]}]

    def add(self, kind, **fields):
        self.setdefault(kind, []).append(fields)
        return len(self[kind]) - 1

    def view(self, content, **fields):
        return self.add("bufferViews", buffer=self.add("buffers", uri=_uri(content)), byteLength=len(content), **fields)

    def accessor(self, values, **fields):
        kind = f"VEC{values.shape[1]}" if values.ndim == 2 else "SCALAR"
        usual = {"componentType": COMPONENTS[values.dtype.name], "count": len(values), "type": kind}
        return self.add("accessors", **usual | {"bufferView": self.view(values.tobytes())} | fields)

    def paint(self, texture, kind="PNG", **use):
        Image.new("RGB", (4, 4), (0, 255, 0)).save(content := io.BytesIO(), kind, lossless=True)
        self.add("images", uri=_uri(content.getvalue()))
        self.attributes["TEXCOORD_0"], use["index"] = self.accessor(UVS), self.add("textures", **texture)
        self.primitive["material"] = self.add("materials", pbrMetallicRoughness={"baseColorTexture": use})

    def load(self, **config):
        Path("s.gltf").write_text(json.dumps(self))
        return load_scene(SceneConfig(usd_path="s.gltf", **config))


@pytest.fixture
def file():
    return File()


def _size(scene):
    return np.ptp(scene.bounds, axis=0)[[0, 2]].round(3).tolist()


def _area_facing_the_viewer(scene):
    a, b, c = scene.world_triangles(0).swapaxes(0, 1)
    return -np.cross(b - a, c - a)[:, 1].sum() / 2


@pytest.mark.parametrize(("mode", "order"), [(4, FACES), (5, [0, 1, 2, 3]), (5, None), (6, [0, 1, 3, 2])])
def test_lists_strips_and_fans_cover_the_same_square(file, mode, order):
    file.primitive |= {"mode": mode, "indices": None if order is None else file.accessor(np.array(order, "u1"))}
    assert _area_facing_the_viewer(file.load()) == 6


@pytest.mark.parametrize("kind", ["i1", "u1", "i2", "u2"])
def test_quantised_points_are_read_with_their_stride(file, kind):
    padded = np.c_[np.full(4, 9), np.sign(SQUARE) * np.iinfo(kind).max].astype(kind)
    view = file.view(padded.tobytes(), byteStride=padded[0].nbytes)
    layout = {"bufferView": view, "byteOffset": padded.itemsize, "normalized": True}
    file.attributes["POSITION"] = file.accessor(padded[:, 1:], **layout)
    assert _size(file.load()) == [1, 1]


@pytest.mark.parametrize(("base", "size"), [({}, [5, 3]), ({"bufferView": None}, [5, 1])])
def test_a_sparse_accessor_changes_the_values_that_it_lists(file, base, size):
    at, values = file.view(bytes([1])), file.view(np.float32([5, 1, 0]).tobytes())
    sparse = {"count": 1, "indices": {"bufferView": at, "componentType": 5121}, "values": {"bufferView": values}}
    file["accessors"][0] |= {"sparse": sparse, **base}
    assert _size(file.load()) == size


def test_morph_targets_have_their_default_weights(file):
    file.primitive["targets"], file["meshes"][0]["weights"] = [{"POSITION": file.accessor(SQUARE)}], [0.5]
    assert _size(file.load()) == [3, 4.5]


def test_gpu_instances_are_scaled_turned_and_moved_before_their_node_is(file):
    turns = np.array([(0, 0, 0, 32767), (0, 0, 23170, 23170)], "i2")
    attributes = {
        "TRANSLATION": file.accessor(np.float32([(0, 0, 0), (0, 10, 0)])),
        "ROTATION": file.accessor(turns, normalized=True),
        "SCALE": file.accessor(np.float32([(1, 1, 1), (2, 1, 1)])),
    }
    file["nodes"][0] |= {"scale": [2, 1, 1], "extensions": {"EXT_mesh_gpu_instancing": {"attributes": attributes}}}
    scene = file.load()
    assert len(scene.meshes) == 1 and scene.instance_boxes[1] == pytest.approx(np.array([(-6, 0, 10), (0, 0, 14)]))


def test_nodes_of_one_name_stay_separate_things_and_hidden_ones_are_left_out(file):
    hidden = {"name": "Chair", "mesh": 0, "extensions": {"KHR_node_visibility": {"visible": False}}}
    file["nodes"] = [{"name": "Chair", "mesh": 0}, {"name": "Chair", "children": [2]}, {"mesh": 0}, hidden]
    assert paths_of(file.load(), "chairs") == ["/Chair", "/Chair_2"]
    assert file.load(exclude_prims=["/Chair_2"]).prim_paths == ["/Chair"]


def test_draco_keeps_uvs_and_colours_with_their_points(file):
    file.paint({"source": 0})
    colours = np.uint8(255 * np.sign(SQUARE))
    packed = DracoPy.encode(SQUARE, FACES.reshape(2, 3), tex_coord=UVS.astype(float), colors=colours)
    names = {0: "POSITION", 2: "COLOR_0", 3: "TEXCOORD_0"}
    ids = {names[each["attribute_type"]]: each["unique_id"] for each in DracoPy.decode(packed).attributes}
    file.attributes["COLOR_0"] = file.accessor(colours, normalized=True)
    file["accessors"] = [each | {"bufferView": None} for each in file["accessors"]]
    file.primitive["extensions"] = {"KHR_draco_mesh_compression": {"bufferView": file.view(packed), "attributes": ids}}
    (mesh,) = file.load().meshes
    corners = mesh.points[mesh.triangles][..., :2] / (2, 3)
    assert mesh.uvs == pytest.approx(corners * (1, -1) + (0, 1), abs=1e-3)
    assert mesh.colours[..., :2] == pytest.approx(255 * corners, abs=1)


def test_meshopt_filters_and_index_sequences_are_decoded(file):
    halves = (2 * SQUARE).astype("u4") | 0xFF000000  # a mantissa, and an exponent of -1
    points, order = meshoptimizer.encode_vertex_buffer(halves), meshoptimizer.encode_index_sequence(FACES.astype("u4"))
    layouts = [
        (points, {"mode": "ATTRIBUTES", "filter": "EXPONENTIAL", "count": 4, "byteStride": 12}),
        (order, {"mode": "INDICES", "count": 6, "byteStride": 2}),
    ]
    for number, (content, layout) in enumerate(layouts):
        file["buffers"][number] = {}
        layout |= {"buffer": file.add("buffers", uri=_uri(content)), "byteLength": len(content)}
        file["bufferViews"][number]["extensions"] = {"EXT_meshopt_compression": layout}
    assert _area_facing_the_viewer(file.load()) == 6


def test_a_texture_transform_follows_the_specifications_example(file):
    transform = {"offset": [0, 1], "rotation": np.pi / 2, "scale": [0.5, 0.5], "texCoord": 1}
    file.paint({"source": 0}, extensions={"KHR_texture_transform": transform})
    file.attributes |= {"TEXCOORD_1": file.attributes["TEXCOORD_0"], "TEXCOORD_0": file.accessor(0 * UVS)}
    scene = file.load()
    # The lower left quarter of the picture, with V counted from its foot.
    assert scene.meshes[0].uvs[0] == pytest.approx(np.array([(0, 0), (0, 0.5), (0.5, 0)]), abs=1e-6)
    assert scene.uv_sets == ["st", "st1"]


def test_a_webp_texture_is_read_with_its_wrap_modes(file):
    sampler = file.add("samplers", wrapS=33071, wrapT=33648)
    file.paint({"sampler": sampler, "extensions": {"EXT_texture_webp": {"source": 0}}}, "WEBP")
    (texture,) = file.load().textures
    assert (texture.rgba[0, 0].tolist(), texture.wrap) == ([0, 255, 0, 255], ("clamp", "mirror"))


def test_transmission_is_glass_and_the_older_diffuse_colour_is_read(file):
    file["materials"] = [{"extensions": {"KHR_materials_transmission": {"transmissionFactor": 1}}}]
    file.primitive["material"] = 0
    assert (file.load().meshes[0].textures == SEE_THROUGH).all()
    file["materials"] = [{"extensions": {"KHR_materials_pbrSpecularGlossiness": {"diffuseFactor": [1, 0, 0, 1]}}}]
    assert file.load().meshes[0].colours[0, 0].tolist() == [255, 0, 0]


def test_an_unknown_extension_is_a_warning_unless_the_geometry_may_need_it(file):
    file |= {"extensionsUsed": ["ACME_tags"], "extensionsRequired": ["KHR_materials_sheen"]}
    assert file.load().warnings == [f"the glTF extension {n} is ignored" for n in ("ACME_tags", "KHR_materials_sheen")]
    file["extensionsRequired"] = ["ACME_mesh_packing"]
    with pytest.raises(SceneError, match="extension ACME_mesh_packing, which is not supported"):
        file.load()


@pytest.mark.parametrize(
    ("kind", "change", "cause"),
    [
        ("accessors", {"bufferView": None}, "points are not in the file"),
        ("accessors", {"count": 5}, "runs past the end of buffer view 0"),
        ("accessors", {"count": 10**12}, "too large"),
        ("accessors", {"componentType": 1}, "accessors.0.componentType"),
        ("buffers", {"uri": "gone%20away.bin"}, "gone%20away.bin, and that file is missing"),
        ("nodes", {"children": [0]}, "node 0 has two parents, or contains itself"),
        ("nodes", {"mesh": 7}, "mesh 7, and has only 1"),
    ],
)
def test_a_broken_file_is_refused_with_its_cause(file, kind, change, cause):
    file["scenes"] = [{"nodes": [0]}]
    file[kind][0] |= change
    with pytest.raises(SceneError, match=cause):
        file.load()


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(["room_draco.glb", "room_meshopt.glb"]), st.randoms(use_true_random=False))
def test_a_damaged_byte_gives_a_finite_scene_or_a_refusal(name, rng):
    content = bytearray((SCENES / name).read_bytes())
    content[rng.randrange(len(content))] = rng.choice(b"0129-e\xff")
    Path("s.glb").write_bytes(content)
    try:
        assert np.isfinite(load_scene(SceneConfig(usd_path="s.glb")).bounds).all()
    except SceneError as error:
        assert str(error).startswith("s.glb: ")
