/** The 3D view of one run. */

import { signal } from "@preact/signals";
import * as three from "three";
import type { BuildingMesh } from "../../generated/twin";
import type { Player } from "../../record/player";
import { STYLES } from "./building";
import { FLOOR_SLACK_M } from "./regions";
import { Stage } from "./stage";
import { feet, type Track } from "./track";
import { Walker } from "./walker";

const [FOLLOW_M, TALLEST_STOREY_M] = [7, 5];
// Names are shown from this far below the agent's feet to this far above, which is its own storey.
const [NAMES_BELOW_M, NAMES_ABOVE_M] = [1, 2.5];
export const style = signal(STYLES[0]);
export const isFollowing = signal(false);

export class Overview extends Stage {
  readonly walkers: Walker[];
  private floors: number[] = [];
  private readonly tags: HTMLElement[];

  constructor(
    surface: HTMLElement,
    private readonly track: Track,
    private readonly player: Player,
  ) {
    super(surface);
    this.walkers = track.summary.peek().agents.map((agent, number) => new Walker(track, agent, number));
    this.tags = this.walkers.map(({ agent }) =>
      Object.assign(document.createElement("span"), { textContent: agent.name }),
    );
    surface.append(...this.tags);
    this.scene.add(...this.walkers);
    for (const each of [player.at, track.moves, track.focus, style]) each.subscribe(this.redraw);
    isFollowing.subscribe(() => this.frame());
  }

  async furnish(): Promise<void> {
    const mesh = await this.track.source.json<BuildingMesh>("building");
    if (mesh.notice) this.track.problem.value ??= mesh.notice;
    this.building.build(mesh, this.track.source, this.redraw);
    this.regions.list(mesh.regions);
    this.floors = mesh.regions.filter((each) => each.kind === "room").map((room) => room.heights[0]);
    const walked = [this.track.agent.start, ...this.track.moves.peek().map((move) => move.pose_after)].map(feet);
    this.bounds.setFromArray((mesh.bounds ?? walked).flat()).expandByScalar(mesh.bounds ? 0 : 2);
    this.frame();
    this.surface.dataset.ready = "";
  }

  private get followed(): three.Vector3 {
    const { agent } = this.track;
    const { x, y, z } = this.track.momentOf(agent, this.player.at.peek()).pose;
    return new three.Vector3(x, y, z + agent.eye_height / 2);
  }

  /** On stairs the cut stays with the storey below, or that storey's ceiling would hide them. */
  private cutHeight(feet: number): number {
    const { agent } = this.track;
    const level = this.track.movesOf(agent).filter((move) => Math.abs(move.pose_after.z - move.pose_before.z) < 0.02);
    const floors = this.floors.length ? this.floors : level.map((move) => move.pose_after.z);
    const below = Math.max(...new Set([agent.start.z, ...floors].filter((z) => z <= feet + FLOOR_SLACK_M)));
    const floor = feet - below < TALLEST_STOREY_M ? below : feet;
    return Math.max(floor + 1.1 * agent.eye_height, feet + 0.1);
  }

  protected frame(): void {
    if (isFollowing.peek()) this.lookDown(this.followed, FOLLOW_M);
    else this.lookDown();
  }

  protected draw(): void {
    const { camera, controls, followed, track } = this;
    for (const walker of this.walkers) walker.show(this.player.at.peek());
    if (isFollowing.peek()) {
      camera.position.add(followed.clone().sub(controls.target));
      controls.target.copy(followed);
    }
    this.building.restyle(
      style.peek(),
      track.summary.peek().display.overview_opacity,
      this.cutHeight(followed.z - track.agent.eye_height / 2),
    );
    camera.updateProjectionMatrix();
    const floor = followed.z - track.agent.eye_height / 2;
    this.regions.place(camera, floor - NAMES_BELOW_M, floor + NAMES_ABOVE_M);
    this.renderer.render(this.scene, camera);
    for (const [number, { figure }] of this.walkers.entries()) {
      const { x, y, z } = figure.localToWorld(new three.Vector3(0, 0, 1.9)).project(camera);
      Object.assign(this.tags[number].style, { left: `${50 + 50 * x}%`, top: `${50 - 50 * y}%` });
      this.tags[number].hidden = z > 1;
    }
  }
}
