"""Says the same instruction in other words. Each level adds to the one before."""

import re

import numpy as np

from simyard.robot.robustness.rewording import with_other_verbs

_POLITE = ("please {}", "{}, please", "now {}")
_INDIRECT = ("Could you {} for me?", "I would like you to {}.", "Your next job is to {}.")
_ASIDES = ("It has been a long day.", "We have guests coming at six.", "The lab is being tidied this week.")
_OTHER_NOUNS = {
    "black bowl": "dark bowl",
    "plate": "dish",
    "mug": "cup",
    "mugs": "cups",
    "basket": "hamper",
    "stove": "hob",
    "cabinet": "chest of drawers",
    "moka pot": "coffee maker",
    "moka pots": "coffee makers",
    "frying pan": "skillet",
    "wine bottle": "bottle of wine",
    "cookie box": "box of biscuits",
    "caddy": "desk organiser",
    "microwave": "microwave oven",
    "tray": "serving tray",
}
_NOUNS = re.compile(rf"\b(?:{'|'.join(_OTHER_NOUNS)})\b(?! shelf)")


def rephrased(instruction: str, level: int, rng: np.random.Generator) -> str:
    polite, indirect, aside = (str(rng.choice(options)) for options in (_POLITE, _INDIRECT, _ASIDES))
    words = with_other_verbs(instruction) if level >= 2 else instruction
    if level >= 4:
        words = _NOUNS.sub(lambda match: _OTHER_NOUNS[match[0]], words)
    sentence = (indirect if level >= 3 else polite).format(words)
    return f"{aside} {sentence}" if level >= 5 else sentence
