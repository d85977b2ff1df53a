/** A run's resources, from the server or from inside an exported page. */

export type { RunInfo as About } from "../generated/runs";

const embedded = new Map([...document.querySelectorAll<HTMLElement>("[data-name]")].map((e) => [e.dataset.name, e]));
export const isExported = embedded.size > 0;
export const query = new URLSearchParams(location.search);

/** The server of a run that is being made stays only while one of its pages is open. */
export const isLive = query.has("live") && !isExported;
export const linkTo = (parameters: Record<string, string>) =>
  `?${new URLSearchParams(isLive ? { ...parameters, live: "" } : parameters)}`;

export const bytesOf = (base64: string) => Uint8Array.from(atob(base64), (each) => each.charCodeAt(0));

export async function fetchJson<T>(url: string, body?: object): Promise<T> {
  const response = await fetch(url, body && { method: "POST", body: JSON.stringify(body) });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

export class Source {
  constructor(
    readonly id: string,
    private readonly route = "api/run",
  ) {}

  has(name: string): boolean {
    return !isExported || embedded.has(name);
  }

  url(name: string): string {
    if (!isExported) return `${this.route}?${new URLSearchParams({ run: this.id, name })}`;
    return `data:${embedded.get(name)?.dataset.type};base64,${embedded.get(name)?.textContent ?? ""}`;
  }

  async json<T>(name: string): Promise<T> {
    if (!isExported) return fetchJson(this.url(name));
    if (!this.has(name)) throw new Error(`This export leaves out ${name}.`);
    const packed = new Blob([bytesOf(embedded.get(name)?.textContent ?? "")]);
    return new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).json();
  }
}

export const run = isExported || query.has("run") ? new Source(query.get("run") ?? "") : null;
