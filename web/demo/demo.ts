// The demo page. The element's attributes are its only state: the controls, the link and the snippet all follow them.
import { presets, type Setting } from 'molten-lava';
import { controlFor, type Control } from './controls.js';

const HINTS: Record<string, string> = {
  volcano: 'Click to erupt · drag to open a fault',
  lamp: 'Click or drag to warm the wax',
};

const byId = <T extends HTMLElement>(id: string) => document.getElementById(id) as T;
const scene = document.querySelector('molten-scene')!;
const presetMenu = byId<HTMLSelectElement>('preset');
const controls = new Map<string, Control>();
let controlsOf = '';

const kindOf = (preset: string) => preset.split(':')[0];
const tell = (id: string, text: string) => (byId(id).textContent = text);
const chosenSettings = () => scene.settings().filter(({ name }) => scene.hasAttribute(name));
const isMain = ({ name, prominent }: Setting) => prominent || name === 'look.palette';

function change(name: string, value: string): boolean {
  try {
    scene.set(name, value);
  } catch (error) {
    tell('problem', (error as Error).message);
    return false;
  }
  tell('problem', '');
  showSettings();
  return true;
}

function choosePreset(name: string): void {
  for (const attribute of scene.getAttributeNames()) if (attribute.includes('.')) scene.removeAttribute(attribute);
  scene.scene = name;
  const kind = kindOf(name);
  const offered = allPresets.filter((preset) => kindOf(preset.name) === kind);
  const preset = offered.find((candidate) => candidate.name === name) ?? offered[0];
  presetMenu.replaceChildren(...offered.map((option) => new Option(option.name.split(':')[1], option.name)));
  presetMenu.value = preset.name;
  for (const radio of byId('scenes').querySelectorAll('input')) radio.checked = radio.value === kind;
  tell('preset-help', preset.help);
  tell('gesture', kind === 'lamp' ? 'Poke' : 'Erupt');
  tell('hint', HINTS[kind]);
  tell('problem', '');
  showSettings();
}

function buildControls(settings: Setting[]): void {
  controlsOf = scene.scene;
  controls.clear();
  for (const id of ['main-controls', 'other-controls']) byId(id).replaceChildren();
  for (const setting of settings.filter(({ name }) => !name.endsWith('.preset'))) {
    const control = controlFor(setting, (value) => change(setting.name, value));
    controls.set(setting.name, control);
    byId(isMain(setting) ? 'main-controls' : 'other-controls').append(control.element);
  }
}

/** Names and values here are the library's own spellings, which hold no quotes or brackets. */
function snippet(): string {
  const attributes = chosenSettings().map(({ name, value }) => ` ${name}="${value}"`);
  return (
    '<script type="module" src="molten.js"></script>\n' +
    `<molten-scene scene="${scene.scene}"${attributes.join('')} background></molten-scene>`
  );
}

function link(): string {
  const query = new URLSearchParams([
    ['scene', scene.scene],
    ...chosenSettings().map(({ name, value }) => [name, value]),
  ]);
  return new URL(`?${query}`, location.href).href;
}

function showSettings(): void {
  const settings = scene.settings();
  if (settings.length === 0) return;
  if (controlsOf !== scene.scene) buildControls(settings);
  for (const { name, value } of settings) controls.get(name)?.show(value);
  tell('snippet', snippet());
  tell('copied', '');
  updateAddressSoon();
}

let addressTimer = 0;

/** Browsers refuse a page that changes its address as fast as a slider moves. */
function updateAddressSoon(): void {
  const MILLISECONDS = 300;
  const address = link();
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, '', address), MILLISECONDS);
}

const showPause = () => tell('pause', scene.state === 'paused' ? 'Play' : 'Pause');

function copy(text: string, what: string): void {
  navigator.clipboard.writeText(text).then(
    () => tell('copied', `The ${what} is on the clipboard.`),
    (error: Error) => tell('copied', error.message),
  );
}

function followAddress(): void {
  const query = new URLSearchParams(location.search);
  const wanted = query.get('scene') ?? 'volcano';
  const known = allPresets.some(({ name }) => name === wanted || kindOf(name) === wanted);
  choosePreset(known ? wanted : 'volcano');
  if (!known) tell('problem', `There is no scene '${wanted}'.`);
  for (const [name, value] of query) if (/^\w+\.\w+$/.test(name)) scene.setAttribute(name, value);
}

scene.addEventListener('error', (event) => tell('problem', event.message));
scene.addEventListener('change', showSettings);
scene.addEventListener('ready', showSettings);
scene.addEventListener('ready', showPause);
scene.addEventListener('pointerdown', () => scene.parentElement!.classList.add('touched'));

// The scene stays out of sight, and so does not start, until the address has been read.
const allPresets = await presets().finally(() => (scene.hidden = false));
followAddress();

byId('scenes').onchange = (event) => choosePreset((event.target as HTMLInputElement).value);
presetMenu.onchange = () => choosePreset(presetMenu.value);
byId('defaults').onclick = () => choosePreset(scene.scene);
byId('copy-snippet').onclick = () => copy(snippet(), 'HTML');
byId('copy-link').onclick = () => copy(link(), 'link');

byId('gesture').onclick = () => {
  const near = (middle: number, spread: number) => middle + spread * (2 * Math.random() - 1);
  if (kindOf(scene.scene) === 'lamp') scene.poke(0.5, near(0.55, 0.1));
  else scene.erupt(near(0.5, 0.3), near(0.5, 0.3));
};

byId('pause').onclick = () => {
  if (scene.state === 'paused') scene.resume({ despiteReducedMotion: true });
  else scene.pause();
  showPause();
};
