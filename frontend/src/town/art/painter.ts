/** Isometric drawing on a canvas. x and y are in tiles, and z in pixels above the ground. Light comes from the left. */

export const HALF_W = 32;
export const HALF_H = 16;
export const SHADOW = "rgba(38, 48, 66, 0.2)";

export type Point = [x: number, y: number, z?: number];
export interface Art {
  canvas: HTMLCanvasElement;
  left: number;
  top: number;
  scale: number;
}

export const project = ([x, y, z = 0]: Point): [number, number] => [(x - y) * HALF_W, (x + y) * HALF_H - z];

/** From 0 to 1, and the same for the same numbers. */
export function noise(...keys: number[]): number {
  let hash = 2166136261;
  for (const key of keys) {
    hash = Math.imul(hash ^ (key | 0), 2654435761);
    hash = Math.imul(hash ^ (hash >>> 15), 2246822519);
  }
  return ((hash ^ (hash >>> 13)) >>> 0) / 2 ** 32;
}

export const pick = <T>(options: readonly T[], ...keys: number[]): T =>
  options[Math.floor(noise(...keys) * options.length)];

export function mix(from: string, to: string, share: number): string {
  const channel = (at: number) =>
    Number.parseInt(from.slice(at, at + 2), 16) * (1 - share) + Number.parseInt(to.slice(at, at + 2), 16) * share;
  return `#${[1, 3, 5].map((at) => Math.round(channel(at)).toString(16).padStart(2, "0")).join("")}`;
}

/** Highlights are warm and shade is cool, which holds the whole palette together. */
export const tone = (colour: string, light: number) => mix(colour, light > 0 ? "#fff6dc" : "#2b2b4d", Math.abs(light));

export function paint(
  left: number,
  top: number,
  width: number,
  height: number,
  draw: (p: Painter) => void,
  scale = 2,
): Art {
  const canvas = Object.assign(document.createElement("canvas"), {
    width: Math.ceil(width * scale),
    height: Math.ceil(height * scale),
  });
  const context = canvas.getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
  context.setTransform(scale, 0, 0, scale, -left * scale, -top * scale);
  context.lineCap = context.lineJoin = "round";
  draw(new Painter(context));
  return { canvas, left, top, scale };
}

/** Makes room for something that stands on `width` by `depth` tiles. */
export function paintOn(width: number, depth: number, tall: number, draw: (p: Painter) => void, scale = 2): Art {
  const margin = 24;
  return paint(
    -depth * HALF_W - margin,
    -tall,
    (width + depth) * HALF_W + 2 * margin,
    (width + depth) * HALF_H + tall + margin,
    draw,
    scale,
  );
}

export class Painter {
  constructor(readonly c: CanvasRenderingContext2D) {}

  face(points: Point[], colour: string): void {
    this.trace(points);
    this.c.closePath();
    this.c.fillStyle = this.c.strokeStyle = colour;
    this.c.fill();
    this.c.lineWidth = 0.7;
    // The stroke closes the hairline between neighbours, and would show on anything translucent.
    if (colour.length === 7) this.c.stroke();
  }

  line(points: Point[], colour: string, width = 1): void {
    this.trace(points);
    this.c.strokeStyle = colour;
    this.c.lineWidth = width;
    this.c.stroke();
  }

  flat(x: number, y: number, z: number, width: number, depth: number, colour: string): void {
    this.face(
      [
        [x, y, z],
        [x + width, y, z],
        [x + width, y + depth, z],
        [x, y + depth, z],
      ],
      colour,
    );
  }

  south(x0: number, x1: number, y: number, z0: number, z1: number, colour: string): void {
    this.face(
      [
        [x0, y, z0],
        [x1, y, z0],
        [x1, y, z1],
        [x0, y, z1],
      ],
      colour,
    );
  }

  east(y0: number, y1: number, x: number, z0: number, z1: number, colour: string): void {
    this.face(
      [
        [x, y0, z0],
        [x, y1, z0],
        [x, y1, z1],
        [x, y0, z1],
      ],
      colour,
    );
  }

  box(
    x: number,
    y: number,
    z: number,
    width: number,
    depth: number,
    height: number,
    colour: string,
    top = tone(colour, 0.18),
  ): void {
    this.south(x, x + width, y + depth, z, z + height, tone(colour, -0.06));
    this.east(y, y + depth, x + width, z, z + height, tone(colour, -0.26));
    this.flat(x, y, z + height, width, depth, top);
  }

  /** An ellipse around a point, nudged by some pixels. */
  blob(at: Point, rx: number, ry: number, colour: string, dx = 0, dy = 0): void {
    const [x, y] = project(at);
    this.oval(x + dx, y + dy, rx, ry, colour);
  }

  drum(at: Point, radius: number, height: number, colour: string, top = tone(colour, 0.2)): void {
    const [x, y] = project(at);
    this.oval(x, y, radius, radius / 2, tone(colour, -0.14));
    this.c.fillRect(x - radius, y - height, 2 * radius, height);
    this.oval(x, y - height, radius, radius / 2, top);
  }

  oval(x: number, y: number, rx: number, ry: number, colour: string): void {
    this.c.beginPath();
    this.c.ellipse(x, y, rx, ry, 0, 0, 2 * Math.PI);
    this.c.fillStyle = colour;
    this.c.fill();
  }

  pill(x: number, y: number, width: number, height: number, radius: number | number[], colour: string): void {
    this.c.beginPath();
    this.c.roundRect(x, y, width, height, radius);
    this.c.fillStyle = colour;
    this.c.fill();
  }

  private trace(points: Point[]): void {
    this.c.beginPath();
    for (const point of points) this.c.lineTo(...project(point));
  }
}
