/** Ground, things and buildings. Only the chunks on screen exist, so a large town costs no more than a small one. */

import { cutawayArt, exteriorArt, type Plan, windowLightArt } from "../art/buildings";
import { groundArt } from "../art/ground";
import { HALF_H, HALF_W, noise, paint, project } from "../art/painter";
import { thingArt } from "../art/things";
import type { Layout } from "../state/layout";
import type { Room, Thing } from "../state/types";
import type { Camera } from "./camera";
import { Sprite, sharedSprite } from "./sprites";

const CHUNK = 16;
const VARIANTS = 5;
const CHUNKS_IN_A_FRAME = 2;
const RIPPLE_FPS = 5;
const BUILDINGS: Record<string, string> = { house: "house", greenhouse: "glasshouse" };

interface Building {
  room: Room;
  outside: Sprite;
  windows: Sprite;
  cutaway: Sprite;
  glow: Sprite;
}
interface Chunk {
  x: number;
  y: number;
  things: Thing[];
  rooms: Room[];
  made?: { sprites: Sprite[]; lamps: Sprite[]; buildings: Building[]; indoors: [Sprite, Room][]; ripples: Sprite[] };
}

export const hasRoof = (room: Room | undefined): room is Room => !!room?.doors?.length && room.rects.length === 1;

function glowSprite(): Sprite {
  const sprite = sharedSprite("glow", () =>
    paint(
      -64,
      -64,
      128,
      128,
      ({ c }) => {
        const light = c.createRadialGradient(0, 0, 0, 0, 0, 64);
        for (const [at, alpha] of [
          [0, "cc"],
          [0.35, "55"],
          [1, "00"],
        ] as const)
          light.addColorStop(at, `#ffb04a${alpha}`);
        c.fillStyle = light;
        c.fillRect(-64, -64, 128, 128);
      },
      1,
    ),
  );
  sprite.isLight = true;
  return sprite;
}

export class Scenery {
  readonly ground = new Set<Sprite>();
  readonly standing = new Set<Sprite>();
  readonly lights = new Set<Sprite>();
  private readonly chunks: Chunk[] = [];
  private readonly openness = new Map<Room, number>();

  constructor(private readonly layout: Layout) {
    const across = Math.ceil(layout.width / CHUNK);
    for (let y = 0; y < layout.height; y += CHUNK)
      for (let x = 0; x < layout.width; x += CHUNK) this.chunks.push({ x, y, things: [], rooms: [] });
    const at = (x: number, y: number) => this.chunks[Math.floor(y / CHUNK) * across + Math.floor(x / CHUNK)];
    for (const thing of layout.scenario.things ?? []) at(thing.x, thing.y).things.push(thing);
    for (const room of (layout.scenario.rooms ?? []).filter(hasRoof))
      at(room.rects[0][0], room.rects[0][1]).rooms.push(room);
  }

  /** From 0, under a roof, to 1, in plain view. */
  visibilityOf(room: Room | undefined): number {
    return hasRoof(room) ? (this.openness.get(room) ?? 0) : 1;
  }

  update(camera: Camera, isOpen: (room: Room) => boolean, lamps: number, seconds: number, clock: number): void {
    let budget = CHUNKS_IN_A_FRAME;
    for (const chunk of this.chunks) {
      const middle = project([chunk.x + CHUNK / 2, chunk.y + CHUNK / 2]);
      const isNear = (slack: number) => camera.sees(...middle, CHUNK * HALF_W + slack, CHUNK * HALF_H + slack);
      if (!chunk.made && isNear(150) && budget-- > 0) this.make(chunk);
      else if (chunk.made && !isNear(700)) this.unmake(chunk);
      for (const { room, outside, windows, cutaway, glow } of chunk.made?.buildings ?? []) {
        const open = Math.min(1, Math.max(0, this.visibilityOf(room) + (isOpen(room) ? 5 : -5) * seconds));
        this.openness.set(room, open);
        [outside.alpha, windows.alpha, cutaway.alpha, glow.alpha] = [1 - open, (1 - open) * lamps, open, open * lamps];
      }
      for (const [sprite, room] of chunk.made?.indoors ?? []) sprite.alpha = this.visibilityOf(room);
      for (const lamp of chunk.made?.lamps ?? []) lamp.alpha = lamps;
      for (const ripple of chunk.made?.ripples ?? [])
        ripple.alpha =
          Math.max(0, Math.sin((Math.floor(clock * RIPPLE_FPS) / RIPPLE_FPS) * 1.3 + ripple.x * 0.7 + ripple.y)) * 0.8;
    }
  }

