// One run of a scene: from an element's attributes to pictures on a canvas, until it is closed.
import { readOption, writeSetting, type Complain } from './attributes.js';
import { Clock } from './clock.js';
import type { Engine, Size } from './engine.js';
import { Gestures } from './gestures.js';
import { Screen } from './screen.js';
import { cellsWorthHaving, LONGEST_SIDE, needsRestart, Tuner } from './tuner.js';

export interface Host {
  element: HTMLElement;
  /** In CSS pixels. */
  box(): Size;
  complain: Complain;
  onFirstPicture(): void;
  onFailure(error: Error): void;
  onContextLost(): void;
  onContextRestored(): void;
}

/** `still` draws only when the picture is out of date; `asleep` does nothing at all. */
export type Activity = 'moving' | 'still' | 'asleep';

const MOST_BUDGETS_WHEN_BEHIND = 2.1;
const MOST_STRETCH_OF_A_STILL = 1.25;

const identityOf = (element: Element) => ['scene', 'speed'].map((name) => element.getAttribute(name)).join('\n');

export class Player {
  readonly engine: Engine;
  readonly #host: Host;
  readonly #identity: string;
  readonly #clock = new Clock();
  readonly #screen: Screen;
  readonly #tuner: Tuner;
  readonly #gestures: Gestures;
  readonly #listeners = new AbortController();
  #maxPixelRatio = 1;
  #size: Size;
  #activity: Activity = 'asleep';
  #request = 0;
  #stale = true;
  #awaitingPicture = false;
  #shown = false;
  /** The width over the height that the first state was made for, until the scene moves on from it. */
  #firstAspect: number | undefined;

