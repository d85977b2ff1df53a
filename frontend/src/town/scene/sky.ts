/** The light at each hour, clouds and rain. */

import { mix, noise, paint } from "../art/painter";
import { type Sprite, sharedSprite } from "./sprites";

const DROPS = 160;
const CLOUDS = 9;
// The light changes in steps, since each one tints all the art anew.
const [LIGHT_STEP_S, WETNESS_STEPS] = [180, 4];
// The hour, the tint of the land, the colour behind it, and how brightly lamps burn.
const DAY: [number, string, string, number][] = [
  [0, "#5a68ad", "#171d3c", 1],
  [4.5, "#5a68ad", "#171d3c", 1],
  [6, "#f0bfb4", "#e7b7b0", 0.3],
  [7.5, "#ffffff", "#bfe3e6", 0],
  [17, "#ffffff", "#bfe3e6", 0],
  [19, "#ffcfa3", "#eeb38f", 0.3],
  [20.5, "#7a78b8", "#33336a", 1],
  [22, "#5a68ad", "#171d3c", 1],
  [24, "#5a68ad", "#171d3c", 1],
];

export function lightAt(time: number, howWet: number): { tint: string; backdrop: string; lamps: number } {
  const hour = ((time - (time % LIGHT_STEP_S)) % 86400) / 3600;
  const wetness = Math.round(howWet * WETNESS_STEPS) / WETNESS_STEPS;
  const next = DAY.findIndex(([at]) => at > hour);
  const [from, to] = [DAY[next - 1], DAY[next]];
  const share = (hour - from[0]) / (to[0] - from[0]);
  const dull = (colour: string) => mix(colour, "#55668a", wetness * 0.42);
  return {
    tint: dull(mix(from[1], to[1], share)),
    backdrop: dull(mix(from[2], to[2], share)),
    lamps: Math.max(wetness * 0.3, from[3] + (to[3] - from[3]) * share),
  };
}

export class Clouds {
  readonly puffs: Sprite[] = [];

  constructor() {
    const draw = () =>
      paint(
        -80,
        -50,
        160,
        70,
        (p) => {
          p.pill(-76, -10, 152, 26, 13, "#ffffff");
          for (const [x, y, radius] of [
            [-36, -10, 22],
            [0, -18, 30],
            [36, -8, 20],
          ])
            p.oval(x, y, radius, radius, "#ffffff");
        },
        1.5,
      );
    for (let n = 0; n < CLOUDS; n++)
      this.puffs.push(Object.assign(sharedSprite("cloud", draw).scale(0.6 + 0.7 * noise(n, 4)), { alpha: 0.55 }));
  }

  /** They drift behind the town, and lag the camera, which makes them look far off. */
  update(camera: { x: number; y: number }, clock: number): void {
    const around = (value: number, size: number) => (((value % size) + size) % size) - 120;
    for (const [n, puff] of this.puffs.entries()) {
      puff.x = around(noise(n, 5) * 4000 + clock * 5 * puff.scaleX - camera.x * 0.2, innerWidth + 240);
      puff.y = around((n / CLOUDS) * (innerHeight + 240) - camera.y * 0.2, innerHeight + 240);
    }
  }
}

export class Rain {
  readonly drops = Array.from({ length: DROPS }, (_, n) =>
    sharedSprite("drop", () =>
      paint(-5, -1, 7, 20, (p) => {
        p.c.rotate(0.2);
        p.pill(-0.7, 0, 1.4, 18, 0, "#ffffff");
      }),
    ).scale(0.7 + 0.6 * noise(n)),
  );
  wetness = 0;

  update(isRaining: boolean, seconds: number, clock: number, width: number, height: number): void {
    this.wetness = Math.min(1, Math.max(0, this.wetness + (isRaining ? seconds : -seconds)));
    for (const [n, drop] of this.drops.entries()) {
      const fallen = (noise(n, 2) + clock * (0.9 + 0.5 * noise(n))) % 1;
      drop.moveTo([noise(n, 3) * (width + 200) - fallen * height * 0.2, fallen * height]);
      drop.alpha = this.wetness * (0.2 + 0.35 * noise(n, 1));
    }
  }
}
