"""Loads the tree of models in an SDF file, with all that it includes, and works out their frames."""

from dataclasses import dataclass, field
from pathlib import Path
from xml.etree.ElementTree import Element, fromstring

import numpy as np

from simyard.scenes.builder import SceneBuilder
from simyard.scenes.formats.paths import UniquePaths
from simyard.scenes.formats.sdf.document import parse, pose_of, relative_to, text_in
from simyard.scenes.formats.sdf.resources import Resources
from simyard.scenes.model import SceneError, errors_naming

MAX_NESTING = 32  # of models, and of frames that are relative to others
# Nearly every world includes these two, which come with Gazebo.
_STOCK_MODELS = {
    "sun": "<light/>",
    "groundplane": """<model name="ground_plane"><link name="link"><visual name="visual">
        <geometry><plane><size>100 100</size></plane></geometry></visual></link></model>""",
}


@dataclass(eq=False)
class Model:
    """A model, or the world itself."""

    name: str
    path: str
    content: Element
    file: Path  # the one that `content` is in
    placing: Element  # what holds its pose: itself, or its <include>
    placement_frame: str = ""
    nested: list["Model"] = field(default_factory=list)

    def frame(self, name: str, depth: int = 0) -> np.ndarray:
        """Gives the pose of one of its links, frames, joints or models in its own frame."""
        if name in ("", "__model__", "world"):
            return np.eye(4)
        if depth > MAX_NESTING:
            raise SceneError(f"the pose of {name} is relative to itself")
        for own in self.content:
            if own.tag in ("link", "frame", "joint") and own.get("name") == name:
                usual = own.get("attached_to", "") if own.tag == "frame" else text_in(own, "child")
                return np.asarray(self.frame(relative_to(own) or usual, depth + 1) @ pose_of(own))
        first, _, rest = name.partition("::")
        if not (inner := next((model for model in self.nested if model.name == first), None)):
            raise SceneError(f"a pose is relative to {name}, which {self.name} does not have")
        return np.asarray(self.pose_of(inner, depth + 1) @ inner.frame(rest, depth + 1))

    def pose_of(self, inner: "Model", depth: int = 0) -> np.ndarray:
        """Gives the pose of a model that it holds."""
        placed = self.frame(relative_to(inner.placing), depth) @ pose_of(inner.placing)
        return np.asarray(placed @ np.linalg.inv(inner.frame(inner.placement_frame, depth)))


class ModelLoader:
    """Follows the <include> elements of one world. It parses each file once."""

    def __init__(self, resources: Resources, builder: SceneBuilder, *, skips_missing: bool = False) -> None:
        self._skips_missing = skips_missing
        self._resources = resources
        self._builder = builder
        self._paths = UniquePaths()
        self._included: dict[tuple[str, Path], tuple[Element, Path]] = {}
        self._count = 0

    def world(self, file: Path) -> Model:
        root = parse(file)
        if root.tag != "sdf":
            raise SceneError(f"not an SDF file: it begins with <{root.tag}>, and not with <sdf>")
        content = next(iter(root.findall("world")), root)
        world = Model("the world", "", content, file, content)
        self._fill(world, 0)
        if not world.nested and not self._builder.config.exclude_prims:
            raise SceneError("the SDF file has no model")
        return world

    def _fill(self, model: Model, depth: int) -> None:
        if depth > MAX_NESTING:
            raise SceneError(f"it includes itself, or passes the limit of {MAX_NESTING} nested models")
        for child in model.content:
            if child.tag in ("actor", "population", "road"):
                self._builder.warn(f"not drawn, because an SDF <{child.tag}> is not read", child.get("name", ""))
            if child.tag in ("model", "include") and (inner := self._model(child, model)):
                self._count += 1
                self._builder.expect_instances(10 * self._count)  # one costs as much to read as ten prims
                self._fill(inner, depth + 1)
                model.nested.append(inner)

    def _model(self, element: Element, parent: Model) -> Model | None:
        if element.tag == "model":
            name = element.get("name") or "model"
            path = self._paths.child(parent.path, name)
            model = Model(name, path, element, parent.file, element, element.get("placement_frame", ""))
            return None if self._builder.excludes(path) else model
        uri = text_in(element, "uri")
        given = text_in(element, "name")
        if self._builder.excludes(f"{parent.path}/{given or uri.rstrip('/').rpartition('/')[2]}"):
            return None
        content, file = self._content(uri, parent, given)
        if content.tag != "model":
            if content.tag != "light":
                self._builder.warn(f"not drawn, because an SDF <{content.tag}> is not read", uri)
            return None
        name = given or content.get("name") or "model"
        path = self._paths.child(parent.path, name)
        placing = content if element.find("pose") is None else element
        frame = text_in(element, "placement_frame") or content.get("placement_frame", "")
        return None if self._builder.excludes(path) else Model(name, path, content, file, placing, frame)

    def _content(self, uri: str, parent: Model, given: str) -> tuple[Element, Path]:
        key = (uri, parent.file)
        if key not in self._included:
            own_name = uri.rstrip("/").rpartition("/")[2]
            stock = _STOCK_MODELS.get(own_name.lower().replace("%20", "").replace("_", "").replace(" ", ""))
            if file := self._resources.model_file(uri, parent.file):
                with errors_naming(file):
                    content = next(iter(parse(file)), None)
                    if content is None:
                        raise SceneError("the SDF file has no model")
                self._included[key] = content, file
            elif stock or self._skips_missing:
                self._included[key] = fromstring(stock or _STOCK_MODELS["sun"]), parent.file
            else:
                raise SceneError(
                    f"the model {uri or '(no <uri>)'} is missing. Put its folder in models/ beside the world's folder, "
                    f"or in GZ_SIM_RESOURCE_PATH, or leave it out with scene.exclude_prims: "
                    f"[{parent.path}/{given or own_name}]"
                )
        return self._included[key]
