/** The moment on screen, kept in the address so that it can be linked to. */

// Browsers refuse a page that rewrites its address much faster.
const WRITE_MS = 400;
let wanted: string | null = null;

export function linked(name: string): number | undefined {
  const value = Number.parseFloat(new URLSearchParams(location.hash.slice(1)).get(name) ?? "");
  return Number.isFinite(value) ? value : undefined;
}

export function link(moment: Record<string, number>): void {
  if (wanted === null)
    setTimeout(() => {
      history.replaceState(null, "", `#${wanted}`);
      wanted = null;
    }, WRITE_MS);
  wanted = Object.entries(moment)
    .map(([name, value]) => `${name}=${+value.toFixed(3)}`)
    .join("&");
}
