import "./viewer.css";
import "./plan/plan.css";
import { render } from "preact";
import type { EventList } from "../generated/runs";
import { type About, isExported, isLive, linkTo, query, run } from "../record/source";
import { EventTable } from "./EventTable";
import { openErrandRun } from "./errands/ErrandRun";
import { openPlan } from "./plan/PlanPage";
import { RunList } from "./RunList";
import { openRobotRun } from "./robot/RobotRun";
import { openToolCalls } from "./ToolCalls";
import { openTwinRun } from "./twin/TwinRun";

const PAGES = new Map([
  ["twin", openTwinRun],
  ["robot", openRobotRun],
  ["errands", openErrandRun],
]);

const app = document.getElementById("app") as HTMLElement;

if (isLive) new EventSource("api/live/watch");

async function page() {
  if (query.has("plan") && !isExported) {
    render(<p class="sheet">Preparing the plan…</p>, app);
    return openPlan();
  }
  if (!run) return <RunList />;
  const summary = await run.json<About & EventList>("summary");
  const { world, name } = summary;
  document.title = `${name} · Simyard`;
  // A link to a moment is a link into the replay.
  if (summary.has_tool_calls && !query.has("replay") && !location.hash) return openToolCalls(run, summary);
  if (world === "town") location.replace(`town.html${location.search}${location.hash}`);
  return summary.events ? <EventTable summary={summary} /> : PAGES.get(world)?.(run);
}

const refusal = (error: Error) => (
  <main class="sheet">
    <p role="alert">{error.message}</p>
    <a href={linkTo({})}>All runs</a>
  </main>
);

page()
  .catch(refusal)
  .then((content) => render(content, app));
