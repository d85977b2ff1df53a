"""How NVIDIA starts each GR00T release's server: examples/Libero/README.md in N1.5, examples/LIBERO/ after it."""

import re
from dataclasses import dataclass
from typing import Literal

from simyard.errors import SimyardError

Release = Literal["n1.5", "n1.6", "n1.7"]
N15_SCRIPT = "scripts/inference_service.py"
LATER_SCRIPT = "gr00t/eval/run_gr00t_server.py"
DEFAULT_DATA_CONFIG = "so100_dualcam"
DENOISING_STEPS = 4
LIBERO_DENOISING_STEPS = 8
_MIN_MAX = "examples.Libero.custom_data_config:LiberoDataConfig"
_MEAN_STD = "examples.Libero.custom_data_config:LiberoDataConfigMeanStd"
# Of the checkpoints that NVIDIA publishes, only Goal's was trained with actions normalised by mean and deviation.
_PUBLISHED_GOAL_CHECKPOINT = "gr00t-n1.5-libero-goal"
_LIBERO_CONFIGS = {
    **dict.fromkeys(("libero", "libero_spatial", "libero_object", "libero_10", "libero_long", "libero_90"), _MIN_MAX),
    **dict.fromkeys(("libero_goal", "libero_meanstd"), _MEAN_STD),
}


@dataclass(frozen=True)
class ServerSettings:
    release: Release
    checkpoint_path: str
    embodiment_tag: str
    # After N1.5, the checkpoint holds these two.
    data_config: str | None
    denoising_steps: int | None

    @property
    def script(self) -> str:
        return N15_SCRIPT if self.release == "n1.5" else LATER_SCRIPT

    def arguments(self, host: str, port: int) -> list[str]:
        common = ["--model-path", self.checkpoint_path, "--embodiment-tag", self.embodiment_tag]
        common += ["--host", host, "--port", str(port)]
        if self.release != "n1.5":
            return [*common, "--use-sim-policy-wrapper"]
        own = ["--data-config", str(self.data_config), "--denoising-steps", str(self.denoising_steps)]
        return ["--server", *common, *own]


def release_for(asked: Release | None, checkpoint_path: str, local_command: str) -> Release:
    """Picks the release asked for, or else the one that the local script or the checkpoint's name points to."""
    possible: list[Release] = ["n1.5", "n1.6", "n1.7"]
    if "inference_service" in local_command:
        possible = ["n1.5"]
    elif "run_gr00t_server" in local_command:
        possible = ["n1.6", "n1.7"]
    if asked and asked not in possible:
        raise SimyardError(f"the local command starts GR00T {' or '.join(possible)}, not {asked}")
    named = [
        version for version in possible if re.search(version.replace(".", "[._d]") + r"(?!\d)", checkpoint_path, re.I)
    ]
    return asked or (named or possible)[0]


def server_settings(
    release: Release,
    checkpoint_path: str,
    data_config: str | None,
    embodiment_tag: str | None,
    denoising_steps: int | None,
) -> ServerSettings:
    """Fills in a server's settings. Whatever is not given is as NVIDIA sets it."""
    if not data_config:
        data_config = "libero" if "libero" in checkpoint_path.lower() else DEFAULT_DATA_CONFIG
    is_libero = "libero" in data_config.lower()
    if release != "n1.5":
        if denoising_steps:
            raise SimyardError(f"GR00T {release} takes its denoising steps from the checkpoint; leave them out")
        tag = embodiment_tag or ("libero_panda" if is_libero else "new_embodiment")
        return ServerSettings(release, checkpoint_path, tag.upper(), data_config=None, denoising_steps=None)
    if data_config.lower() == "libero" and _PUBLISHED_GOAL_CHECKPOINT in checkpoint_path.lower():
        data_config = "libero_goal"
    return ServerSettings(
        release,
        checkpoint_path,
        embodiment_tag or "new_embodiment",
        data_config=_LIBERO_CONFIGS.get(data_config.lower(), data_config),
        denoising_steps=denoising_steps or (LIBERO_DENOISING_STEPS if is_libero else DENOISING_STEPS),
    )
