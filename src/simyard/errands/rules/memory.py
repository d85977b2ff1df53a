"""What residents notice. Sight here, and being told in speech.py, are the only ways into a memory."""

from simyard.errands.names import Thing
from simyard.errands.rules.geometry import Geometry, point_of
from simyard.errands.rules.state import Location, Resident, Sighting, State


def look_round(state: State, geometry: Geometry, resident: Resident) -> None:
    """Remembers each thing in sight, and forgets one that is seen to have gone."""
    remembered = [sighting.location for sighting in resident.memory.values()]
    locations = list(dict.fromkeys([*state.locations.values(), *remembered]))
    locations = [location for location in locations if not state.is_shut_away(location)]
    in_sight = geometry.in_sight(state, resident.pose, [point_of(state, location) for location in locations])
    seen = {location for location, is_seen in zip(locations, in_sight, strict=True) if is_seen}
    resident.memory = {thing: sighting for thing, sighting in resident.memory.items() if sighting.location not in seen}
    for thing, location in state.locations.items():
        if location in seen:
            resident.memory[thing] = Sighting(location, state.time_s)


def move_thing(state: State, geometry: Geometry, thing: Thing, location: Location) -> None:
    """Moves a thing. Whoever has its new location in sight remembers that."""
    state.locations[thing] = location
    for resident in state.residents:
        if geometry.in_sight(state, resident.pose, [point_of(state, location)])[0]:
            resident.memory[thing] = Sighting(location, state.time_s)
