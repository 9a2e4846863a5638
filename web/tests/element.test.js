import assert from 'node:assert/strict';
import { test } from 'node:test';
import { DARK, element, LIT, look, open, openHeld, play, QUIET, reach, redness, rednessAt } from './pages.js';

/** @param {import('./pages.js').Page} page @param {string} name */
const valueOf = (page, name) =>
  page.evaluate((wanted) => probe.scene.settings().find((row) => row.name === wanted)?.value, name);

test('every preset, and every choice of every setting, compiles and draws', async () => {
  const page = await openHeld(element('seed="1"'));
  const names = await page.evaluate(async () => {
    const path = '/node_modules/molten-lava/molten.js';
    const { presets } = /** @type {typeof import('molten-lava')} */ (await import(path));
    return (await presets()).map(({ name }) => name);
  });
  assert.ok(names.includes('volcano:default') && names.includes('lamp:default'));
  for (const name of names) {
    await page.evaluate(async (preset) => {
      const { scene } = probe;
      scene.scene = preset;
      scene.settings();
      await probe.until(() => scene.state !== 'loading');
      if (preset.startsWith('volcano')) scene.erupt(0.5, 0.5);
      await probe.play(0.3);
    }, name);
    assert.deepEqual(await page.evaluate(() => probe.errors), [], name);
    const { data } = await look(page);
    assert.ok(new Set(data).size > 60, `${name} is blank`);
    if (!name.endsWith(':default')) continue;
    await page.evaluate(async () => {
      const choices = probe.scene.settings().filter((row) => !row.fixed && !row.name.endsWith('.preset'));
      for (const setting of choices.filter((row) => row.type === 'choice')) {
        for (const choice of setting.choices) {
          probe.scene.set(setting.name, choice);
          await probe.play(2 / 60);
        }
        probe.scene.removeAttribute(setting.name);
      }
    });
  }
  assert.deepEqual(await page.evaluate(() => probe.errors), []);
});

test('erupt and fault put lava where they are told, counting from the top left', async () => {
  const page = await openHeld(element(`${QUIET} thrust="0"`));
  await page.evaluate(() => {
    probe.scene.erupt(0.2, 0.25);
    probe.scene.fault(0.6, 0.8, 0.9, 0.8, 0.1);
  });
  await play(page, 0.3);
  const picture = await look(page);
  assert.ok(rednessAt(picture, 0.2, 0.25) > LIT && rednessAt(picture, 0.75, 0.8) > LIT);
  assert.ok(rednessAt(picture, 0.2, 0.85) < DARK && rednessAt(picture, 0.8, 0.2) < DARK);
});

test('a poke changes what the lamp does', async () => {
  const pictures = [];
  for (const pokes of [0, 0, 9]) {
    const page = await openHeld(element('scene="lamp" seed="1"'));
    for (let i = 1; i <= pokes; i++) await page.evaluate((y) => probe.scene.poke(0.5, y), i / 10);
    await play(page, 2, 10);
    pictures.push((await look(page)).data);
  }
  assert.ok(pictures[0].equals(pictures[1]));
  assert.ok(!pictures[0].equals(pictures[2]));
});

test('calls made before the scene has loaded are kept', async () => {
  const page = await open('', { before: () => probe.holdClock() });
  await page.evaluate(async () => {
    const scene = document.createElement('molten-scene');
    scene.scene = 'volcano:plain';
    document.body.append(scene);
    scene.set('volcano.pressure', 2);
    scene.erupt(0.5, 0.5);
    await probe.until(() => scene.state === 'playing');
    await probe.play(0.3);
  });
  assert.equal(await valueOf(page, 'volcano.pressure'), '2');
  assert.ok(rednessAt(await look(page), 0.5, 0.5) > LIT);
});

test('attributes are settings, however they are spelt, and taking one away restores the preset', async () => {
  const page = await openHeld(element(`${QUIET} volcano.pressure="2" look-background="#112233" dye_dissipation="3"`));
  assert.equal(await valueOf(page, 'volcano.pressure'), '2');
  assert.equal(await valueOf(page, 'look.background'), '#112233');
  assert.equal(await valueOf(page, 'volcano.dye_dissipation'), '3');
  await page.evaluate(() => {
    probe.scene.removeAttribute('volcano.pressure');
    probe.scene.set('look.background', '#445566');
    probe.scene.toggleAttribute('transparent');
  });
  assert.equal(await valueOf(page, 'volcano.pressure'), '1');
  assert.equal(await valueOf(page, 'look.transparent'), 'true');
  assert.equal(await page.getAttribute('molten-scene', 'look-background'), '#445566');
  assert.equal(await page.evaluate(() => probe.contexts.length), 1);

  await page.evaluate(() => probe.scene.set('volcano.seed', 7));
  await page.evaluate(() => probe.until(() => probe.scene.state === 'playing'));
  assert.equal(await valueOf(page, 'volcano.seed'), '7');
});

