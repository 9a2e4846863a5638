import assert from 'node:assert/strict';
import { test } from 'node:test';
import { element, LIT, look, open, openHeld, play, QUIET, reach, rednessAt } from './pages.js';

const WITH_FALLBACK = `<molten-scene ${QUIET}><p>A still</p></molten-scene>`;

/** @type {[RegExp, () => void][]} */
const LACKS = [
  [/no WebAssembly/, () => Reflect.deleteProperty(window, 'WebAssembly')],
  [/no WebGL2/, () => (HTMLCanvasElement.prototype.getContext = () => null)],
  [/EXT_color_buffer_float/, () => probe.hideExtension('EXT_color_buffer_float')],
  [/molten.wasm did not load/, () => (window.fetch = async () => new Response('', { status: 404 }))],
  [/refused the kernel/, () => probe.intercept('compileShader', () => {})],
];

for (const [cause, before] of LACKS) {
  test(`${cause.source}: an error event says so, and the fallback stays`, async () => {
    const page = await open(WITH_FALLBACK, { before });
    await reach(page, 'failed');
    const errors = await page.evaluate(() => probe.errors);
    assert.equal(errors.length, 1);
    assert.match(errors[0], cause);
    assert.ok(await page.isVisible('p'));
  });
}

/** @type {Record<string, () => void>} */
const SPARE = {
  'filtering of 32-bit floats': () => probe.hideExtension('OES_texture_float_linear'),
  'parallel shader compiling': () => probe.hideExtension('KHR_parallel_shader_compile'),
};

for (const [what, before] of Object.entries(SPARE)) {
  test(`it draws the same without ${what}`, async () => {
    /** @type {import('pngjs').PNG[]} */
    const pictures = [];
    for (const prepare of [() => {}, before]) {
      const page = await openHeld(element(), { before: prepare });
      await page.evaluate(() => probe.scene.erupt(0.5, 0.5));
      await play(page, 0.3);
      pictures.push(await look(page));
    }
    assert.ok(rednessAt(pictures[1], 0.5, 0.5) > LIT);
    assert.ok(pictures[0].data.every((level, i) => Math.abs(level - pictures[1].data[i]) <= 8));
  });
}

test('a lost context shows the fallback, and drawing resumes with its settings when it is restored', async () => {
  const page = await openHeld(WITH_FALLBACK);
  assert.ok(!(await page.isVisible('p')));
  const extension = await page.evaluateHandle(() => probe.gl.getExtension('WEBGL_lose_context'));
  await extension.evaluate(async (losing) => {
    probe.scene.set('volcano.pressure', 2);
    losing?.loseContext();
    probe.refresh(1 / 60);
    await probe.until(() => probe.scene.state === 'loading');
  });
  assert.ok(await page.isVisible('p'));
  await extension.evaluate(async (losing) => {
    losing?.restoreContext();
    await probe.until(() => probe.scene.state === 'playing');
    probe.scene.erupt(0.5, 0.5);
  });
  await play(page, 0.3);
  assert.ok(rednessAt(await look(page), 0.5, 0.5) > LIT);
  const settings = await page.evaluate(() => probe.scene.settings());
  assert.equal(settings.find(({ name }) => name === 'volcano.pressure')?.value, '2');
  assert.deepEqual(await page.evaluate(() => probe.errors), []);
});

test('100 mounts leave no context, element or instance behind, and spare the scene beside them', async () => {
  const page = await openHeld(element());
  const kept = await page.evaluateHandle(() => {
    const /** @type {WeakRef<object>[]} */ made = [];
    WebAssembly.instantiate = new Proxy(WebAssembly.instantiate, {
      async apply(instantiate, self, args) {
        const instance = await Reflect.apply(instantiate, self, args);
        made.push(new WeakRef(instance));
        return instance;
      },
    });
    return made;
  });
  await kept.evaluate(async (made) => {
    probe.scene.pause();
    for (let mount = 0; mount < 100; mount++) {
      const scene = document.createElement('molten-scene');
      scene.scene = 'volcano:plain';
      made.push(new WeakRef(document.body.appendChild(scene)));
      // Most are taken away half started, as a framework may do.
      await probe.until(() => (mount % 10 ? scene.settings().length > 0 : scene.state === 'playing'));
      scene.remove();
    }
  });
  assert.equal(await kept.evaluate((made) => made.length), 200);
  const live = await page.evaluate(() => probe.contexts.map((gl) => gl.deref()?.isContextLost() === false));
  assert.deepEqual(live, [true, ...Array(100).fill(false)]);

  const session = await page.context().newCDPSession(page);
  let survivors = Infinity;
  for (let collections = 0; collections < 20 && survivors > 2; collections++) {
    await session.send('HeapProfiler.collectGarbage');
    survivors = await kept.evaluate((made) => made.filter((weak) => weak.deref()).length);
  }
  assert.ok(survivors <= 2, `${survivors} survive`);
});
