import "./style.css";
import { render } from "preact";
import { run } from "../record/source";
import { watchKeys } from "./scene/keys";
import { camera, figures, frames, renderer, startStage } from "./scene/stage";
import { openRecording } from "./state/recording";
import { connect, layout, live, me, selected, traffic } from "./state/store";
import { App } from "./ui/App";

async function start(): Promise<void> {
  await (run ? openRecording(run) : connect());
  document.title = `${layout.scenario.name ?? "Town"} · Simyard`;
  render(<App />, document.getElementById("app") as HTMLElement);
  const followed = me.peek() || selected.peek();
  camera.lookAt(...layout.xy(live.peek().state.people[followed]?.tile ?? 0), true);
  camera.following.value = followed;
  startStage(document.querySelector(".world") as HTMLElement, document.querySelector(".tags") as HTMLElement);
  if (!run) watchKeys();
  // For the benchmark and the screenshot script.
  Object.assign(window, { simyard: { camera, figures, frames, renderer, traffic, live } });
}

start();
