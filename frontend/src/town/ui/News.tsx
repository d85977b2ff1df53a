/** Who knows whom, and the path that a piece of news took. */

import { useSignal } from "@preact/signals";
import type { Knower, Network, NewsItem, Spread } from "../../generated/town";
import { run } from "../../record/source";
import { lookOf } from "../art/people";
import { nameOf, selected } from "../state/store";
import { LiveOnly, Section, usePolled } from "./parts";
import { Stances } from "./TellNews";

const MAX_NODES = 26;
const RADIUS = 108;

function Graph({ edges, knowers }: { edges: Network["edges"]; knowers: Knower[] }) {
  const friends = edges.filter((edge) => edge.includes(selected.value));
  const everyone = [
    ...knowers.slice(0, MAX_NODES - 1).map((each) => each.id),
    selected.value,
    ...[...friends, ...edges].flatMap((edge) => [edge[0], edge[1]]),
  ];
  const ids = [...new Set(everyone)].slice(0, MAX_NODES).sort();
  const at = (id: string, radius = RADIUS) =>
    [Math.sin, (angle: number) => -Math.cos(angle)].map(
      (axis) => radius * axis((2 * Math.PI * ids.indexOf(id)) / ids.length),
    );
  const stanceOf = (id: string) => knowers.find((each) => each.id === id)?.stance ?? undefined;
  const isDrawn = (a: string | null, b: string) => ids.includes(a ?? "") && ids.includes(b);
  const curve = (a: string, b: string) =>
    `M${at(a, RADIUS - 9)}Q${[0, 1].map((axis) => (at(a)[axis] + at(b)[axis]) / 5)} ${at(b, RADIUS - 13)}`;
  return (
    <svg class="graph" viewBox="-175 -140 350 280" role="img" aria-label="Relationship graph">
      <marker id="tip" viewBox="0 0 6 6" refX="3" refY="3" markerWidth="4" markerHeight="4" orient="auto">
        <path d="M0 0 6 3 0 6z" fill="#d2593f" />
      </marker>
      {edges
        .filter(([a, b]) => isDrawn(a, b))
        .map(([a, b, strength]) => (
          <path key={`${a} ${b}`} class="tie" d={curve(a, b)} stroke-width={0.4 + strength / 28} />
        ))}
      {knowers
        .filter((each) => isDrawn(each.source, each.id))
        .map((each) => (
          <path key={each.id} class="told" d={curve(each.source ?? "", each.id)} marker-end="url(#tip)" />
        ))}
      {ids.map((id) => {
        const [[x, y], [u, v]] = [at(id), at(id, RADIUS + 17)];
        return (
          <g key={id}>
            <circle cx={x} cy={y} r={8} fill={lookOf(id).top} class={stanceOf(id)} />
            <text x={u} y={v + 4} text-anchor={Math.abs(u) < 10 ? "middle" : u < 0 ? "end" : "start"}>
              {nameOf(id).split(" ")[0]}
            </text>
          </g>
        );
      })}
    </svg>
  );
}

function stances({ known_by, doubted_by, denied_by }: NewsItem): string {
  const others = [doubted_by && `doubted by ${doubted_by}`, denied_by && `denied by ${denied_by}`];
  return [`believed by ${known_by}`, ...others].filter(Boolean).join(", ");
}

export function News() {
  const chosen = useSignal<string | null>(null);
  const network = usePolled<Network>("network", 5000);
  const news = usePolled<{ news: NewsItem[] }>("news")?.news ?? [];
  const fact = (news.find((each) => each.id === chosen.value) ?? news.at(-1))?.id;
  const spread = usePolled<Spread>(fact ? `news/${fact}` : null);
  const knowers = [...(spread?.knowers ?? []), ...(spread?.sceptics ?? [])].sort((a, b) => a.memory - b.memory);
  return (
    <>
      {run && <p class="quiet">This is as the run left it.</p>}
      <Section title="Who knows whom">
        <Graph edges={network?.edges ?? []} knowers={knowers} />
        <p class="quiet">
          Thicker lines are closer ties, and arrows are the news below. A green ring believes it, an amber one doubts
          it, and a red one denies it. {Math.round(100 * (network?.density ?? 0))}% of pairs know each other.
        </p>
      </Section>
      <Section title="News">
        {news
          .slice(-30)
          .reverse()
          .map((each) => (
            <button
              key={each.id}
              type="button"
              class="wide"
              aria-pressed={each.id === fact}
              onClick={() => {
                chosen.value = each.id;
              }}
            >
              {each.text} <small>{stances(each)}</small>
            </button>
          ))}
      </Section>
      {fact && !run && (
        <Section title={`Tell ${nameOf(selected.value)} what you make of it`}>
          <LiveOnly>
            <Stances resident={selected.value} fact={fact} />
          </LiveOnly>
        </Section>
      )}
      <Section title="The path it took">
        {knowers.slice(0, 100).map((each) => (
          <p key={each.id} class="entry">
            {[...each.through, each.id].map((id) => nameOf(id).split(" ")[0]).join(" → ")}{" "}
            <small>
              {each.stance ?? "undecided"}; {each.how}, {each.when}
            </small>
          </p>
        ))}
      </Section>
    </>
  );
}
