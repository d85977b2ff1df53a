import "./viewer.css";
import { render } from "preact";
import { type About, run } from "../record/source";
import { RunList } from "./RunList";
import { openRobotRun } from "./robot/RobotRun";
import { openTwinRun } from "./twin/TwinRun";

async function page() {
  if (!run) return <RunList />;
  const { world, name } = await run.json<About>("summary");
  document.title = `${name} · Simyard`;
  if (world === "town") location.replace(`town.html${location.search}${location.hash}`);
  return world === "twin" ? openTwinRun(run) : world === "robot" ? openRobotRun(run) : null;
}

const refusal = (error: Error) => (
  <main class="sheet">
    <p role="alert">{error.message}</p>
    <a href="./">All runs</a>
  </main>
);

page()
  .catch(refusal)
  .then((content) => render(content, document.getElementById("app") as HTMLElement));
