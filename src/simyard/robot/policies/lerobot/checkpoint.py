"""What a LeRobot checkpoint's JSON files say. They are read before LeRobot, which takes gigabytes, is set up."""

import contextlib
import re
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from pydantic import AliasPath, BaseModel, Field, ValidationError

from simyard.errors import SimyardError
from simyard.robot.policies.checkpoints import files_hash
from simyard.robot.specs.action_spaces import ACTION_SPACES, DELTA_POSITION

CONFIG = "config.json"
PREPROCESSOR = "policy_preprocessor.json"
_LEROBOTS_METAWORLD_CAMERA = "observation.image"
_CAMERA_NAMES = {
    "front": r"image|front(_\w+)?|main(_\w+)?|agentview(_\w+)?|base_0_rgb",
    "wrist": r"image_?2|\w*(wrist|eye_in_hand)\w*",
}


class _Feature(BaseModel):
    type: str
    shape: list[int]


class _Config(BaseModel):
    type: str = Field(pattern=r"^\w+$")
    input_features: dict[str, _Feature]
    output_features: dict[str, _Feature]
    use_peft: bool = False
    pretrained_revision: str | None = None


class _Step(BaseModel):
    rename_map: dict[str, str] | None = Field(None, validation_alias=AliasPath("config", "rename_map"))


class _Preprocessor(BaseModel):
    steps: list[_Step]


Document = TypeVar("Document", bound=BaseModel)


@dataclass(frozen=True)
class LeRobotCheckpoint:
    """A checkpoint's type, cameras and identity."""

    location: str  # a folder or a hub id
    identity: str | None
    kind: str
    action_size: int
    is_from_0_6_or_later: bool
    uses_peft: bool
    # By the names that the preprocessor takes, which are those of the data set that it was trained on.
    cameras: tuple[str, ...]
    # Inherited from a base model, and never filled in training.
    spare_cameras: tuple[str, ...]

    @classmethod
    def read(cls, name: str) -> "LeRobotCheckpoint":
        is_on_hub = not Path(name).expanduser().exists() and bool(re.fullmatch(r"\w[\w.-]*/[\w.-]+", name))
        folder = _from_hub(name) if is_on_hub else Path(name).expanduser().absolute()
        if not (folder / CONFIG).is_file():
            raise SimyardError(f"{name} is not a LeRobot checkpoint: it has no {CONFIG}")
        config = _parsed(_Config, folder / CONFIG)
        if not (folder / PREPROCESSOR).is_file():
            raise SimyardError(
                f"{name} has no {PREPROCESSOR}. If it is from before LeRobot 0.4, convert it with "
                f"`python -m lerobot.processor.migrate_policy_normalization --pretrained-path {name}`"
            )
        action = config.output_features.get("action")
        if not action or action.shape not in [[space.size] for space in ACTION_SPACES.values()]:
            raise SimyardError(
                f"{name} gives actions of the shape {action and action.shape}; "
                "LIBERO's arm takes 7 or 8 numbers, and Meta-World's 4"
            )
        if action.shape == [DELTA_POSITION.size] and _LEROBOTS_METAWORLD_CAMERA in config.input_features:
            raise SimyardError(
                f"{name} takes {_LEROBOTS_METAWORLD_CAMERA}, from a camera that LeRobot's own Meta-World moves; "
                "train on a data set from `simyard robot record`"
            )
        steps = _parsed(_Preprocessor, folder / PREPROCESSOR).steps
        sources = {new: old for step in steps for old, new in (step.rename_map or {}).items()}
        visual = [key for key, feature in config.input_features.items() if feature.type == "VISUAL"]
        seen = [key for key in visual if ".empty_camera_" not in key]
        has_renamed_both = sum(key in sources for key in seen) >= len(_CAMERA_NAMES)
        spare = tuple(key for key in seen if has_renamed_both and key not in sources)
        return cls(
            location=name if is_on_hub else str(folder),
            # The hub's cache names each folder for its commit.
            identity=f"{name}@{folder.name[:12]}" if is_on_hub else files_hash({"checkpoint": name}),
            kind=config.type,
            action_size=action.shape[0],
            is_from_0_6_or_later="pretrained_revision" in config.model_fields_set,
            uses_peft=config.use_peft,
            cameras=tuple(sources.get(key, key) for key in seen if key not in spare),
            spare_cameras=spare,
        )

    def camera_roles(self, front: str | None = None, wrist: str | None = None) -> dict[str, str]:
        """Picks `front` or `wrist` for each camera that gets a picture.

        Some policies run on with one missing, unsaid.
        """
        roles = {self._camera_called(name): role for role, name in (("front", front), ("wrist", wrist)) if name}
        if front and wrist:
            if len(roles) == 1:
                raise SimyardError("front_camera and wrist_camera name the same camera")
            return roles
        for role, pattern in _CAMERA_NAMES.items():
            fitting = [key for key in self.cameras if key not in roles and re.fullmatch(pattern, _short(key), re.I)]
            if len(fitting) == 1 and role not in roles.values():
                roles[fitting[0]] = role
        if unfilled := [key for key in self.cameras if key not in roles]:
            raise SimyardError(
                f"cannot tell which picture the checkpoint's {', '.join(unfilled)} should get. Its cameras are "
                f"{', '.join(map(_short, self.cameras))}; name two with the options front_camera and wrist_camera"
            )
        return roles

    def _camera_called(self, name: str) -> str:
        known = (*self.cameras, *self.spare_cameras)
        for key in known:
            if name in (key, _short(key)):
                return key
        raise SimyardError(f"the checkpoint has no camera {name}; it has {', '.join(map(_short, known)) or 'none'}")


def _short(key: str) -> str:
    return key.rpartition(".")[2]


def _parsed(kind: type[Document], file: Path) -> Document:
    try:
        return kind.model_validate_json(file.read_bytes())
    except OSError as error:
        raise SimyardError(f"cannot read {file}: {error.strerror}") from None
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"])) or "the file"
        raise SimyardError(f"{file} is not LeRobot's: {where}: {first['msg']}") from None


def _from_hub(repository: str) -> Path:
    import huggingface_hub
    from huggingface_hub.errors import EntryNotFoundError

    try:
        folder = Path(huggingface_hub.hf_hub_download(repository, CONFIG)).parent
        with contextlib.suppress(EntryNotFoundError):
            huggingface_hub.hf_hub_download(repository, PREPROCESSOR, revision=folder.name)
    except Exception as error:  # the hub's client lets through the errors of whichever HTTP library it uses
        cause = str(error).strip().partition("\n")[0][:300]
        raise SimyardError(f"{repository} is no folder, and the hub did not give its {CONFIG}: {cause}") from None
    return folder
