"""The parts of a glTF 2.0 document that the twin reads, checked as they come in."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt, PositiveInt
from pydantic.alias_generators import to_camel

Index = NonNegativeInt
Vec2 = tuple[float, float]
Vec3 = tuple[float, float, float]
Vec4 = tuple[float, float, float, float]


class GltfObject(BaseModel):
    """An object in a glTF document. Fields have the names that the specification gives them, in snake case."""

    model_config = ConfigDict(alias_generator=to_camel, frozen=True)


class MeshoptView(GltfObject):
    buffer: Index
    byte_offset: Index = 0
    byte_length: Index
    byte_stride: PositiveInt
    count: Index
    mode: Literal["ATTRIBUTES", "TRIANGLES", "INDICES"]
    filter: str = "NONE"


class ViewExtensions(GltfObject):
    meshopt: MeshoptView | None = Field(None, alias="EXT_meshopt_compression")
    khronos_meshopt: MeshoptView | None = Field(None, alias="KHR_meshopt_compression")


class BufferView(GltfObject):
    buffer: Index
    byte_offset: Index = 0
    byte_length: Index
    byte_stride: Index = 0
    extensions: ViewExtensions = ViewExtensions()


class SparseArray(GltfObject):
    buffer_view: Index
    byte_offset: Index = 0
    component_type: Literal[5121, 5123, 5125] = 5125  # of the indices alone


class Sparse(GltfObject):
    count: Index
    indices: SparseArray
    values: SparseArray


class Accessor(GltfObject):
    buffer_view: Index | None = None
    byte_offset: Index = 0
    component_type: Literal[5120, 5121, 5122, 5123, 5125, 5126]
    normalized: bool = False
    count: Index
    type: str
    sparse: Sparse | None = None


class GltfResource(GltfObject):
    """A buffer or an image."""

    uri: str | None = None
    buffer_view: Index | None = None
    name: str | None = None


class Sampler(GltfObject):
    wrap_s: int = 0
    wrap_t: int = 0


class GltfTextureSource(GltfObject):
    source: Index | None = None


class GltfTexture(GltfTextureSource):
    sampler: Index | None = None
    extensions: dict[str, GltfTextureSource] = {}


class TextureTransform(GltfObject):
    offset: Vec2 = (0, 0)
    rotation: Annotated[float, Field(allow_inf_nan=False)] = 0
    scale: Vec2 = (1, 1)
    tex_coord: Index | None = None


class TextureUseExtensions(GltfObject):
    transform: TextureTransform = Field(TextureTransform(), alias="KHR_texture_transform")


class TextureUse(GltfObject):
    index: Index
    tex_coord: Index = 0
    extensions: TextureUseExtensions = TextureUseExtensions()


class BaseColour(GltfObject):
    factor: Vec4 = Field((1, 1, 1, 1), alias="baseColorFactor")
    texture: TextureUse | None = Field(None, alias="baseColorTexture")


class DiffuseColour(BaseColour):
    factor: Vec4 = Field((1, 1, 1, 1), alias="diffuseFactor")
    texture: TextureUse | None = Field(None, alias="diffuseTexture")


class Transmission(GltfObject):
    transmission_factor: float = 0
    transmission_texture: TextureUse | None = None


class MaterialExtensions(GltfObject):
    diffuse: DiffuseColour | None = Field(None, alias="KHR_materials_pbrSpecularGlossiness")
    transmission: Transmission = Field(Transmission(), alias="KHR_materials_transmission")


class GltfMaterial(GltfObject):
    name: str | None = None
    pbr_metallic_roughness: BaseColour = BaseColour()
    emissive_factor: Vec3 = (0, 0, 0)
    emissive_texture: TextureUse | None = None
    alpha_mode: Literal["OPAQUE", "MASK", "BLEND"] = "OPAQUE"
    alpha_cutoff: float = 0.5
    extensions: MaterialExtensions = MaterialExtensions()


class Attributes(GltfObject):
    attributes: dict[str, Index] = {}


class DracoMesh(Attributes):
    buffer_view: Index


class PrimitiveExtensions(GltfObject):
    draco: DracoMesh | None = Field(None, alias="KHR_draco_mesh_compression")


class Primitive(Attributes):
    indices: Index | None = None
    material: Index | None = None
    mode: int = Field(4, ge=0, le=6)
    targets: list[dict[str, Index]] = []
    extensions: PrimitiveExtensions = PrimitiveExtensions()


class GltfMesh(GltfObject):
    name: str | None = None
    primitives: list[Primitive] = []
    weights: tuple[float, ...] = ()


class NodeVisibility(GltfObject):
    visible: bool = True


class NodeExtensions(GltfObject):
    instancing: Attributes = Field(Attributes(), alias="EXT_mesh_gpu_instancing")
    visibility: NodeVisibility = Field(NodeVisibility(), alias="KHR_node_visibility")


class GltfNode(GltfObject):
    name: str | None = None
    children: tuple[Index, ...] = ()
    mesh: Index | None = None
    skin: Index | None = None
    weights: tuple[float, ...] = ()
    matrix: Annotated[tuple[float, ...], Field(min_length=16, max_length=16)] | None = None
    translation: Vec3 = (0, 0, 0)
    rotation: Vec4 = (0, 0, 0, 1)
    scale: Vec3 = (1, 1, 1)
    extensions: NodeExtensions = NodeExtensions()


class Roots(GltfObject):
    nodes: list[Index] = []


class Asset(GltfObject):
    version: str


class Versioned(GltfObject):
    asset: Asset


class Document(Versioned):
    extensions_used: list[str] = []
    extensions_required: list[str] = []
    scene: Index = 0
    scenes: list[Roots] = []
    nodes: list[GltfNode] = []
    meshes: list[GltfMesh] = []
    materials: list[GltfMaterial] = []
    textures: list[GltfTexture] = []
    samplers: list[Sampler] = []
    images: list[GltfResource] = []
    accessors: list[Accessor] = []
    buffer_views: list[BufferView] = []
    buffers: list[GltfResource] = []
