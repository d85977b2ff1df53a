/** Every run in the folder. One page of them is drawn at a time, so a thousand stay quick. */

import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { ReportInfo } from "../generated/runs";
import { fetchJson, linkTo, type About as Row, Source } from "../record/source";
import { Choice, Problem, standIn, Verdict } from "./parts";

const [PAGE, POLL_MS] = [24, 4000];
const ORDERS: Record<string, [keyof Row, number]> = {
  "Newest first": ["created", -1],
  "Oldest first": ["created", 1],
  "By world": ["world", 1],
  "By model": ["model", 1],
  "By outcome": ["verdict", 1],
};
const listing = signal<{ folder: string; runs: Row[]; reports: ReportInfo[] } | null>(null);
const [problem, words, world, verdict] = [signal(""), signal(""), signal("Any world"), signal("Any outcome")];
const [order, page, compared] = [signal("Newest first"), signal(0), signal<string[]>([])];

function matching(runs: Row[]): Row[] {
  const [[field, sign], wanted] = [ORDERS[order.value], words.value.toLowerCase().split(/\s+/)];
  const text = (row: Row) =>
    `${row.id} ${row.trial} ${row.world} ${row.model} ${row.task} ${standIn(row)}`.toLowerCase();
  return runs
    .filter((row) => ["Any world", row.world].includes(world.value))
    .filter((row) => ["Any outcome", row.verdict].includes(verdict.value))
    .filter((row) => wanted.every((word) => text(row).includes(word)))
    .sort((a, b) => sign * String(a[field]).localeCompare(String(b[field])));
}

function Card({ row }: { row: Row }) {
  const isCompared = compared.value.includes(row.id);
  const compare = () => {
    compared.value = isCompared ? compared.value.filter((id) => id !== row.id) : [...compared.value, row.id].slice(-2);
  };
  return (
    <li>
      <a href={`${row.world === "town" ? "town.html" : ""}${linkTo({ run: row.id })}`}>
        {row.verdict === "damaged" ? <div /> : <img alt="" loading="lazy" src={new Source(row.id).url("thumbnail")} />}
        <strong>{row.name}</strong>
      </a>
      <p>{[row.world, row.model].filter(Boolean).join(" · ")}</p>
      {row.trial && <p>{row.trial}</p>}
      <p class="quiet task">{row.task}</p>
      <p>
        <Verdict about={row} />
      </p>
      {row.message && <p class="quiet">{row.message}</p>}
      {row.world === "twin" && (
        <button type="button" aria-pressed={isCompared} onClick={compare}>
          Compare
        </button>
      )}
    </li>
  );
}

async function refresh(): Promise<void> {
  try {
    [listing.value, problem.value] = [await fetchJson("api/runs"), ""];
  } catch (error) {
    problem.value = (error as Error).message;
  }
  setTimeout(refresh, POLL_MS);
}

export function RunList() {
  useEffect(() => void refresh(), []);
  const all = listing.value?.runs ?? [];
  const rows = matching(all);
  const pages = Math.max(1, Math.ceil(rows.length / PAGE));
  const shown = Math.min(page.value, pages - 1);
  const present = (field: "world" | "verdict") => [...new Set(all.map((row) => row[field]))].filter(Boolean).sort();
  const turn = (label: string, to: number) => (
    <button type="button" disabled={to < 0 || to >= pages} onClick={() => Object.assign(page, { value: to })}>
      {label}
    </button>
  );
  const [run, beside] = compared.value;
  return (
    <main class="sheet">
      <h1>Runs</h1>
      <p class="quiet">{listing.value && `${rows.length} of ${all.length} in ${listing.value.folder}`}</p>
      <div class="row filters">
        <input
          type="search"
          aria-label="Filter"
          placeholder="Filter by name, agent, model, suite or task"
          onInput={(event) => {
            words.value = event.currentTarget.value;
          }}
        />
        <Choice label="World" chosen={world} options={["Any world", ...present("world")]} />
        <Choice label="Outcome" chosen={verdict} options={["Any outcome", ...present("verdict")]} />
        <Choice label="Order" chosen={order} options={Object.keys(ORDERS)} />
        {beside && <a href={`?${new URLSearchParams({ run, beside })}`}>Open side by side</a>}
      </div>
      <Problem text={problem.value} />
      <nav class="row wrap reports" aria-label="Reports">
        {listing.value?.reports.map(({ id, kind }) => (
          <a key={id} href={`api/report?${new URLSearchParams({ folder: id })}`}>
            {id === "." ? "Report" : id} <small>{kind}</small>
          </a>
        ))}
      </nav>
      {listing.value && !all.length && (
        <p>
          No runs yet. <code>simyard twin run</code> makes one.
        </p>
      )}
      <ul class="runs" aria-label="Runs">
        {rows.slice(shown * PAGE, (shown + 1) * PAGE).map((row) => (
          <Card key={row.id} row={row} />
        ))}
      </ul>
      {pages > 1 && (
        <nav class="row" aria-label="Pages">
          {turn("Previous", shown - 1)} Page {shown + 1} of {pages} {turn("Next", shown + 1)}
        </nav>
      )}
    </main>
  );
}
