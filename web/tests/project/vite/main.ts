import 'molten-lava';
import type { MoltenScene } from 'molten-lava';

const scene = document.querySelector('molten-scene')!;
scene.erupt(0.5, 0.5);
scene.set('look.bloom', 2);

export function misuse(element: MoltenScene): void {
  // @ts-expect-error: positions are numbers
  element.erupt('middle', 0.5);
}