  private make(chunk: Chunk): void {
    const ground = new Sprite(groundArt(this.layout, chunk.x, chunk.y, CHUNK));
    const made: NonNullable<Chunk["made"]> = { sprites: [], lamps: [], buildings: [], indoors: [], ripples: [] };
    const put = (sprite: Sprite, layer: Set<Sprite>, x: number, y: number, depth = 0, z = 0) => {
      layer.add(sprite.moveTo(project([x, y, z]), depth));
      made.sprites.push(sprite);
      return sprite;
    };
    put(ground, this.ground, chunk.x, chunk.y, chunk.x + chunk.y);
    for (const { kind, x, y, width = 1, height = 1 } of chunk.things) {
      const variant = Math.floor(noise(x, y) * VARIANTS);
      const draw = () =>
        Object.hasOwn(BUILDINGS, kind)
          ? exteriorArt({ style: BUILDINGS[kind], width, depth: height, doors: [] })
          : thingArt(kind, width, height, variant);
      const sprite = put(
        sharedSprite(`${kind} ${width} ${height} ${variant}`, draw),
        this.standing,
        x,
        y,
        x + y + (width + height) / 2 - 0.1,
      );
      const room = this.layout.roomAt(x, y);
      if (hasRoof(room)) made.indoors.push([sprite, room]);
      if (kind !== "lamp") continue;
      const glow = (z: number) => put(glowSprite(), this.lights, x + 0.5, y + 0.5, 0, z);
      made.lamps.push(glow(0).scale(1.5, 0.75), glow(49).scale(0.42), glow(49).scale(0.16));
    }
    for (const room of chunk.rooms) {
      const [x, y, width, depth] = room.rects[0];
      const plan: Plan = {
        style: room.style ?? "house",
        width,
        depth,
        doors: (room.doors ?? []).map(([u, v]) => [u - x, v - y]),
      };
      const key = JSON.stringify(plan);
      const glow = put(glowSprite(), this.lights, x + width / 2, y + depth / 2, 0, 14);
      // Lit windows stand among the buildings, so that a nearer roof hides them.
      const windows = put(
        sharedSprite(`windows ${key}`, () => windowLightArt(plan)),
        this.standing,
        x,
        y,
        x + y + (width + depth) / 2 + 0.01,
      );
      glow.scale((width + depth) * 0.3, (width + depth) * 0.19);
      windows.isLight = true;
      made.buildings.push({
        room,
        glow,
        windows,
        outside: put(
          sharedSprite(`outside ${key}`, () => exteriorArt(plan)),
          this.standing,
          x,
          y,
          x + y + (width + depth) / 2,
        ),
        cutaway: put(
          sharedSprite(`cutaway ${key}`, () => cutawayArt(plan)),
          this.standing,
          x,
          y,
          x + y + 0.6,
        ),
      });
    }
    for (let n = 0; n < CHUNK * CHUNK; n++) {
      const [x, y] = [chunk.x + (n % CHUNK), chunk.y + Math.floor(n / CHUNK)];
      if (this.layout.ground(x, y) !== "~") continue;
      const ripple = sharedSprite("ripple", () =>
        paint(-10, -4, 20, 8, (p) => {
          p.oval(-2, -1, 6, 0.9, "#e9fbff");
          p.oval(4, 2, 4, 0.8, "#e9fbff");
        }),
      );
      made.ripples.push(put(ripple, this.ground, x + 0.4 + noise(x, y) * 0.4, y + 0.4 + noise(y, x) * 0.4, 1e6));
    }
    chunk.made = made;
  }

  private unmake(chunk: Chunk): void {
    for (const layer of [this.ground, this.standing, this.lights])
      for (const sprite of chunk.made?.sprites ?? []) layer.delete(sprite);
    chunk.made = undefined;
  }
}
