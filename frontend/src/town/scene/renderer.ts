/**
 * Draws sprites on a 2D canvas, by dirty rectangles: a frame redraws only the cells in which a sprite has changed.
 * When the camera moves, the last frame is slid along, and only its new edges are drawn.
 */
import type { Sprite } from "./sprites";
import { NO_TINT, tinted } from "./tint";

const CELL = 32;
const ALPHA_STEPS = 16;

export interface Layer {
  sprites: Iterable<Sprite>;
  /** Its sprites are placed in the screen's pixels, and not in the town's. */
  isFixed?: boolean;
}

export interface View {
  /** Where the town's origin is on the screen. */
  origin: [number, number];
  zoom: number;
  tint: string;
  backdrop: string;
}

type Box = [x: number, y: number, width: number, height: number];

/** A sprite as it is drawn. Its box is in whole pixels from the town's origin, so that sliding leaves it the same. */
interface Drawn {
  image: HTMLCanvasElement;
  box: Box;
  alpha: number;
  depth: number;
  isLight: boolean;
}

const isSame = (a: Drawn, b: Drawn) =>
  a.image === b.image && a.alpha === b.alpha && a.depth === b.depth && a.box.every((each, n) => each === b.box[n]);
const overlap = (a: Box, b: Box) =>
  a[0] < b[0] + b[2] && b[0] < a[0] + a[2] && a[1] < b[1] + b[3] && b[1] < a[1] + a[3];

export class Renderer {
  readonly canvas = document.createElement("canvas");
  private readonly context = this.canvas.getContext("2d", { alpha: false }) as CanvasRenderingContext2D;
  private drawn = new Map<Sprite, Drawn>();
  private backdrop = "";
  private resolution = 1;
  /** The part of the town that the canvas shows. */
  private visible: Box = [0, 0, 0, 0];
  private dirty = new Uint8Array();
  private columns = 0;

  constructor() {
    this.canvas.addEventListener("contextrestored", () => this.invalidate());
  }

  resize(width: number, height: number): void {
    this.resolution = Math.min(2, devicePixelRatio);
    const size = { width: Math.ceil(width * this.resolution), height: Math.ceil(height * this.resolution) };
    if (size.width === this.canvas.width && size.height === this.canvas.height && this.columns) return;
    Object.assign(this.canvas, size);
    this.columns = Math.ceil(size.width / CELL);
    this.dirty = new Uint8Array(this.columns * Math.ceil(size.height / CELL));
    this.invalidate();
  }

  invalidate(): void {
    this.dirty.fill(1);
  }

  /** Returns the share of the canvas that was redrawn. */
  draw(layers: Layer[], view: View): number {
    if (view.backdrop !== this.backdrop) this.invalidate();
    this.backdrop = view.backdrop;
    this.slideTo(...(view.origin.map((each) => -Math.round(each * this.resolution)) as [number, number]));
    const wanted = new Map(layers.flatMap((layer) => this.place(layer, view)));
    for (const [one, other] of [
      [wanted, this.drawn],
      [this.drawn, wanted],
    ])
      for (const [sprite, each] of one) {
        const counterpart = other.get(sprite);
        if (!counterpart || !isSame(each, counterpart)) this.mark(each.box);
      }
    this.drawn = wanted;
    const share = this.dirty.reduce((sum, each) => sum + each, 0) / (this.dirty.length || 1);
    for (const box of this.takeDirtyBoxes()) this.redraw(box);
    return share;
  }

  private place({ sprites, isFixed }: Layer, { zoom, tint }: View): [Sprite, Drawn][] {
    const [pixels, [left, top]] = isFixed ? [this.resolution, this.visible] : [this.resolution * zoom, [0, 0]];
    const found: [Sprite, Drawn][] = [];
    for (const sprite of sprites) {
      const { art, scaleX, scaleY, depth, isLight } = sprite;
      const alpha = Math.round(sprite.alpha * ALPHA_STEPS) / ALPHA_STEPS;
      const [x, y] = [sprite.x + art.left * scaleX, sprite.y + art.top * scaleY];
      const size = [(art.canvas.width * scaleX) / art.scale, (art.canvas.height * scaleY) / art.scale];
      const box = [x * pixels + left, y * pixels + top, size[0] * pixels, size[1] * pixels].map(Math.round) as Box;
      if (alpha > 0 && overlap(box, this.visible))
        found.push([sprite, { image: tinted(art, isLight ? NO_TINT : tint), box, alpha, depth, isLight }]);
    }
    return found.sort((a, b) => a[1].depth - b[1].depth);
  }

  private slideTo(x: number, y: number): void {
    const [{ width, height }, dx, dy] = [this.canvas, this.visible[0] - x, this.visible[1] - y];
    this.visible = [x, y, width, height];
    if (!dx && !dy) return;
    this.context.drawImage(this.canvas, dx, dy);
    if (dx) this.mark([dx > 0 ? x : x + width + dx, y, Math.abs(dx), height]);
    if (dy) this.mark([x, dy > 0 ? y : y + height + dy, width, Math.abs(dy)]);
  }

  private mark([x, y, width, height]: Box): void {
    const cell = (at: number, round: (value: number) => number, most: number) =>
      Math.max(0, Math.min(most, round(at / CELL)));
    const [left, top, rows] = [x - this.visible[0], y - this.visible[1], this.dirty.length / this.columns];
    const [first, end] = [cell(left, Math.floor, this.columns), cell(left + width, Math.ceil, this.columns)];
    for (let row = cell(top, Math.floor, rows); row < cell(top + height, Math.ceil, rows); row++)
      this.dirty.fill(1, row * this.columns + first, row * this.columns + end);
  }

  /** Each run of dirty cells, grown downwards as far as it stays dirty. */
  private *takeDirtyBoxes(): Iterable<Box> {
    const { dirty, columns } = this;
    for (let start = dirty.indexOf(1); start >= 0; start = dirty.indexOf(1, start)) {
      let [across, down] = [1, 0];
      while ((start + across) % columns && dirty[start + across]) across++;
      for (let at = start; at < dirty.length && !dirty.subarray(at, at + across).includes(0); at += columns, down++)
        dirty.fill(0, at, at + across);
      const [x, y] = [(start % columns) * CELL, Math.floor(start / columns) * CELL];
      yield [x + this.visible[0], y + this.visible[1], across * CELL, down * CELL];
    }
  }

  private redraw(area: Box): void {
    const { context } = this;
    context.save();
    context.translate(-this.visible[0], -this.visible[1]);
    context.beginPath();
    context.rect(...area);
    context.clip();
    context.fillStyle = this.backdrop;
    context.fillRect(...area);
    for (const { image, box, alpha, isLight } of this.drawn.values()) {
      if (!overlap(box, area)) continue;
      context.globalAlpha = alpha;
      context.globalCompositeOperation = isLight ? "lighter" : "source-over";
      context.drawImage(image, ...box);
    }
    context.restore();
  }
}