test('a bad call throws one clear line, and changes nothing', async () => {
  const page = await openHeld(element());
  const messages = await page.evaluate(() =>
    [
      () => probe.scene.erupt(NaN, 0.5),
      () => probe.scene.erupt(0.5, 2),
      () => probe.scene.poke(0.5, 0.5),
      () => probe.scene.set('volcano.presure', 1),
      () => probe.scene.set('volcano.pressure', 99),
      () => probe.scene.set('volcano.seed', -1),
      () => probe.scene.set('onclick', 'alert(1)'),
      () => probe.scene.set('look.palette', '#'.repeat(1e6)),
    ].map((call) => {
      try {
        return String(call());
      } catch (error) {
        return String(error);
      }
    }),
  );
  const causes = [/X must be a number/, /Y must be from 0 to 1/, /not a command for the volcano/];
  causes.push(/nearest is volcano.pressure/, /0.3 to 4/, /whole number/, /SECTION.KEY/, /at most 1000/);
  causes.forEach((cause, i) => assert.match(messages[i], cause));
  assert.equal(await valueOf(page, 'volcano.pressure'), '1');
  await play(page, 0.2);
  assert.ok(redness(await look(page)) < DARK);
});

test('a bad attribute raises one error event, and the scene plays without it', async () => {
  const page = await openHeld(element(`${QUIET} pressure="<b>high</b>" look.blom="1" fps="fast"`));
  await page.evaluate(() => probe.scene.setAttribute('vorticity', '3'));
  await play(page, 0.1);
  const errors = (await page.evaluate(() => probe.errors)).toSorted();
  assert.equal(errors.length, 3);
  [/^fps must be/, /nearest is look.bloom/, /not '<b>high<\/b>'/].forEach((cause, i) => assert.match(errors[i], cause));
  assert.equal(await page.evaluate(() => probe.scene.state), 'playing');
});

test('an unknown scene fails, and starts once it is corrected', async () => {
  const page = await open(element('scene="vulcano:plain"'));
  await reach(page, 'failed');
  assert.match((await page.evaluate(() => probe.errors))[0], /nearest is volcano:plain/);
  await page.evaluate(() => (probe.scene.scene = 'volcano:plain'));
  await reach(page, 'playing');
});

test('scenes that share a page keep to themselves', async () => {
  const page = await openHeld(element().repeat(3));
  await page.evaluate(async () => {
    const scenes = [...document.querySelectorAll('molten-scene')];
    await probe.until(() => scenes.every(({ state }) => state === 'playing'));
    scenes[1].erupt(0.5, 0.5);
    scenes[2].destroy();
    await probe.until(() => (probe.refresh(1 / 60), probe.pictures > 80));
  });
  assert.ok(rednessAt(await look(page), 0.5, 0.5) < DARK);
  await page.evaluate(() => probe.scene.remove());
  assert.ok(rednessAt(await look(page), 0.5, 0.5) > LIT);
  assert.equal(
    await page.evaluate(() => probe.contexts.filter((gl) => gl.deref()?.isContextLost() === false).length),
    1,
  );
});

test('transparency is real: nothing where the scene is empty, and no dark fringe over white', async () => {
  const page = await openHeld(element(`${QUIET} transparent`));
  assert.ok((await look(page)).data.every((level) => level === 255));
  await page.evaluate(() => probe.scene.erupt(0.5, 0.5));
  await play(page, 0.3);
  const overWhite = await look(page);
  await page.evaluate(() => (document.body.style.background = 'black'));
  const overBlack = await look(page);
  assert.ok(rednessAt(overBlack, 0.5, 0.5) > LIT && rednessAt(overBlack, 0.05, 0.05) < 10);
  assert.ok(overWhite.data.some((level) => level < 200));
  // Lava is as opaque as it is red, so over white its red stays full.
  assert.ok(overWhite.data.every((level, i) => i % 4 > 0 || level > 245));
});
