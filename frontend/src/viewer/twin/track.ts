/** One twin run's decisions, and where each agent is at any time. */

import { signal } from "@preact/signals";
import type { DecisionPage, Pose, ShownAgent, ShownDecision, TwinSummary } from "../../generated/twin";
import type { About, Source } from "../../record/source";

export type Point = [number, number, number];
export type Summary = About & TwinSummary;

export const EPSILON = 1e-6;
export const feet = ({ x, y, z }: Pose): Point => [x, y, z];

export class Track {
  readonly summary;
  readonly moves = signal<ShownDecision[]>([]);
  readonly problem = signal<string | null>(null);
  readonly focus;
  private readonly byAgent = new Map<string, ShownDecision[]>();
  private offset = 0;

  constructor(
    readonly source: Source,
    summary: Summary,
  ) {
    this.summary = signal(summary);
    this.focus = signal(summary.agents[0].name);
    for (const { name } of summary.agents) this.byAgent.set(name, []);
  }

  get end(): number {
    const last = this.moves.value.at(-1);
    return last ? last.sim_time + last.thinking_s + this.summary.peek().clock.decision_interval : 0;
  }

  get agent(): ShownAgent {
    const { agents } = this.summary.peek();
    return agents.find(({ name }) => name === this.focus.value) ?? agents[0];
  }

  /** Reads whatever is new, and says whether more may come. */
  async read(): Promise<boolean> {
    const page = await this.source.json<DecisionPage>(`moves/${this.offset}`);
    for (const move of page.moves) this.byAgent.get(move.agent)?.push(move);
    if (page.moves.length) this.moves.value = [...this.moves.peek(), ...page.moves];
    this.offset = page.next;
    // The heading already gives the cause for a record that was damaged when it was opened.
    if (page.damage && this.summary.peek().verdict !== "damaged") this.problem.value = page.damage;
    if (page.more) return this.read();
    if (page.status !== this.summary.peek().status) this.summary.value = await this.source.json("summary");
    return page.status === "incomplete" && !page.damage;
  }

  movesOf(agent: ShownAgent): ShownDecision[] {
    return this.byAgent.get(agent.name) ?? [];
  }

  /** `share` is how much of the decision has been carried out. */
  momentOf(agent: ShownAgent, time: number): { index: number; move?: ShownDecision; share: number; pose: Pose } {
    const moves = this.movesOf(agent);
    const index = moves.findLastIndex((each) => each.sim_time <= time + EPSILON);
    const move = moves[index];
    if (!move) return { index, share: 0, pose: agent.start };
    const share = (time - move.sim_time - move.thinking_s) / this.summary.peek().clock.decision_interval;
    if (share < EPSILON) return { index, move, share: 0, pose: move.pose_before };
    if (share > 1 - EPSILON) return { index, move, share: 1, pose: move.pose_after };
    const [before, ticks] = [move.pose_before, share * move.path.length];
    const [from, to] = [move.path[Math.floor(ticks) - 1] ?? feet(before), move.path[Math.floor(ticks)]];
    const [x, y, z] = from.map((value, axis) => value + (to[axis] - value) * (ticks % 1));
    const yaw = 180 - ((540 - before.yaw - share * move.command.yaw_delta) % 360);
    return {
      index,
      move,
      share,
      pose: { x, y, z, yaw, pitch: before.pitch + share * (move.pose_after.pitch - before.pitch) },
    };
  }
}
