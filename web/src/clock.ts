// Turns the display's refreshes into frames at no more than a given rate. Times are in seconds.

/** A refresh this little before a frame is due is the one meant for it. */
const SLACK = 0.002;
/** Phones that save power refresh this seldom. Any slower, and it is the drawing that holds them up. */
const SLOWEST_REFRESH = 1 / 30;

export interface Frame {
  elapsed: number;
  /** What the frame before took, and what it had. */
  cost: number;
  budget: number;
}

export class Clock {
  fps = 60;
  #lastRefresh = NaN;
  #lastFrame = NaN;
  #due = 0;
  #shortestGap = SLOWEST_REFRESH;
  #longestGap = 0;

  /** The time until the next frame is not to count. */
  skip(): void {
    this.#lastFrame = NaN;
  }

  noteRefresh(now: number): void {
    const gap = now - this.#lastRefresh;
    this.#lastRefresh = now;
    if (!(gap > 0)) return;
    this.#shortestGap = Math.min(this.#shortestGap, gap);
    this.#longestGap = Math.max(this.#longestGap, gap);
  }

  /** A browser delays refreshes while the GPU is behind, so the longest gap between them is a frame's cost. */
  takeFrame(): Frame | undefined {
    const now = this.#lastRefresh;
    const resumed = Number.isNaN(this.#lastFrame);
    if (!resumed && now < this.#due - SLACK) return undefined;
    const frame = {
      elapsed: resumed ? 0 : Math.max(now - this.#lastFrame, 0),
      cost: resumed ? 0 : this.#longestGap,
      budget: Math.max(1 / this.fps, this.#shortestGap),
    };
    this.#due = Math.max((resumed ? now : this.#due) + 1 / this.fps, now);
    this.#lastFrame = now;
    this.#longestGap = 0;
    return frame;
  }
}
