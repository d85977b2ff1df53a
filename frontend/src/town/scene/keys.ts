/** Walking and looking by keyboard, whenever no control wants the key. */

import { act, layout, live, me } from "../state/store";
import { camera, walkTo } from "./stage";

// Up on the screen is towards smaller x and y.
const WAYS: Record<string, [number, number]> = {
  ArrowUp: [-1, -1],
  ArrowDown: [1, 1],
  ArrowLeft: [-1, 1],
  ArrowRight: [1, -1],
  KeyW: [-1, -1],
  KeyS: [1, 1],
  KeyA: [-1, 1],
  KeyD: [1, -1],
};
const REPEAT_MS = 240;
const PAN_PIXELS = 60;
const held = new Set<string>();

function stride(): void {
  const player = live.peek().state.people[me.peek()];
  const [dx, dy] = [0, 1].map((axis) => Math.sign([...held].reduce((sum, key) => sum + WAYS[key][axis], 0)));
  if (!player || !(dx || dy)) return;
  const [x, y] = layout.xy(player.tile);
  // Where the way ahead is blocked, slide along whatever blocks it.
  const way = [
    [dx, dy],
    [dx, 0],
    [0, dy],
  ].find(([u, v]) => (u || v) && layout.isWalkable(x + u, y + v));
  if (way) walkTo(x + way[0], y + way[1]);
  camera.following.value = me.peek();
}

export function watchKeys(): void {
  setInterval(stride, REPEAT_MS);
  addEventListener("blur", () => held.clear());
  addEventListener("keyup", (event) => held.delete(event.code));
  addEventListener("keydown", (event) => {
    if (
      event.ctrlKey ||
      event.metaKey ||
      event.altKey ||
      (event.target as Element).closest("input, textarea, select, dialog")
    )
      return;
    const way = WAYS[event.code];
    if (way && event.shiftKey)
      camera.panBy(((way[1] - way[0]) * PAN_PIXELS) / 2, (-(way[0] + way[1]) * PAN_PIXELS) / 2);
    else if (way && !held.has(event.code) && held.add(event.code)) stride();
    else if (event.key === "+" || event.key === "=") camera.zoomBy(1.2);
    else if (event.key === "-") camera.zoomBy(1 / 1.2);
    else if (event.code === "KeyC") camera.following.value = me.peek();
    else if (event.code === "KeyP") act("pace", { paused: !live.peek().state.meta.town.paused });
    if (way) event.preventDefault();
  });
}
