/** Art in the light of the hour. Each piece keeps its last tinted copy, since the light changes seldom. */
import type { Art } from "../art/painter";

export const NO_TINT = "#ffffff";
const copies = new WeakMap<Art, { tint: string; canvas: HTMLCanvasElement }>();

export function tinted(art: Art, tint: string): HTMLCanvasElement {
  if (tint === NO_TINT) return art.canvas;
  let copy = copies.get(art);
  if (copy?.tint !== tint) {
    const { width, height } = art.canvas;
    copy = { tint, canvas: Object.assign(document.createElement("canvas"), { width, height }) };
    const pixels = (art.canvas.getContext("2d") as CanvasRenderingContext2D).getImageData(0, 0, width, height);
    multiply(pixels.data, tint);
    copy.canvas.getContext("2d")?.putImageData(pixels, 0, 0);
    copies.set(art, copy);
  }
  return copy.canvas;
}

/** By hand, because a canvas's own multiply mode turns a translucent shadow into the tint's colour. */
function multiply(data: Uint8ClampedArray, tint: string): void {
  const [red, green, blue] = [1, 3, 5].map((at) => Number.parseInt(tint.slice(at, at + 2), 16) + 1);
  for (let at = 0; at < data.length; at += 4) {
    data[at] = (data[at] * red) >> 8;
    data[at + 1] = (data[at + 1] * green) >> 8;
    data[at + 2] = (data[at + 2] * blue) >> 8;
  }
}
