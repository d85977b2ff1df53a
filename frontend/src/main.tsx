import "./style.css";
import { render } from "preact";
import { watchKeys } from "./scene/keys";
import { camera, figures, frames, startStage } from "./scene/stage";
import { connect, layout, live, me, traffic } from "./town/store";
import { App } from "./ui/App";

async function start(): Promise<void> {
  await connect();
  document.title = `${layout.scenario.name ?? "Town"} · Simyard`;
  render(<App />, document.getElementById("app") as HTMLElement);
  camera.lookAt(...layout.xy(live.peek().state.people[me.peek()]?.tile ?? 0), true);
  camera.following.value = me.peek();
  await startStage(document.querySelector(".world") as HTMLElement, document.querySelector(".tags") as HTMLElement);
  watchKeys();
  // For the benchmark and the screenshot script.
  Object.assign(window, { simyard: { camera, figures, frames, traffic } });
}

start();
