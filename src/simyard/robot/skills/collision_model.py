"""Makes a small MuJoCo model of a scene, in which the robot meets everything and nothing else meets anything."""

import functools
import itertools
from xml.etree import ElementTree

import mujoco

from simyard.physics.memory import explaining_lack_of_memory

# Gaps wider than this are all the same to a plan.
SENSED_GAP_M = 0.025
ARM_BASE = "robot0_base"
_ALWAYS_TOUCHING = ("mount0_", "robot0_link0_c", "robot0_link1_c")


def collision_model(mjcf: str, *, boxes_as_meshes: bool = False) -> mujoco.MjModel:
    """Builds the model. With a margin, MuJoCo finds false overlaps between two boxes, and none between meshes."""
    root = ElementTree.fromstring(mjcf)
    for parent in root.iter():
        parent[:] = [child for child in parent if _is_needed(child)]
        parent.attrib.pop("material", None)
    used = {geom.get("mesh") for geom in root.iter("geom")}
    for asset in root.iter("asset"):
        asset[:] = [mesh for mesh in asset if mesh.get("name") in used]
    boxes = ElementTree.SubElement(root, "asset")
    for number, geom in enumerate(list(root.iter("geom"))):
        is_robot = geom.get("name", "").startswith(("robot0_", "gripper0_"))
        geom.attrib |= {
            "contype": str(int(is_robot)),
            "conaffinity": str(int(not is_robot)),
            "margin": str(SENSED_GAP_M),
        }
        if boxes_as_meshes and geom.get("type") == "box":
            corners = itertools.product(*((half, f"-{half}") for half in geom.attrib.pop("size").split()))
            ElementTree.SubElement(boxes, "mesh", name=f"box{number}", vertex=" ".join(itertools.chain(*corners)))
            geom.attrib |= {"type": "mesh", "mesh": f"box{number}"}
    ElementTree.SubElement(root, "compiler", boundmass="1e-4", boundinertia="1e-8")
    with explaining_lack_of_memory():
        return mujoco.MjModel.from_xml_string(ElementTree.tostring(root, "unicode"))


@functools.lru_cache(1)
def arm_model(mjcf: str) -> mujoco.MjModel:
    """Builds a model of the robot alone, as its maker would give it: nothing else of the scene is in it."""
    root = ElementTree.fromstring(mjcf)
    for world in root.iter("worldbody"):
        world[:] = [body for body in world if body.get("name") == ARM_BASE]
    for size in root.findall("size"):  # robosuite's would reserve 1.3 GB for contacts, and this model has none
        root.remove(size)
    return collision_model(ElementTree.tostring(root, "unicode"))


def _is_needed(element: ElementTree.Element) -> bool:
    is_drawn_only = element.tag == "geom" and element.get("contype") == element.get("conaffinity") == "0"
    is_base = element.get("name", "").startswith(_ALWAYS_TOUCHING)
    return not (is_drawn_only or is_base or element.tag in ("texture", "material", "sensor"))
