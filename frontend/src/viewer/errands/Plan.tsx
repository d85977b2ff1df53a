/** The floor plan at one moment, with the people and the things on it. North is up. */

import type { ErrandDetails, Moment, Outline } from "../../generated/errands";
import { AGENT } from "./moments";

const MARGIN_M = 0.6;
const pointsOf = (corners: number[][]) => corners.map(([x, y]) => `${x},${-y}`).join(" ");
const mean = (values: number[]) => values.reduce((sum, value) => sum + value) / values.length;

const Shapes = ({ kind, outlines }: { kind: string; outlines: Outline[] }) => (
  <g class={kind}>
    {outlines.map(({ name, corners }, number) => (
      <polygon key={number} points={pointsOf(corners)}>
        <title>{name}</title>
      </polygon>
    ))}
  </g>
);

function viewBoxOf(rooms: Outline[]): string {
  const xs = rooms.flatMap(({ corners }) => corners.map(([x]) => x));
  const ys = rooms.flatMap(({ corners }) => corners.map(([, y]) => -y));
  const [left, top] = [Math.min(...xs) - MARGIN_M, Math.min(...ys) - MARGIN_M];
  return `${left} ${top} ${Math.max(...xs) + MARGIN_M - left} ${Math.max(...ys) + MARGIN_M - top}`;
}

export function Plan({ errand, past }: { errand: ErrandDetails; past: Moment[] }) {
  const { plan, colours } = errand;
  const now = past[past.length - 1];
  return (
    <svg class="floor" viewBox={viewBoxOf(plan.rooms)} role="img" aria-label="The floor plan">
      <Shapes kind="rooms" outlines={plan.rooms} />
      <Shapes kind="doorways" outlines={plan.doorways} />
      <Shapes kind="furniture" outlines={plan.furniture} />
      <Shapes kind="shut" outlines={plan.openers.filter((_, number) => !now.opened.includes(number))} />
      {plan.rooms.map(({ name, corners }) => (
        <text key={name} x={mean(corners.map(([x]) => x))} y={-mean(corners.map(([, y]) => y))}>
          {name}
        </text>
      ))}
      <polyline points={pointsOf(past.map(({ people: [{ pose }] }) => [pose.x, pose.y]))} />
      {now.people.map(({ name, pose }) => (
        <g key={name} class={name === AGENT ? "person agent" : "person"} transform={`translate(${pose.x} ${-pose.y})`}>
          <line x2="0.5" transform={`rotate(${-pose.yaw})`} />
          <circle r="0.25" fill={colours[name]} />
          <text y="-0.4">{name}</text>
        </g>
      ))}
      {now.things.map(({ thing: [colour, kind], x, y, where, is_held, is_shut_away }) => (
        <circle
          key={`${colour} ${kind}`}
          class={is_shut_away ? "small-thing shut-away" : "small-thing"}
          cx={x}
          cy={-y}
          r="0.14"
          style={{ color: colours[colour as string] }}
        >
          <title>{`${colour} ${kind}, ${is_held ? "held by " : ""}${where}`}</title>
        </circle>
      ))}
    </svg>
  );
}
