// How an element's attributes name its options and its scene's settings.
import type { Setting } from './types.js';

/** Keys that mean something else as attributes. Those settings go by their full names. */
const TAKEN_KEYS = ['background', 'style'];

const NUMBER_OPTIONS = {
  fps: { usual: 60, low: 1, high: 1000 },
  speed: { usual: 1, low: 0.001, high: 1000 },
  'max-pixel-ratio': { usual: 2, low: 0.1, high: 8 },
};

export type Complain = (message: string) => void;

const dashed = (name: string) => name.toLowerCase().replace(/[._]/g, '-');

/** "volcano.dye_grid" also goes by "volcano-dye-grid" and "dye-grid". */
function namesSetting(attribute: string, name: string): boolean {
  const key = name.split('.')[1];
  return dashed(attribute) === dashed(name) || (dashed(attribute) === dashed(key) && !TAKEN_KEYS.includes(key));
}

export function readOption(element: Element, name: keyof typeof NUMBER_OPTIONS, complain: Complain): number {
  const { usual, low, high } = NUMBER_OPTIONS[name];
  const text = element.getAttribute(name);
  const number = Number(text ?? usual);
  if (number >= low && number <= high) return number;
  complain(`${name} must be a number from ${low} to ${high}, not '${text}'`);
  return usual;
}

/** Values by setting name. An unknown key in a known section is kept, so that the library can say what is nearest. */
export function readSettings(element: Element, table: Setting[]): Map<string, string> {
  const sections = new Set(table.map(({ name }) => name.split('.')[0]));
  const values = new Map<string, string>();
  for (const { name: attribute, value } of element.attributes) {
    const setting = table.find(({ name }) => namesSetting(attribute, name));
    const [section, ...words] = dashed(attribute).split('-');
    if (setting) values.set(setting.name, setting.type === 'switch' ? value || 'true' : value);
    else if (sections.has(section) && words.length > 0) values.set(`${section}.${words.join('_')}`, value);
  }
  return values;
}

/** Keeps the spelling that the page used, if it has one. */
export function writeSetting(element: Element, name: string, value: string): void {
  const spellings = element.getAttributeNames().filter((attribute) => namesSetting(attribute, name));
  for (const attribute of spellings.length > 0 ? spellings : [name]) element.setAttribute(attribute, value);
}
