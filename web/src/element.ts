import { writeSetting } from './attributes.js';
import { Engine, type Size } from './engine.js';
import { Player, type Host } from './player.js';
import { styleElement, stylePage } from './styles.js';
import type { SceneState, Setting } from './types.js';

const MAX_WAITING_COMMANDS = 64;
const REDUCED_MOTION = '(prefers-reduced-motion: reduce)';

/** A server has no HTMLElement, and only needs the import to succeed. */
const Base = globalThis.HTMLElement ?? Object;

/** `<molten-scene>`. Its children show until the first picture, and stay if there can be none. */
export class MoltenScene extends Base {
  readonly #shadow = this.attachShadow({ mode: 'open' });
  readonly #internals = this.attachInternals();
  readonly #attributeWatch = new MutationObserver(() => this.#onAttributes());
  readonly #sizeWatch = new ResizeObserver((entries) => this.#onResize(entries.at(-1)!));
  readonly #viewWatch = new IntersectionObserver((entries) => this.#onView(entries.at(-1)!));
  readonly #reducedMotion = matchMedia(REDUCED_MOTION);
  #connection?: AbortController;
  #phase: 'idle' | 'starting' | 'showing' | 'lost' | 'failed' | 'destroyed' = 'idle';
  #starts = 0;
  #player?: Player;
  #box: Size = { width: 0, height: 0 };
  #onScreen = false;
  #paused = false;
  #despiteReducedMotion = false;
  #waitingCommands: string[] = [];
  readonly #complaints = new Set<string>();
  #failedAttributes = '';

