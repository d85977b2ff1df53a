/** The button that fetches and starts the embedded model, and its progress. */

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { request } from "../state/api";
import { notify } from "../state/store";
import type { EmbeddedMindStatus } from "../state/types";
import "./EmbeddedMind.css";

const gigabytes = (bytes: number) => (bytes / 1e9).toFixed(1);

function cost(bytes: number | null): string {
  if (bytes === 0) return "already downloaded";
  return bytes ? `${gigabytes(bytes)} GB download` : "needs a download";
}

function Starting({ status }: { status: EmbeddedMindStatus }) {
  const { stage, done = 0, total = 0 } = status.progress ?? {};
  // A download learns its size a file at a time.
  const whole = stage === "downloading" ? Math.max(total, status.download_bytes ?? 0) : total;
  const words = {
    downloading: `Downloading the model · ${gigabytes(done)} of ${gigabytes(whole)} GB`,
    converting: "Preparing the model for this computer",
    loading: "Loading the model",
  };
  return (
    <section class="embedded" aria-label="Embedded model">
      <p>{stage ? words[stage] : "Starting the model"}</p>
      {whole ? <progress aria-label="Progress" value={done} max={whole} /> : <progress aria-label="Progress" />}
      <small>Play on meanwhile.</small>
    </section>
  );
}

export function EmbeddedMind({ status }: { status: EmbeddedMindStatus }) {
  // The answer to the button is newer than the last poll.
  const answered = useSignal<EmbeddedMindStatus | null>(null);
  useEffect(() => {
    answered.value = null;
  }, [status]);
  const latest = answered.value ?? status;
  const start = async () => {
    try {
      answered.value = await request<EmbeddedMindStatus>("mind/embedded", {});
    } catch (error) {
      notify((error as Error).message);
    }
  };
  if (latest.state === "running") return null;
  if (latest.state === "starting") return <Starting status={latest} />;
  const hasFailed = latest.state === "failed";
  return (
    <section class="embedded" aria-label="Embedded model">
      {hasFailed && (
        <div role="alert">
          <details open>
            <summary>The model did not start, so the town stays offline.</summary>
            <small>{latest.error}</small>
          </details>
        </div>
      )}
      <button type="button" class="primary" title={`${latest.model}, run on this computer`} onClick={start}>
        {hasFailed ? "Try again" : "Start a real model"}
      </button>
      <small>{latest.state === "unavailable" ? "needs the embedded extra" : cost(latest.download_bytes)}</small>
    </section>
  );
}
