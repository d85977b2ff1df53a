"""What the language network says about each piece of a word, shared by its training and its reader."""

from enum import IntEnum

from simyard.robot.policies.learned.steps import Noun, Relation, Verb, Which


class Part(IntEnum):
    """The part that a piece plays in the instruction."""

    NONE = 0
    START = 1  # of a phrase that mentions a thing
    REST = 2  # of that phrase
    UNKNOWN = 3  # it asks for something that the policy cannot do


# Each of these outputs gives probabilities over its classes. All but "part" mean something only within a phrase.
CLASSES: dict[str, tuple[object, ...]] = {
    "part": tuple(Part),
    "noun": tuple(Noun),
    "which": (None, *Which),
    "whereabouts": (None, *Relation),
    "verb": (None, *Verb),  # of the step that acts on this thing
    "relation": (None, *Relation),  # to that step's place
    "idle": (False, True),  # mentioned in passing, so that no step needs it
    "turn": (0, 1),  # steps of a later turn wait for those of an earlier one, wherever they stand in the text
}
# Each of these gives probabilities over the pieces. The first piece, which stands for no word, means "none".
POINTERS = ("same_as", "landmark", "second_landmark", "place")
TOKENIZER_KEY = "tokenizer"  # in the metadata of the ONNX file
MOST_PIECES = 96

CONTAINERS = frozenset(
    {Noun.BASKET, Noun.DRAWER, Noun.MICROWAVE, Noun.CADDY, Noun.BOWL, Noun.RAMEKIN, Noun.FRYING_PAN}
    | {Noun.MUG, Noun.WHITE_MUG, Noun.YELLOW_MUG, Noun.RED_MUG}
)
FIXTURES = frozenset({Noun.TABLE, Noun.CADDY, Noun.CABINET, Noun.DRAWER, Noun.STOVE, Noun.RACK, Noun.MICROWAVE})
