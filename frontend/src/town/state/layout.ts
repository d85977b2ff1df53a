/** The scenario, indexed by tile. */

import type { Persona, Place, Room, Scenario } from "./types";

export class Layout {
  readonly width: number;
  readonly height: number;
  readonly places: Map<string, Place>;
  readonly personas: Map<string, Persona>;
  private readonly rooms = new Map<number, Room>();
  private readonly blocked = new Set<number>();

  constructor(readonly scenario: Scenario) {
    this.width = scenario.terrain[0].length;
    this.height = scenario.terrain.length;
    this.places = new Map(scenario.places.map((each) => [each.id, each]));
    this.personas = new Map(scenario.people.map((each) => [each.id, each]));
    for (const room of scenario.rooms ?? []) {
      for (const tile of room.rects.flatMap((rect) => this.area(...rect))) this.rooms.set(tile, room);
    }
    for (const thing of scenario.things ?? []) {
      if (thing.solid !== false)
        for (const tile of this.area(thing.x, thing.y, thing.width, thing.height)) this.blocked.add(tile);
    }
  }

  xy(tile: number): [number, number] {
    return [tile % this.width, Math.floor(tile / this.width)];
  }

  ground(x: number, y: number): string {
    return this.scenario.terrain[y]?.[x] ?? "";
  }

  roomAt(x: number, y: number): Room | undefined {
    return this.ground(x, y) ? this.rooms.get(y * this.width + x) : undefined;
  }

  isWalkable(x: number, y: number): boolean {
    return !"~#".includes(this.ground(x, y)) && !this.blocked.has(y * this.width + x);
  }

  itemName(id: string): string {
    return this.scenario.items?.find((each) => each.id === id)?.name ?? id;
  }

  private area(x: number, y: number, width = 1, height = 1): number[] {
    return Array.from({ length: width * height }, (_, n) => (y + Math.floor(n / width)) * this.width + x + (n % width));
  }
}
