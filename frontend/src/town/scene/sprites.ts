import type { Art } from "../art/painter";

/** A piece of art at a place in the town, or on the screen. */
export class Sprite {
  x = 0;
  y = 0;
  /** Within a layer, greater depths are drawn later. */
  depth = 0;
  alpha = 1;
  scaleX = 1;
  scaleY = 1;
  /** A light is added to what is behind it, and takes no tint. */
  isLight = false;

  constructor(public art: Art) {}

  moveTo([x, y]: [number, number], depth = this.depth): this {
    return Object.assign(this, { x, y, depth });
  }

  scale(x: number, y = x): this {
    return Object.assign(this, { scaleX: x, scaleY: y });
  }
}

const shared = new Map<string, Art>();

/** For art that appears many times: it is drawn once for each key. */
export function sharedSprite(key: string, draw: () => Art): Sprite {
  const art = shared.get(key) ?? draw();
  shared.set(key, art);
  return new Sprite(art);
}
