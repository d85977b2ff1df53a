import { CanvasSource, Sprite, Texture } from "pixi.js";
import type { Art } from "../art/painter";

export function textureOf({ canvas, left, top, scale }: Art): Texture {
  const source = new CanvasSource({ resource: canvas, resolution: scale });
  return new Texture({
    source,
    defaultAnchor: { x: (-left * scale) / canvas.width, y: (-top * scale) / canvas.height },
  });
}

const shared = new Map<string, Texture>();

/** For art that appears many times: it is drawn once for each key. */
export function sharedSprite(key: string, draw: () => Art): Sprite {
  if (!shared.has(key)) shared.set(key, textureOf(draw()));
  return new Sprite(shared.get(key));
}
