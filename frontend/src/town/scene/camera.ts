/** What part of the town is on screen, and the pointer gestures that change it. */

import { signal } from "@preact/signals";
import { HALF_H, HALF_W, project } from "../art/painter";

const ZOOM = [0.4, 2.6];
const DRAG_PIXELS = 6;

export class Camera {
  x = 0;
  y = 0;
  zoom = 1;
  /** The person whom the camera keeps in view. */
  readonly following = signal<string | null>(null);
  private goal = { x: 0, y: 0 };
  private size = { width: 1, height: 1, middleX: 0, middleY: 0 };

  constructor(private readonly limits: { width: number; height: number }) {}

  /** The middle of the view is the middle of what the panel leaves free. */
  resize(width: number, height: number, panel: DOMRect | undefined): void {
    const isBeside = !!panel && panel.left > width / 3;
    this.size = {
      width,
      height,
      middleX: (isBeside ? panel.left : width) / 2,
      middleY: (panel && !isBeside ? panel.top + 70 : height + 40) / 2,
    };
  }

  lookAt(tileX: number, tileY: number, atOnce = false): void {
    const [x, y] = project([tileX, tileY]);
    this.goal = { x, y };
    if (atOnce) Object.assign(this, this.goal);
  }

  showAll(): void {
    const { width, height } = this.limits;
    this.following.value = null;
    this.zoom = 1;
    this.zoomBy((this.size.middleX * 2) / ((width + height) * HALF_W));
    this.lookAt(width / 2, height / 2);
  }

  zoomBy(factor: number): void {
    this.zoom = Math.min(ZOOM[1], Math.max(ZOOM[0], this.zoom * factor));
  }

  panBy(dx: number, dy: number): void {
    this.following.value = null;
    const [x, y] = this.toTile(this.size.middleX - dx, this.size.middleY - dy);
    this.lookAt(Math.min(this.limits.width, Math.max(0, x)), Math.min(this.limits.height, Math.max(0, y)), true);
  }

  glide(seconds: number): void {
    const share = 1 - Math.exp(-5 * seconds);
    this.x += (this.goal.x - this.x) * share;
    this.y += (this.goal.y - this.y) * share;
  }

  toScreen(x: number, y: number): [number, number] {
    return [(x - this.x) * this.zoom + this.size.middleX, (y - this.y) * this.zoom + this.size.middleY];
  }

  toTile(screenX: number, screenY: number): [number, number] {
    const across = ((screenX - this.size.middleX) / this.zoom + this.x) / HALF_W;
    const down = ((screenY - this.size.middleY) / this.zoom + this.y) / HALF_H;
    return [(down + across) / 2, (down - across) / 2];
  }

  sees(x: number, y: number, marginX: number, marginY = marginX): boolean {
    const [u, v] = this.toScreen(x, y);
    const { width, height } = this.size;
    return (
      Math.abs(u - width / 2) < width / 2 + marginX * this.zoom &&
      Math.abs(v - height / 2) < height / 2 + marginY * this.zoom
    );
  }

  /** Dragging pans, the wheel or a pinch zooms, and anything shorter is a tap. */
  watch(surface: HTMLElement, onTap: (x: number, y: number) => void): void {
    const pointers = new Map<number, PointerEvent>();
    let travelled = 0;
    surface.onpointerdown = (event) => {
      surface.setPointerCapture(event.pointerId);
      travelled = pointers.size ? DRAG_PIXELS : 0;
      pointers.set(event.pointerId, event);
    };
    surface.onpointermove = (event) => {
      const last = pointers.get(event.pointerId);
      if (!last) return;
      const other = [...pointers.values()].find((each) => each !== last);
      const apart = (a: PointerEvent, b: PointerEvent) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
      travelled += apart(event, last);
      if (other) this.zoomBy(apart(event, other) / (apart(last, other) || 1));
      else if (travelled >= DRAG_PIXELS) this.panBy(event.clientX - last.clientX, event.clientY - last.clientY);
      pointers.set(event.pointerId, event);
    };
    surface.onpointerup = (event) => {
      if (pointers.delete(event.pointerId) && travelled < DRAG_PIXELS) onTap(event.clientX, event.clientY);
    };
    surface.onpointercancel = (event) => pointers.delete(event.pointerId);
    surface.addEventListener(
      "wheel",
      (event) => {
        event.preventDefault();
        this.zoomBy(Math.exp(-event.deltaY / 700));
      },
      { passive: false },
    );
  }
}
