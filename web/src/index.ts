// Importing this defines <molten-scene>, wherever there is a page to define it in.
import { MoltenScene } from './element.js';
import { Engine } from './engine.js';
import type { Preset } from './types.js';

export { MoltenScene };
export type { Preset, SceneState, Setting } from './types.js';

/** What the `scene` attribute accepts. */
export async function presets(): Promise<Preset[]> {
  return (await Engine.create()).presets();
}

declare global {
  interface HTMLElementTagNameMap {
    'molten-scene': MoltenScene;
  }
}

if (globalThis.customElements && !customElements.get('molten-scene'))
  customElements.define('molten-scene', MoltenScene);
