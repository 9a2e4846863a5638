// A labelled control for any row of the settings table.
import type { Setting } from 'molten-lava';

/** Wider ranges are typed in, unless they are main controls. */
const WIDEST_SLIDER = 100;

export interface Control {
  element: HTMLElement;
  show: (value: string) => void;
}

/** Returns whether the value was accepted. */
type Change = (value: string) => boolean;

function make<K extends keyof HTMLElementTagNameMap>(tag: K, properties: Record<string, string> = {}) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  return element;
}

function slider(setting: Setting, change: Change, output: HTMLOutputElement): Control {
  const { low, high, type, unit } = setting;
  // In a wide range the values that matter lie near 0, so its slider is cubic.
  const cubic = type === 'number' && low === 0 && high >= WIDEST_SLIDER;
  const [min, max] = cubic ? ['0', '1'] : [String(low), String(high)];
  const element = make('input', { type: 'range', min, max, step: type === 'number' ? '0.01' : '1' });
  const chosen = () => (cubic ? Number((high * element.valueAsNumber ** 3).toPrecision(3)) : element.valueAsNumber);
  element.oninput = () => change(String(chosen()));
  const show = (text: string) => {
    const value = Number(text);
    element.valueAsNumber = cubic ? Math.cbrt(value / high) : value;
    output.value = element.ariaValueText = `${Number(value.toPrecision(4))} ${unit.replace(/^1\//, '/')}`.trim();
  };
  return { element, show };
}

function palette(change: Change): Control {
  const element = make('div', { className: 'swatches', role: 'group' });
  const swatches = () => [...element.querySelectorAll('input')];
  element.oninput = () =>
    change(
      swatches()
        .map(({ value }) => value)
        .join(' '),
    );
  const show = (value: string) => {
    const colours = value.split(' ');
    if (colours.length !== swatches().length) {
      element.replaceChildren(...colours.map((_, i) => make('input', { type: 'color', ariaLabel: `Colour ${i + 1}` })));
    }
    swatches().forEach((swatch, i) => (swatch.value = colours[i]));
  };
  return { element, show };
}

function checkbox(change: Change): Control {
  const element = make('input', { type: 'checkbox' });
  element.onchange = () => change(String(element.checked));
  return { element, show: (value) => (element.checked = value === 'true') };
}

function field(element: HTMLInputElement | HTMLSelectElement, change: Change): Control {
  element.onchange = () => (element.ariaInvalid = String(!change(element.value)));
  const show = (value: string) => {
    element.value = value;
    element.ariaInvalid = 'false';
  };
  return { element, show };
}

function inputFor(setting: Setting, change: Change, output: HTMLOutputElement): Control {
  const { type, low, high, automatic, fixed, prominent } = setting;
  if (type === 'switch') return checkbox(change);
  if (type === 'palette') return palette(change);
  if (type === 'colour') return field(make('input', { type: 'color' }), change);
  if (type === 'choice') {
    const select = make('select');
    select.append(...setting.choices.map((choice) => new Option(choice)));
    return field(select, change);
  }
  const slides = type !== 'triple' && !automatic && !fixed && (prominent || high - low <= WIDEST_SLIDER);
  return slides
    ? slider(setting, change, output)
    : field(make('input', { type: 'text', title: setting.range }), change);
}

export function controlFor(setting: Setting, change: Change): Control {
  const id = setting.name;
  const words = id.split('.')[1].replaceAll('_', ' ');
  const textContent = words[0].toUpperCase() + words.slice(1);
  const output = make('output', { ariaHidden: 'true' });
  const input = inputFor(setting, change, output);
  input.element.id = id;
  input.element.setAttribute('aria-labelledby', `${id}-label`);
  input.element.setAttribute('aria-describedby', `${id}-help`);
  input.show(setting.value);

  const element = make('div', { className: 'control' });
  element.append(
    make('label', { id: `${id}-label`, htmlFor: id, textContent, title: setting.help }),
    ...(output.value ? [output] : []),
    input.element,
    make('small', { id: `${id}-help`, textContent: setting.help }),
  );
  return { element, show: input.show };
}
