"""Everyday indoor things. A sighting of the goal must fit the goal's name better than it fits these."""

INDOOR_THINGS = tuple(
    """armchair, backpack, ball, banister, barrel, basket, bathtub, bed, bench, bicycle, bin, book, bookshelf, bottle,
    bowl, bucket, cabinet, cardboard box, chair, chest of drawers, clock, coat rack, coffee machine, coffee table,
    computer monitor, cup, curtain, cushion, desk, dining table, dishwasher, door, doorway, fan, filing cabinet,
    fire extinguisher, fireplace, floor lamp, fridge, guitar, hanging lamp, kettle, keyboard, kitchen counter, ladder,
    laptop, locker, microwave, mirror, nightstand, painting, pallet, person, piano, pipe, pool table, potted plant,
    printer, radiator, rug, server rack, shelving unit, shower, sign, sink, sofa, speaker, staircase, stool, stove,
    suitcase, table lamp, teddy bear, telephone, television, toaster, toilet, towel, traffic cone, trolley, umbrella,
    vase, vending machine, wardrobe, washing machine, water cooler, whiteboard, window""".replace("\n    ", " ").split(
        ", "
    )
)
BACKGROUND = ("wall", "floor", "empty room")
