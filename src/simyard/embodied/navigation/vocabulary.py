"""What the navigator knows of buildings before it has seen one."""


def _names(text: str) -> tuple[str, ...]:
    return tuple(" ".join(name.split()) for name in text.split(","))


# A sighting must fit the goal's name better than it fits these. They are ScanNet200's classes (Rozenberszki et al.,
# 2022), less those for a building's fabric, for a part of a thing, and for no kind of thing in particular.
INDOOR_THINGS = _names(
    """alarm clock, armchair, backpack, bag, ball, basket, bathroom vanity, bathtub, bed, bench, bicycle, blackboard,
    blanket, blinds, book, bookshelf, bottle, bowl, box, broom, bucket, bulletin board, cabinet, calendar, candle, cart,
    ceiling light, chair, clock, clothes, clothes dryer, coat rack, coffee kettle, coffee maker, coffee table, column,
    computer tower, copier, couch, crate, cup, curtain, cushion, desk, dining table, dish rack, dishwasher, door,
    doorframe, dresser, dumbbell, dustpan, end table, fan, file cabinet, fire alarm, fire extinguisher, fireplace,
    guitar, hair dryer, hat, headphones, ironing board, jacket, keyboard, kitchen cabinet, kitchen counter, ladder,
    lamp, laptop, laundry basket, light switch, mailbox, mat, microwave, mirror, monitor, music stand, nightstand,
    office chair, ottoman, oven, paper towel dispenser, person, piano, picture, pillow, pipe, plate, poster,
    potted plant, power outlet, printer, projector, projector screen, purse, radiator, range hood, refrigerator, shelf,
    shoe, shower, shower curtain, sign, sink, soap dispenser, speaker, stair rail, stairs, stool, stove, stuffed animal,
    suitcase, table, telephone, tissue box, toaster, toilet, toilet paper, towel, trash can, tray, tv, tv stand,
    vacuum cleaner, vent, wardrobe, washing machine, water cooler, whiteboard, window"""
)
BACKGROUND = ("wall", "floor", "empty room")
ROOM_KINDS = _names(
    """bathroom, bedroom, classroom, dining room, garage, gym, kitchen, laundry, living room, meeting room,
    office, stairwell, storeroom"""
)
BARE_VIEWS = ("blank wall", "corridor", "empty room")  # any room has views that look like these
# The categories of thing that each kind of room usually has. A language model wrote this table.
USUAL_THINGS = {
    "bathroom": _names("bathtub, bidet, mirror, shower, sink, toilet, toilet paper, towel, urinal, washing machine"),
    "bedroom": _names("bed, dresser, nightstand, wardrobe"),
    "dining room": _names("dining chair, dining table, sideboard"),
    "garage": _names("bicycle, car, workbench"),
    "gym": _names("fitness equipment"),
    "kitchen": _names(
        """coffee machine, counter, dishwasher, freezer, fridge, kettle, microwave, oven, pan, range hood, sink, stove,
        toaster"""
    ),
    "laundry": _names("dryer, washing machine"),
    "living room": _names("armchair, coffee table, fireplace, piano, sofa, television, tv cabinet"),
    "meeting room": _names("meeting table, projector, whiteboard"),
    "office": _names("computer, desk, filing cabinet, keyboard, monitor, office chair, photocopier, printer"),
}
