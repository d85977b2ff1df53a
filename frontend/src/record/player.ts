/** A place in a recording, which plays, steps and scrubs. Every world's replay has one. */

import { signal } from "@preact/signals";

const LONGEST_FRAME_S = 0.5;

export class Player {
  readonly at = signal(0);
  readonly first = signal(0);
  readonly last = signal(0);
  readonly speed = signal(1);
  readonly isPlaying = signal(false);
  /** A run that is still going is waited for at its end. */
  readonly isGrowing = signal(false);

  /** `step` and `perSecond` are in the recording's own unit of time. */
  constructor(
    readonly step: number,
    public perSecond: number,
    readonly leap: (direction: number) => number,
  ) {
    let before = performance.now();
    const advance = (now: number) => {
      const seconds = Math.max(0, Math.min((now - before) / 1000, LONGEST_FRAME_S));
      before = now;
      if (this.isPlaying.peek()) this.seek(this.at.peek() + seconds * this.perSecond * this.speed.peek());
      if (this.isAtEnd && !this.isGrowing.peek()) this.isPlaying.value = false;
      requestAnimationFrame(advance);
    };
    requestAnimationFrame(advance);
  }

  get isAtEnd(): boolean {
    return this.at.value >= this.last.value;
  }

  seek(time: number): void {
    this.at.value = Math.max(this.first.peek(), Math.min(this.last.peek(), time));
  }

  stopAt(time: number): void {
    this.isPlaying.value = false;
    this.seek(time);
  }

  stepBy(steps: number): void {
    this.stopAt((Math.round(this.at.peek() / this.step) + steps) * this.step);
  }

  toggle(): void {
    if (!this.isPlaying.peek() && this.isAtEnd && !this.isGrowing.peek()) this.seek(this.first.peek());
    this.isPlaying.value = !this.isPlaying.peek();
  }

  /** `other` sees each key first, and says whether it took it. */
  watchKeys(other: (event: KeyboardEvent) => boolean = () => false): void {
    addEventListener("keydown", (event) => {
      const isTyping = (event.target as Element).closest("input:not([type=range]), textarea, select");
      if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
      if (other(event) || this.takes(event)) event.preventDefault();
    });
  }

  private takes({ key, shiftKey }: KeyboardEvent): boolean {
    const direction = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (key === " ") this.toggle();
    else if (direction && shiftKey) this.stopAt(this.leap(direction));
    else if (direction) this.stepBy(direction);
    return key === " " || !!direction;
  }
}
