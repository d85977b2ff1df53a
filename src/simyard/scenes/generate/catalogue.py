"""The kinds of thing in generated buildings that can be a goal or be counted, as a person names them."""

# Whether these are present, how many there are and where they stand is drawn by lot, so no prior helps to guess it.
PORTABLE = (
    "bin",
    "fan",
    "fire extinguisher",
    "floor lamp",
    "guitar",
    "potted plant",
    "stepladder",
    "suitcase",
    "teddy bear",
    "traffic cone",
)
# These stand in the rooms where one would look for them.
FURNITURE = (
    "bathtub",
    "bed",
    "bicycle",
    "bookshelf",
    "chair",
    "clock",
    "coffee table",
    "desk",
    "dining table",
    "filing cabinet",
    "fireplace",
    "fridge",
    "laptop",
    "microwave",
    "painting",
    "piano",
    "pool table",
    "printer",
    "server rack",
    "sink",
    "sofa",
    "stove",
    "television",
    "toilet",
    "vending machine",
    "wardrobe",
    "washing machine",
    "water cooler",
    "whiteboard",
)
THINGS = tuple(sorted(PORTABLE + FURNITURE))