  constructor() {
    super();
    styleElement(this.#shadow);
    this.#shadow.append(document.createElement('slot'));
  }

  /** The attribute: "volcano", "lamp", or a preset such as "volcano:calm". */
  get scene(): string {
    return this.getAttribute('scene') ?? 'volcano';
  }

  set scene(name: string | null | undefined) {
    this.setAttribute('scene', name ?? 'volcano');
  }

  /** The attribute: it fills its parent from behind, and leaves the pointer to the page. */
  get background(): boolean {
    return this.hasAttribute('background');
  }

  set background(background: boolean) {
    this.toggleAttribute('background', Boolean(background));
  }

  get state(): SceneState {
    if (this.#phase === 'showing') return this.#moving ? 'playing' : 'paused';
    return this.#phase === 'failed' || this.#phase === 'destroyed' ? this.#phase : 'loading';
  }

  /** The share of the canvas's resolution that is being drawn: under 1 on a device that cannot keep up. */
  get resolutionScale(): number {
    return this.#player?.engine.detail() ?? 1;
  }

  /** The scene's settings as they stand. Empty until it has started. */
  settings(): Setting[] {
    this.#followAttributes();
    return this.#player?.engine.settings() ?? [];
  }

  /** Changes the setting "SECTION.KEY", and its attribute. */
  set(name: string, value: string | number | boolean): void {
    if (!/^\w+\.\w+$/.test(name)) throw new Error(`a setting's name is SECTION.KEY, as in look.bloom, not '${name}'`);
    this.#followAttributes();
    this.#player?.check(name, String(value));
    writeSetting(this, name, String(value));
    this.#followAttributes();
  }

  /** The volcano's click. Positions run from 0 to 1, from the top left. */
  erupt(x: number, y: number, strength = 1): void {
    this.#command('erupt', x, y, strength);
  }

  /** The volcano's drag. */
  fault(x0: number, y0: number, x1: number, y1: number, seconds = 0.5): void {
    this.#command('fault', x0, y0, x1, y1, seconds);
  }

  /** The lamp's click, which warms the wax there. */
  poke(x: number, y: number): void {
    this.#command('poke', x, y);
  }

  /** Restores the first state. */
  reset(): void {
    this.#command('reset');
  }

  pause(): void {
    this.#paused = true;
    this.#update();
  }

  /** Pass `despiteReducedMotion` only when the visitor has asked for motion, as by pressing a play button. */
  resume({ despiteReducedMotion = false } = {}): void {
    this.#paused = false;
    this.#despiteReducedMotion = despiteReducedMotion;
    this.#update();
  }

  /** Frees everything, as removing the element does. Inserting it again starts it afresh. */
  destroy(): void {
    this.#connection?.abort();
    for (const watch of [this.#attributeWatch, this.#sizeWatch, this.#viewWatch]) watch.disconnect();
    this.#onScreen = false;
    this.#waitingCommands = [];
    this.#stop('destroyed');
  }

  /** @internal */
  connectedCallback(): void {
    if (!this.isConnected) return;
    this.#connection = new AbortController();
    const { signal } = this.#connection;
    this.#phase = 'idle';
    stylePage(this.getRootNode() as Document | ShadowRoot);
    this.#attributeWatch.observe(this, { attributes: true });
    this.#sizeWatch.observe(this);
    this.#viewWatch.observe(this);
    document.addEventListener('visibilitychange', () => this.#update(), { signal });
    this.#reducedMotion.addEventListener('change', () => this.#update(), { signal });
  }

  /** @internal */
  disconnectedCallback(): void {
    this.destroy();
  }

  get #moving(): boolean {
    return !this.#paused && (this.#despiteReducedMotion || !this.#reducedMotion.matches);
  }

  /** All but those that a page changes to show the failure: trying again for them might never end. */
  get #attributeText(): string {
    const relevant = [...this.attributes].filter(({ name }) => !/^(class|style|hidden|title|data-|aria-)/.test(name));
    return JSON.stringify(relevant.map(({ name, value }) => [name, value]));
  }

  #onResize({ contentRect: { width, height } }: ResizeObserverEntry): void {
    this.#box = { width, height };
    this.#update();
  }

  #onView({ isIntersecting }: IntersectionObserverEntry): void {
    this.#onScreen = isIntersecting;
    this.#update();
  }

  #onAttributes(): void {
    const mended = this.#phase === 'failed' && this.#failedAttributes !== this.#attributeText;
    if (mended || this.#player?.refresh() === false) this.#stop('idle');
    this.#update();
  }

  /** So that a call sees attributes that were set just before it. */
  #followAttributes(): void {
    if (this.#attributeWatch.takeRecords().length > 0) this.#onAttributes();
  }

  /** A scene takes a context only once somebody can see it. */
  #update(): void {
    const seen = this.#onScreen && !document.hidden && this.#box.width > 0 && this.#box.height > 0;
    if (seen && this.#phase === 'idle') void this.#start();
    const awake = this.#moving ? 'moving' : 'still';
    this.#player?.act(seen && this.#phase !== 'lost' ? awake : 'asleep');
    this.#player?.canvas.classList.toggle('moving', this.#moving);
    this.#internals.role = this.#phase === 'showing' && !this.background ? 'img' : null;
  }

  async #start(): Promise<void> {
    const start = ++this.#starts;
    this.#phase = 'starting';
    this.#complaints.clear();
    try {
      const engine = await Engine.create();
      if (start !== this.#starts) return;
      this.#player = new Player(this.#host(), engine);
    } catch (error) {
      if (start === this.#starts) this.#fail(error as Error);
      return;
    }
    for (const line of this.#waitingCommands.splice(0)) {
      try {
        this.#player.command(line);
      } catch (error) {
        this.#complain((error as Error).message);
      }
    }
    this.#update();
  }

  #host(): Host {
    return {
      element: this,
      box: () => this.#box,
      complain: (message) => this.#complain(message),
      onFailure: (error) => this.#fail(error),
      onFirstPicture: () => {
        this.#phase = 'showing';
        this.#shadow.append(this.#player!.canvas);
        this.#update();
        this.dispatchEvent(new Event('ready'));
      },
      onContextLost: () => {
        this.#phase = 'lost';
        this.#player!.canvas.remove();
        this.#update();
      },
      onContextRestored: () => {
        this.#stop('idle');
        this.#update();
      },
    };
  }

  #stop(phase: 'idle' | 'failed' | 'destroyed'): void {
    this.#starts++;
    this.#player?.close();
    this.#player = undefined;
    this.#phase = phase;
    this.#internals.role = null;
  }

  #command(verb: string, ...numbers: number[]): void {
    const line = [verb, ...numbers.map(Number)].join(' ');
    this.#followAttributes();
    if (this.#player) this.#player.command(line);
    else if (this.state === 'loading')
      this.#waitingCommands = [...this.#waitingCommands, line].slice(-MAX_WAITING_COMMANDS);
  }

  #fail(error: Error): void {
    this.#stop('failed');
    this.#waitingCommands = [];
    this.#failedAttributes = this.#attributeText;
    this.#complain(error.message);
  }

  /** Once for each message, and only after the work in hand: a listener may well destroy the scene. */
  #complain(message: string): void {
    if (this.#complaints.has(message)) return;
    this.#complaints.add(message);
    queueMicrotask(() => {
      const event = new ErrorEvent('error', { message, error: new Error(message), cancelable: true });
      if (this.dispatchEvent(event)) console.error('<molten-scene>: %s', message);
    });
  }
}