  constructor(host: Host, engine: Engine) {
    const { element, complain } = host;
    this.engine = engine;
    this.#host = host;
    this.#identity = identityOf(element);
    this.#gestures = new Gestures(element, engine, {
      listening: () => this.#activity === 'moving' && this.#shown,
      onWheel: (notches) => this.#turnWheel(notches),
    });
    engine.choosePreset(element.getAttribute('scene') ?? 'volcano');
    this.#screen = new Screen();
    try {
      this.#readOptions();
      this.#size = this.#wantedSize();
      this.#firstAspect = this.#size.width / this.#size.height;
      this.#screen.fit(this.#size); // resizing waits for the GPU, which has nothing to do yet
      this.#tuner = new Tuner(element, engine, cellsWorthHaving(this.#size), complain);
      engine.start(this.#screen.gl, this.#size, readOption(element, 'speed', complain), (size) =>
        this.#onPicture(size),
      );
    } catch (error) {
      this.close();
      throw error;
    }
    this.#watchContext();
  }

  get canvas(): HTMLCanvasElement {
    return this.#screen.canvas;
  }

  /** Follows the attributes. Returns false if that takes a new player. */
  refresh(): boolean {
    if (identityOf(this.#host.element) !== this.#identity || !this.#tuner.current) return false;
    this.#readOptions();
    if (this.#tuner.update(cellsWorthHaving(this.#size))) this.#stale = true;
    this.wake();
    return true;
  }

  /** Throws if the library would refuse this value. */
  check(name: string, value: string): void {
    const setting = this.engine.settings().find((row) => row.name === name);
    if (setting && !needsRestart(setting)) this.engine.set(name, value);
    else this.engine.chooseSetting(name, value);
  }

  command(line: string): void {
    this.engine.command(line);
    this.#stale = true;
    this.wake();
  }

  act(activity: Activity): void {
    if (activity !== this.#activity) {
      this.#clock.skip();
      this.#gestures.forget();
      if (activity === 'still' && this.engine.detail() < 1) this.#stale = true;
    }
    this.#activity = activity;
    this.wake();
  }

  /** Asks for a refresh if there is anything to do in it. */
  wake(): void {
    const busy = this.#activity === 'moving' || this.#stale || this.#awaitingPicture || this.#resized();
    cancelAnimationFrame(this.#request);
    if (this.#activity === 'asleep' || this.#listeners.signal.aborted || !busy) return;
    this.#request = requestAnimationFrame((milliseconds) => this.#onRefresh(milliseconds / 1000));
  }

  close(): void {
    cancelAnimationFrame(this.#request);
    this.#listeners.abort();
    this.#gestures.close();
    this.#screen.close();
  }

  #readOptions(): void {
    const { element, complain } = this.#host;
    this.#clock.fps = readOption(element, 'fps', complain);
    this.#maxPixelRatio = readOption(element, 'max-pixel-ratio', complain);
    this.#gestures.listen(element.hasAttribute('background'));
  }

  #watchContext(): void {
    const { signal } = this.#listeners;
    const onLost = (event: Event) => {
      event.preventDefault(); // or the browser would never restore it
      this.#host.onContextLost();
    };
    this.canvas.addEventListener('webglcontextlost', onLost, { signal });
    this.canvas.addEventListener('webglcontextrestored', () => this.#host.onContextRestored(), { signal });
  }

  #turnWheel(notches: number): void {
    const { name, value } = this.engine.scroll(notches);
    writeSetting(this.#host.element, name, value);
    this.#host.element.dispatchEvent(new Event('change'));
  }

  #wantedSize(): Size {
    const { width, height } = this.#host.box();
    const ratio = Math.min(devicePixelRatio, this.#maxPixelRatio, LONGEST_SIDE / Math.max(width, height));
    return { width: Math.max(Math.round(width * ratio), 1), height: Math.max(Math.round(height * ratio), 1) };
  }

  #resized(): boolean {
    const { width, height } = this.#wantedSize();
    return width !== this.#size.width || height !== this.#size.height;
  }

  /** Grids shrink before the shape changes and grow after, so that they never pass through a size too large. */
  #resize(): void {
    const size = this.#wantedSize();
    this.#tuner.update(Math.min(cellsWorthHaving(size), cellsWorthHaving(this.#size)));
    this.engine.resize((this.#size = size));
    this.#tuner.update(cellsWorthHaving(size));
    if (this.#activity === 'still') this.#unstretch(size.width / size.height);
  }

  /** Moving lava soon outgrows a change of shape, but a still would stay stretched. */
  #unstretch(aspect: number): void {
    const stretch = aspect / (this.#firstAspect ?? aspect);
    if (Math.max(stretch, 1 / stretch) < MOST_STRETCH_OF_A_STILL) return;
    this.#firstAspect = aspect;
    this.engine.command('reset');
  }

  #onRefresh(now: number): void {
    const shownBefore = this.#shown;
    this.#clock.noteRefresh(now);
    try {
      if (this.#awaitingPicture) this.#catchUp();
      else this.#drawIfDue();
    } catch (error) {
      if (!this.#screen.gl.isContextLost()) this.#host.onFailure(error as Error);
      return;
    }
    this.wake();
    if (this.#shown && !shownBefore) this.#host.onFirstPicture();
  }

  #catchUp(): void {
    this.#clock.skip();
    this.#screen.whenIdle(() => this.engine.advance(0));
  }

  #drawIfDue(): void {
    const frame = this.#clock.takeFrame();
    if (!frame) return;
    if (this.#resized()) this.#resize();
    if (this.#activity === 'moving') {
      this.#firstAspect = undefined;
      this.#gestures.flush();
      if (frame.cost > 0) this.engine.pace(frame.cost, frame.budget);
      // On a device that is already behind, each step to catch up would make the next frame later still.
      const most = this.engine.detail() < 1 ? MOST_BUDGETS_WHEN_BEHIND * frame.budget : Infinity;
      this.engine.advance(Math.min(frame.elapsed, most));
    } else {
      this.engine.pace(0, Infinity); // a still has all the time that it needs
    }
    this.#stale = false;
    this.#awaitingPicture = true;
    this.engine.draw();
  }

  #onPicture(size: Size): void {
    this.#screen.fit(size);
    this.#awaitingPicture = false;
    this.#shown = true;
  }
}
