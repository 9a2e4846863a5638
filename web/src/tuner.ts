// Keeps a scene's settings as its element's attributes say, over what the preset gives.
import { readSettings, type Complain } from './attributes.js';
import type { Engine, Size } from './engine.js';
import type { Setting } from './types.js';

const GRIDS = ['volcano.grid', 'volcano.dye_grid'];
const CELLS_STEP = 64;
/** Pixels or cells along either side: what every WebGL2 device in use can hold. */
export const LONGEST_SIDE = 4096;

/** Cells on the short side that a picture of this size can show. It moves in steps, so resizing seldom changes it. */
export function cellsWorthHaving({ width, height }: Size): number {
  const short = Math.min(width, height);
  const most = Math.floor((LONGEST_SIDE * short) / Math.max(width, height));
  return Math.max(Math.min(CELLS_STEP * Math.ceil(short / CELLS_STEP), most), CELLS_STEP);
}

/** A running scene would keep its first state through a change of preset, so that starts it again too. */
export const needsRestart = ({ name, fixed }: Setting) => fixed || name.endsWith('.preset');

export class Tuner {
  readonly #element: Element;
  readonly #engine: Engine;
  readonly #complain: Complain;
  readonly #table: Setting[];
  readonly #freshSeed = String(Math.floor(Math.random() * 2 ** 32));
  #asked = new Map<string, string>();

  /** Gives the engine, which has a preset but has not started, its settings. */
  constructor(element: Element, engine: Engine, cells: number, complain: Complain) {
    this.#element = element;
    this.#engine = engine;
    this.#complain = complain;
    const choose = (name: string, value: string) => engine.chooseSetting(name, value);
    const presets = [...readSettings(element, engine.settings())].filter(([name]) => name.endsWith('.preset'));
    this.#ask(new Map(presets), choose);
    this.#table = engine.settings();
    this.#ask(this.#wanted(cells), choose);
  }

  /** False once a setting that cannot be changed while running has been. */
  get current(): boolean {
    const wanted = this.#wanted(Infinity);
    return this.#table.filter(needsRestart).every(({ name }) => wanted.get(name) === this.#asked.get(name));
  }

  /** Returns whether anything changed. */
  update(cells: number): boolean {
    return this.#ask(this.#wanted(cells), (name, value) => this.#engine.set(name, value));
  }

  #wanted(cells: number): Map<string, string> {
    const usual = this.#table.map(({ name, value }): [string, string] => {
      if (GRIDS.includes(name)) return [name, String(Math.min(Number(value), cells))];
      return [name, name.endsWith('.seed') ? this.#freshSeed : value];
    });
    return new Map([...usual, ...readSettings(this.#element, this.#table)]);
  }

  /** A value that is refused is not asked for twice, and leaves its setting as it was. */
  #ask(wanted: Map<string, string>, apply: (name: string, value: string) => void): boolean {
    const changes = [...wanted].filter(([name, value]) => this.#asked.get(name) !== value);
    this.#asked = wanted;
    for (const [name, value] of changes) {
      try {
        apply(name, value);
      } catch (error) {
        this.#complain((error as Error).message);
      }
    }
    return changes.length > 0;
  }
}
