// The C library, through wasm/bridge.c. Whatever it refuses is thrown, in its own words.
import createRuntime, { type Runtime } from '#engine';
import type { Preset, Setting } from './types.js';

/** In the order of molten_value_type. */
const VALUE_TYPES = ['number', 'whole-number', 'triple', 'choice', 'switch', 'colour', 'palette'] as const;

export interface Size {
  width: number;
  height: number;
}

type Values = (string | number)[];

let compiled: Promise<WebAssembly.Module> | undefined;

async function compile(): Promise<WebAssembly.Module> {
  const response = await fetch(new URL('./molten.wasm', import.meta.url));
  if (!response.ok) throw new Error(`${response.url} answers ${response.status}`);
  return WebAssembly.compile(await response.arrayBuffer());
}

function parseSetting(record: string): Setting {
  const [section, key, value, unit, help, range, choices, type, low, high, automatic, fixed, prominent] =
    record.split('\t');
  return {
    name: `${section}.${key}`,
    value,
    unit,
    help,
    range,
    type: VALUE_TYPES[Number(type)],
    low: Number(low),
    high: Number(high),
    choices: choices ? choices.split(' ') : [],
    automatic: automatic === '1',
    fixed: fixed === '1',
    prominent: prominent === '1',
  };
}

/** One instance of the library, for one scene. Dropping it frees all its memory. */
export class Engine {
  readonly #runtime: Runtime;

  private constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  static async create(): Promise<Engine> {
    if (typeof WebAssembly !== 'object') throw new Error('this browser has no WebAssembly');
    const module = await (compiled ??= compile()).catch((cause: Error) => {
      compiled = undefined; // the next scene tries again
      throw new Error(`molten.wasm did not load: ${cause.message}`, { cause });
    });
    const runtime = await new Promise<Runtime>((resolve, reject) => {
      createRuntime({
        instantiateWasm: (imports, receive) => WebAssembly.instantiate(module, imports).then(receive, reject),
      }).then(resolve, reject);
    });
    return new Engine(runtime);
  }

  #text(name: string, ...values: Values): string {
    return this.#runtime.ccall(
      name,
      'string',
      values.map((value) => typeof value),
      values,
    );
  }

  #attempt(name: string, ...values: Values): void {
    // Strings travel on the library's small stack. No valid one is nearly this long.
    const LONGEST_TEXT = 1000;
    if (values.some((value) => String(value).length > LONGEST_TEXT || String(value).includes('\0'))) {
      throw new Error(`a name or value must be plain text of at most ${LONGEST_TEXT} characters`);
    }
    const complaint = this.#text(name, ...values);
    if (complaint) throw new Error(complaint);
  }

  #records(name: string): string[] {
    const records: string[] = [];
    for (let record; (record = this.#text(name, records.length));) records.push(record);
    return records;
  }

  presets(): Preset[] {
    return this.#records('preset_at')
      .map((record) => record.split('\t'))
      .map(([name, help]) => ({ name, help }));
  }

  settings(): Setting[] {
    return this.#records('setting_at').map(parseSetting);
  }

  choosePreset(name: string): void {
    this.#attempt('choose_preset', name);
  }

  chooseSetting(name: string, value: string): void {
    this.#attempt('choose_setting', name, value);
  }

  /** `onPicture` is called just before each picture reaches the canvas. */
  start(gl: WebGL2RenderingContext, size: Size, speed: number, onPicture: (size: Size) => void): void {
    const { GL } = this.#runtime;
    GL.makeContextCurrent(GL.registerContext(gl, { majorVersion: 2 }));
    this.#runtime.onPicture = (width, height) => onPicture({ width, height });
    this.#attempt('start', size.width, size.height, speed);
  }

  resize({ width, height }: Size): void {
    this.#attempt('resize', width, height);
  }

  advance(seconds: number): void {
    this.#attempt('advance', seconds);
  }

  /** While shaders compile the picture is held back, and arrives during some later `advance`. */
  draw(): void {
    this.#attempt('draw');
  }

  pace(seconds: number, budget: number): void {
    this.#attempt('pace', seconds, budget);
  }

  detail(): number {
    return this.#runtime.ccall('detail', 'number', [], []);
  }

  command(line: string): void {
    this.#attempt('command', line);
  }

  set(name: string, value: string): void {
    this.#attempt('set', name, value);
  }

  point(action: 'press' | 'drag' | 'release', finger: number, x: number, y: number, seconds: number): void {
    this.#runtime.ccall(action, 'number', [], [finger, x, y, seconds]);
  }

  /** Returns the setting that the wheel turns. */
  scroll(notches: number): Setting {
    return parseSetting(this.#text('scroll', notches));
  }
}
