"""What makes each thing that can stand or hang by itself."""

from collections.abc import Callable
from random import Random

from simyard.scenes.generate.solids import Part
from simyard.scenes.generate.things import (
    bathroom,
    belongings,
    cupboards,
    equipment,
    kitchen,
    machines,
    on_walls,
    seats,
    stores,
    tables,
)

MAKERS: dict[str, Callable[[Random], list[Part]]] = {
    "bathtub": bathroom.bathtub,
    "bicycle": machines.bicycle,
    "bin": equipment.waste_bin,
    "bookshelf": cupboards.bookshelf,
    "chair": seats.wooden_chair,
    "clock": on_walls.clock,
    "coffee table": tables.coffee_table,
    "fan": equipment.fan,
    "filing cabinet": cupboards.filing_cabinet,
    "fire extinguisher": equipment.fire_extinguisher,
    "fireplace": on_walls.fireplace,
    "floor lamp": belongings.floor_lamp,
    "fridge": kitchen.fridge,
    "guitar": belongings.guitar,
    "painting": on_walls.painting,
    "piano": tables.piano,
    "pool table": tables.pool_table,
    "potted plant": belongings.potted_plant,
    "printer": machines.printer,
    "server rack": cupboards.server_rack,
    "shelves": stores.shelves,
    "sideboard": cupboards.sideboard,
    "sofa": seats.sofa,
    "stepladder": equipment.stepladder,
    "suitcase": belongings.suitcase,
    "teddy bear": belongings.teddy_bear,
    "toilet": bathroom.toilet,
    "towel": bathroom.towel,
    "traffic cone": equipment.traffic_cone,
    "vending machine": kitchen.vending_machine,
    "wardrobe": cupboards.wardrobe,
    "washing machine": kitchen.washing_machine,
    "water cooler": kitchen.water_cooler,
    "whiteboard": on_walls.whiteboard,
}
