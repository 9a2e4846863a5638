// Goes into a page ahead of its own scripts, to count what they ask of WebGL and to turn the display's clock by hand.

class Probe {
  /** How often each of WebGL's functions has been called. @type {Record<string, number>} */
  calls = {};
  /** @type {WeakRef<WebGL2RenderingContext>[]} */
  contexts = [];
  /** The messages of the error events that elements have raised. @type {string[]} */
  errors = [];
  milliseconds = 0;
  /** Drawn on any canvas. */
  pictures = 0;
  /** @type {Map<number, FrameRequestCallback>} */
  #requests = new Map();
  #lastRequest = 0;

  constructor() {
    this.count('linkProgram');
    this.intercept('bindFramebuffer', (call, [target, framebuffer], gl) => {
      if (target === gl.FRAMEBUFFER && !framebuffer) this.pictures++;
      return call();
    });
    addEventListener('error', (event) => event.target !== window && this.#noteError(event), true);
    const { contexts } = this;
    HTMLCanvasElement.prototype.getContext = new Proxy(HTMLCanvasElement.prototype.getContext, {
      apply(getContext, canvas, args) {
        const context = Reflect.apply(getContext, canvas, args);
        if (context && args[0] === 'webgl2') contexts.push(new WeakRef(context));
        return context;
      },
    });
  }

  /** @param {ErrorEvent} event */
  #noteError(event) {
    this.errors.push(event.message);
    event.preventDefault();
  }

  get scene() {
    return /** @type {import('molten-lava').MoltenScene} */ (document.querySelector('molten-scene'));
  }

  /** The newest context. */
  get gl() {
    return /** @type {WebGL2RenderingContext} */ (this.contexts.at(-1)?.deref());
  }

  get waitingRequests() {
    return this.#requests.size;
  }

  /**
   * @param {string} name of one of WebGL's functions
   * @param {(call: () => any, args: any[], gl: WebGL2RenderingContext) => any} around
   */
  intercept(name, around) {
    const prototype = /** @type {any} */ (WebGL2RenderingContext.prototype);
    prototype[name] = new Proxy(prototype[name], {
      apply: (real, gl, args) => around(() => Reflect.apply(real, gl, args), args, gl),
    });
  }

  /** @param {string[]} names */
  count(...names) {
    for (const name of names) {
      this.calls[name] = 0;
      this.intercept(name, (call) => (this.calls[name]++, call()));
    }
  }

  /** @param {string} hidden */
  hideExtension(hidden) {
    this.intercept('getExtension', (call, [name]) => (name === hidden ? null : call()));
    this.intercept('getSupportedExtensions', (call) => call().filter((/** @type {string} */ name) => name !== hidden));
  }

  /** From now on, the display refreshes only when `refresh` is called. */
  holdClock() {
    window.requestAnimationFrame = (callback) => (this.#requests.set(++this.#lastRequest, callback), this.#lastRequest);
    window.cancelAnimationFrame = (request) => void this.#requests.delete(request);
    performance.now = Date.now = () => this.milliseconds;
  }

  /** @param {number} seconds since the last refresh */
  refresh(seconds) {
    this.milliseconds += 1000 * seconds;
    const callbacks = [...this.#requests.values()];
    this.#requests.clear();
    for (const callback of callbacks) callback(this.milliseconds);
  }

  /** Refreshes, in no time, until the condition holds. @param {() => unknown} condition */
  async until(condition) {
    while (!condition()) {
      await new Promise((resolve) => setTimeout(resolve, 4));
      this.refresh(0);
    }
  }

  /** Refreshes the display at a rate for a time, which stands still while shaders compile. */
  async play(/** @type {number} */ seconds, hertz = 60) {
    for (let left = Math.round(seconds * hertz); left > 0; left--) {
      const { linkProgram } = this.calls;
      const { pictures } = this;
      this.refresh(1 / hertz);
      if (this.calls.linkProgram === linkProgram) continue;
      await this.until(() => this.pictures > pictures);
      this.refresh(0);
    }
  }

  /** The canvas as it was drawn in this task: RGBA, bottom row first. */
  pixels(width = this.gl.drawingBufferWidth, height = this.gl.drawingBufferHeight) {
    const { gl } = this;
    const pixels = new Uint8Array(4 * width * height);
    const bound = gl.getParameter(gl.READ_FRAMEBUFFER_BINDING);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, bound);
    return pixels;
  }
}

Object.assign(window, { probe: new Probe() });
