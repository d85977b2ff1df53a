/** One storey's plan, which can be moved, zoomed and clicked, with the labels and picks over it. */

import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { fixed } from "../parts";
import { middleOf } from "../twin/regions";
import { rectangle } from "./draft";
import {
  change,
  draft,
  isOnStorey,
  labels,
  pick,
  pickedThing,
  redraws,
  shape,
  source,
  storey,
  summary,
  things,
  work,
} from "./store";

export const DRAG_PX = 4;
const [ZOOM_STEP, MAX_ZOOM, WHEEL_PX] = [1.5, 60, 400];

/** The longest round length that fits. */
function barLength(most: number): number {
  const power = 10 ** Math.floor(Math.log10(most));
  return power * ([5, 2, 1].find((each) => each * power <= most) ?? 1);
}

export function PlanMap() {
  const [west, east, south, north] = storey.value.extent;
  const whole = { x: (west + east) / 2, y: (south + north) / 2, zoom: 1 };
  const [svg, press] = [useRef<SVGSVGElement>(null), useRef<{ x: number; y: number; isDrag: boolean } | null>(null)];
  const [size, view, pointer] = [useSignal([1, 1]), useSignal(whole), useSignal("")];
  useEffect(() => {
    const watch = new ResizeObserver(([{ contentRect }]) => {
      size.value = [Math.max(contentRect.width, 1), Math.max(contentRect.height, 1)];
    });
    watch.observe(svg.current as Element);
  }, []);

  const [width, height] = size.value;
  const scale = view.value.zoom * 0.96 * Math.min(width / (east - west), height / (north - south));
  const onScreen = ([x, y]: number[]) => [
    width / 2 + (x - view.value.x) * scale,
    height / 2 - (y - view.value.y) * scale,
  ];
  const inWorld = ({ clientX, clientY }: MouseEvent): [number, number] => {
    const { left, top } = (svg.current as Element).getBoundingClientRect();
    return [view.value.x + (clientX - left - width / 2) / scale, view.value.y - (clientY - top - height / 2) / scale];
  };
  const zoom = (factor: number, [x, y] = [view.value.x, view.value.y]) => {
    const next = Math.min(Math.max(view.value.zoom * factor, 1), MAX_ZOOM);
    const kept = view.value.zoom / next;
    view.value =
      next === 1 ? whole : { x: x + (view.value.x - x) * kept, y: y + (view.value.y - y) * kept, zoom: next };
  };
  const move = (event: PointerEvent) => {
    const [x, y] = inWorld(event);
    pointer.value = `x ${fixed(x, 2)} m, y ${fixed(y, 2)} m`;
    if (!press.current || !event.buttons) return;
    const [dx, dy] = [event.clientX - press.current.x, event.clientY - press.current.y];
    if (!press.current.isDrag && Math.hypot(dx, dy) < DRAG_PX) return;
    view.value = { ...view.value, x: view.value.x - dx / scale, y: view.value.y + dy / scale };
    press.current = { x: event.clientX, y: event.clientY, isDrag: true };
  };
  const release = (event: PointerEvent) => {
    const [[x, y], isClick] = [inWorld(event), press.current && !press.current.isDrag];
    // A labelled thing may hang above the cut, where no ray from the plan meets it.
    const thing = (event.target as SVGElement).dataset.thing;
    press.current = null;
    if (isClick && thing && work.peek().tool === "goal") change({ goal: thing, goalAt: null });
    else if (isClick) pick([x, y, storey.value.cut], [0, 0, -1]);
  };

  const { start, yaw, goal, goalAt } = work.value;
  const [[left, top], bar] = [onScreen([west, north]), barLength(120 / scale)];
  const corners = (outline: number[][]) => outline.map(onScreen).join(" ");
  const isPicked = (name: string) => name === goal || name === start;
  return (
    <div class="map">
      <svg
        ref={svg}
        role="img"
        aria-label="The floor plan"
        onPointerDown={({ clientX: x, clientY: y, button }) => {
          press.current = button ? null : { x, y, isDrag: false };
        }}
        onPointerMove={move}
        onPointerUp={release}
        onWheel={(event) => {
          event.preventDefault();
          zoom(Math.exp(-event.deltaY / WHEEL_PX), inWorld(event));
        }}
      >
        <image
          href={`${source.url(`storey/${summary.value.storeys.indexOf(storey.value)}`)}&drawing=${redraws.value}`}
          x={left}
          y={top}
          width={(east - west) * scale}
          height={(north - south) * scale}
          preserveAspectRatio="none"
        />
        {summary.value.regions
          .filter(({ name, heights }) => isPicked(name) && isOnStorey(heights[0]))
          .map(({ outline }, number) => (
            <polygon key={number} class="picked" points={corners(outline)} />
          ))}
        {labels.value
          .filter(({ heights }) => isOnStorey(heights[0]))
          .map(({ name, kind, outline }, number) => {
            const [x, y] = onScreen(middleOf({ outline }));
            const above = Math.min(...outline.map((corner) => onScreen(corner)[1])) - 5;
            return (
              <g key={number} class={kind}>
                <polygon
                  class={isPicked(name) ? "picked" : ""}
                  points={corners(outline)}
                  data-thing={kind === "thing" ? name : undefined}
                />
                <text x={x} y={kind === "thing" ? above : y}>
                  {name}
                </text>
              </g>
            );
          })}
        {work.value.tool === "category" &&
          things.value
            .filter(({ id }) => id === pickedThing.value)
            .map(({ id, box }) => <polygon key={id} class="picked" points={corners(rectangle(box))} />)}
        {shape.value && isOnStorey(shape.value.heights[0]) && (
          <polygon class="draft" points={corners(shape.value.outline)} />
        )}
        {draft.value.clicks
          .filter(({ point }) => isOnStorey(point[2]))
          .map(({ point }, number) => (
            <circle key={number} class="draft" r={3} transform={`translate(${onScreen(point)})`} />
          ))}
        {goal && goalAt && isOnStorey(goalAt[2]) && (
          <circle class="goal" r={8} transform={`translate(${onScreen(goalAt)})`} />
        )}
        {Array.isArray(start) && isOnStorey(start[2]) && (
          <path class="start" d="M14 0-8 9-3 0-8-9z" transform={`translate(${onScreen(start)}) rotate(${-yaw})`} />
        )}
        <g class="bar" transform={`translate(14 ${height - 14})`}>
          <path d={`M0-5V0h${bar * scale}v-5`} />
          <text x={(bar * scale) / 2} y={-6}>
            {+bar.toPrecision(1)} m
          </text>
        </g>
      </svg>
      <div class="row over">
        <button type="button" aria-label="Zoom in" onClick={() => zoom(ZOOM_STEP)}>
          +
        </button>
        <button type="button" aria-label="Zoom out" onClick={() => zoom(1 / ZOOM_STEP)}>
          −
        </button>
        <small>{pointer}</small>
      </div>
    </div>
  );
}
