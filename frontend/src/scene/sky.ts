/** The light at each hour, clouds and rain. */

import { Container, Sprite, Texture } from "pixi.js";
import { mix, noise, paint } from "../art/painter";
import { sharedSprite } from "./sprites";

const DROPS = 160;
const CLOUDS = 9;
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

export function lightAt(time: number, wetness: number): { tint: string; backdrop: string; lamps: number } {
  const hour = (time % 86400) / 3600;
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
  readonly puffs = new Container({ alpha: 0.55 });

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
      this.puffs.addChild(sharedSprite("cloud", draw)).scale.set(0.6 + 0.7 * noise(n, 4));
  }

  /** They drift behind the town, and lag the camera, which makes them look far off. */
  update(camera: { x: number; y: number }, tint: string, clock: number): void {
    const around = (value: number, size: number) => (((value % size) + size) % size) - 120;
    this.puffs.tint = tint;
    for (const [n, puff] of this.puffs.children.entries()) {
      puff.x = around(noise(n, 5) * 4000 + clock * 5 * puff.scale.x - camera.x * 0.2, innerWidth + 240);
      puff.y = around((n / CLOUDS) * (innerHeight + 240) - camera.y * 0.2, innerHeight + 240);
    }
  }
}

export class Rain {
  readonly drops = new Container();
  wetness = 0;

  constructor() {
    for (let n = 0; n < DROPS; n++)
      this.drops.addChild(
        new Sprite({
          texture: Texture.WHITE,
          width: 1.4,
          height: 12 + 12 * noise(n),
          rotation: 0.2,
          alpha: 0.2 + 0.35 * noise(n, 1),
        }),
      );
  }

  update(isRaining: boolean, seconds: number, clock: number, width: number, height: number): void {
    this.wetness = Math.min(1, Math.max(0, this.wetness + (isRaining ? seconds : -seconds)));
    this.drops.alpha = this.wetness;
    this.drops.visible = this.wetness > 0;
    for (const [n, drop] of this.drops.visible ? this.drops.children.entries() : []) {
      const fallen = (noise(n, 2) + clock * (0.9 + 0.5 * noise(n))) % 1;
      drop.position.set(noise(n, 3) * (width + 200) - fallen * height * 0.2, fallen * height);
    }
  }
}
