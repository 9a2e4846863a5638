// Hands mice and fingers to the library, which decides what they do to the lava.
import type { Engine } from './engine.js';

const WHEEL_UNITS_PER_NOTCH = [100, 3, 1]; // by deltaMode: pixels, lines, pages

interface Contact {
  clientX: number;
  clientY: number;
}

export interface Audience {
  /** Whether the scene is moving. A still one takes no gestures. */
  listening(): boolean;
  onWheel(notches: number): void;
}

export class Gestures {
  readonly #element: HTMLElement;
  readonly #engine: Engine;
  readonly #audience: Audience;
  /** What is down, by the event's id: the library's number for it, and where it has moved since the last frame. */
  readonly #fingers = new Map<string | number, { finger: number; moved?: Contact }>();
  #listeners = new AbortController();
  #background?: boolean;

  constructor(element: HTMLElement, engine: Engine, audience: Audience) {
    this.#element = element;
    this.#engine = engine;
    this.#audience = audience;
  }

  listen(background: boolean): void {
    if (background === this.#background) return;
    this.close();
    this.#background = background;
    this.#listeners = new AbortController();
    if (background) this.#watchPage(this.#listeners.signal);
    else this.#takePointers(this.#listeners.signal);
  }

  close(): void {
    this.#listeners.abort();
    this.forget();
  }

  forget(): void {
    this.#fingers.clear();
  }

  /** Once a frame: each finger's movement becomes one straight piece of its drag. */
  flush(): void {
    for (const held of this.#fingers.values()) {
      if (held.moved) this.#point('drag', held.finger, held.moved);
      held.moved = undefined;
    }
  }

  #takePointers(signal: AbortSignal): void {
    const element = this.#element;
    const on = <K extends keyof HTMLElementEventMap>(type: K, listener: (event: HTMLElementEventMap[K]) => void) =>
      element.addEventListener(type, listener, { signal, passive: false });
    on('pointerdown', (event) => {
      if (event.button !== 0 || !this.#audience.listening()) return;
      this.#press(event.pointerId, event);
      if (event.isTrusted) element.setPointerCapture(event.pointerId);
    });
    on('pointermove', (event) => this.#move(event.pointerId, event));
    on('pointerup', (event) => {
      const held = this.#fingers.get(event.pointerId);
      this.#fingers.delete(event.pointerId);
      if (held) this.#point('release', held.finger, event);
    });
    on('pointercancel', (event) => this.#fingers.delete(event.pointerId));
    on('wheel', (event) => {
      if (event.ctrlKey || !this.#audience.listening()) return; // with Ctrl, it zooms the page
      event.preventDefault();
      this.#audience.onWheel(-event.deltaY / WHEEL_UNITS_PER_NOTCH[event.deltaMode]);
    });
  }

  /** Only watches. Fingers are followed by touch events, which unlike pointer events go on while the page scrolls. */
  #watchPage(signal: AbortSignal): void {
    const on = <K extends keyof WindowEventMap>(type: K, listener: (event: WindowEventMap[K]) => void) =>
      addEventListener(type, listener, { signal, passive: true, capture: true });
    on('pointermove', (event) => {
      if (event.pointerType !== 'touch') this.#follow(event.pointerId, event);
    });
    on('pointerout', (event) => {
      if (!event.relatedTarget) this.#fingers.delete(event.pointerId);
    });
    for (const type of ['touchstart', 'touchmove', 'touchend', 'touchcancel'] as const) {
      on(type, (event) => {
        for (const touch of event.changedTouches) {
          const id = `touch ${touch.identifier}`;
          if (type === 'touchstart' || type === 'touchmove') this.#follow(id, touch);
          else this.#fingers.delete(id);
        }
      });
    }
  }

  /** A drag that begins wherever the pointer comes in, and never ends in a click. */
  #follow(id: string | number, contact: Contact): void {
    const inside = this.#audience.listening() && this.#place(contact).every((share) => share >= 0 && share <= 1);
    if (!inside) this.#fingers.delete(id);
    else if (this.#fingers.has(id)) this.#move(id, contact);
    else this.#press(id, contact);
  }

  #press(id: string | number, contact: Contact): void {
    const taken = [...this.#fingers.values()].map((held) => held.finger);
    let finger = 0;
    while (taken.includes(finger)) finger++;
    this.#fingers.set(id, { finger });
    this.#point('press', finger, contact);
  }

  #move(id: string | number, contact: Contact): void {
    const held = this.#fingers.get(id);
    if (held) held.moved = contact;
  }

  #place({ clientX, clientY }: Contact): [number, number] {
    const box = this.#element.getBoundingClientRect();
    return [(clientX - box.left) / box.width, (clientY - box.top) / box.height];
  }

  #point(action: 'press' | 'drag' | 'release', finger: number, contact: Contact): void {
    this.#engine.point(action, finger, ...this.#place(contact), performance.now() / 1000);
  }
}
