/** An errand's record, read as far as it has been written. */

import { signal } from "@preact/signals";
import type { ErrandSummary, Moment, MomentPage } from "../../generated/errands";
import type { About, Source } from "../../record/source";

export const AGENT = "agent";
export type Summary = About & ErrandSummary;

export class Moments {
  readonly all = signal<Moment[]>([]);
  readonly isGoing = signal(true);
  readonly damage = signal<string | null>(null);
  readonly summary;
  private next = 0;
  private reading = Promise.resolve();

  constructor(
    readonly source: Source,
    summary: Summary,
  ) {
    this.summary = signal(summary);
  }

  /** Reads what is new. Calls wait for each other, so that no page is added twice. */
  update(): Promise<void> {
    this.reading = this.reading.then(() => this.read()).catch((error: Error) => this.stop(error.message));
    return this.reading;
  }

  private async read(): Promise<void> {
    let page: MomentPage;
    do {
      page = await this.source.json<MomentPage>(`moments/${this.next}`);
      this.next = page.next;
      if (page.moments.length) this.all.value = [...this.all.peek(), ...page.moments];
    } while (page.more);
    if (page.status === "incomplete" && !page.damage) return;
    this.summary.value = await this.source.json<Summary>("summary");
    this.stop(page.damage);
  }

  private stop(damage: string | null): void {
    this.damage.value = damage;
    this.isGoing.value = false;
  }
}
