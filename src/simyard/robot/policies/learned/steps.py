"""What an instruction can ask of the learned policy: a few steps, each a verb and the things that it mentions."""

from dataclasses import dataclass
from enum import StrEnum


class Verb(StrEnum):
    PICK = "pick"  # lift the thing, and keep hold of it
    PUT = "put"  # take the thing to a place, picking it up if need be; "push the plate to ..." is this too
    OPEN = "open"
    CLOSE = "close"
    TURN_ON = "turn on"
    TURN_OFF = "turn off"


class Noun(StrEnum):
    IT = "it"  # only where the instruction itself does not say what "it" is
    TABLE = "table"  # or the floor
    BOWL = "bowl"
    PLATE = "plate"
    COOKIES = "cookie box"
    RAMEKIN = "ramekin"
    ALPHABET_SOUP = "alphabet soup"
    CREAM_CHEESE = "cream cheese"
    SALAD_DRESSING = "salad dressing"
    BBQ_SAUCE = "bbq sauce"
    KETCHUP = "ketchup"
    TOMATO_SAUCE = "tomato sauce"
    BUTTER = "butter"
    MILK = "milk"
    CHOCOLATE_PUDDING = "chocolate pudding"
    ORANGE_JUICE = "orange juice"
    BASKET = "basket"
    WINE_BOTTLE = "wine bottle"
    MOKA_POT = "moka pot"
    FRYING_PAN = "frying pan"
    MUG = "mug"  # of any colour
    WHITE_MUG = "white mug"
    YELLOW_MUG = "yellow and white mug"
    RED_MUG = "red mug"
    BOOK = "book"
    CADDY = "caddy"  # or one of its compartments
    CABINET = "cabinet"
    DRAWER = "drawer"
    STOVE = "stove"
    RACK = "wine rack"
    MICROWAVE = "microwave"


class Which(StrEnum):
    """Tells one of several like things from the rest, or one compartment of the caddy."""

    LEFT = "left"
    RIGHT = "right"
    FRONT = "front"
    BACK = "back"
    TOP = "top"
    MIDDLE = "middle"
    BOTTOM = "bottom"
    ALL = "all"  # "both moka pots"
    OTHER = "other"  # not the one that was moved last


class Relation(StrEnum):
    ON = "on"
    IN = "in"
    BESIDE = "next to"
    BETWEEN = "between"
    CENTRE = "at the centre of"
    LEFT_OF = "to the left of"
    RIGHT_OF = "to the right of"
    FRONT_OF = "in front of"
    BEHIND = "behind"


@dataclass(frozen=True)
class Mention:
    """The words for one thing, such as "the bowl between the plate and the ramekin"."""

    noun: Noun
    which: Which | None = None
    relation: Relation | None = None  # where it is now
    landmarks: tuple["Mention", ...] = ()  # two for BETWEEN, else one; they have no relation of their own

    def __str__(self) -> str:
        if self.noun is Noun.IT:
            return "it"
        words = ("every",) if self.which is Which.ALL else ("the", self.which)
        rest = (self.noun, self.relation, " and ".join(map(str, self.landmarks)))
        return " ".join(word for word in (*words, *rest) if word)


@dataclass(frozen=True)
class Step:
    verb: Verb
    thing: Mention
    relation: Relation | None = None  # for PUT alone: ON, IN, BESIDE or a side
    place: Mention | None = None

    def __str__(self) -> str:
        return " ".join(str(word) for word in (self.verb, self.thing, self.relation, self.place) if word)


class NotUnderstood(Exception):
    """The instruction asks for nothing that the policy can do. The message says why."""
