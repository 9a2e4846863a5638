import assert from 'node:assert/strict';
import { test } from 'node:test';
import { DARK, element, LIT, look, open, openHeld, play, QUIET, reach, redness, rednessAt } from './pages.js';

/** @typedef {import('./pages.js').Page} Page */

/** @param {Page} page */
const erupt = (page) => page.evaluate(() => probe.scene.erupt(0.5, 0.5));

/** @param {Page} page @param {number} seconds */
const picturesIn = (page, seconds, hertz = 60) =>
  page.evaluate(
    async ([s, hz]) => {
      const before = probe.pictures;
      await probe.play(s, hz);
      return probe.pictures - before;
    },
    [seconds, hertz],
  );

/** @param {Page} page */
const canvasSize = (page) => page.evaluate(() => [probe.gl.drawingBufferWidth, probe.gl.drawingBufferHeight]);

/** @param {Page} page @param {number[]} lengths of those frames, in seconds */
const launchesInFrames = (page, lengths) =>
  page.evaluate(
    (all) =>
      all.map((seconds) => {
        probe.calls.drawArrays = 0;
        probe.refresh(seconds);
        return probe.calls.drawArrays;
      }),
    lengths,
  );

/** The first step compiles its kernels, which takes frames of its own. @type {typeof openHeld} */
async function openWarm(body, options) {
  const page = await openHeld(body, options);
  await play(page, 2 / 60);
  return page;
}

test('30, 60, 144 and 240 Hz come to the same picture', async () => {
  const pictures = [];
  for (const hertz of [30, 60, 144, 240]) {
    const page = await openWarm(element(`${QUIET} fps="1000"`));
    await erupt(page);
    await play(page, 1 / 3, hertz);
    pictures.push(await look(page));
  }
  assert.ok(rednessAt(pictures[0], 0.5, 0.5) > LIT);
  for (const { data } of pictures) assert.ok(data.equals(pictures[0].data));
});

test('the frame cap holds', async () => {
  const page = await openWarm(element());
  assert.ok(Math.abs((await picturesIn(page, 1, 144)) - 60) <= 1);
  await page.evaluate(() => probe.scene.setAttribute('fps', '24'));
  assert.ok(Math.abs((await picturesIn(page, 1, 60)) - 24) <= 1);
  assert.equal(await page.evaluate(() => probe.scene.resolutionScale), 1);
});

test("an hour's gap in the clock costs a few steps, and the picture stays sane", async () => {
  const page = await openWarm(element(), { before: () => probe.count('drawArrays') });
  await erupt(page);
  await play(page, 0.3);
  const before = redness(await look(page));
  const [usual, afterGap] = await launchesInFrames(page, [1 / 60, 3600]);
  assert.ok(afterGap > usual && afterGap <= 8 * usual);
  assert.ok(Math.abs(redness(await look(page)) / before - 1) < 0.5);
});

/** @type {Record<string, (resting: boolean) => void>} */
const RESTS = {
  paused: (resting) => (resting ? probe.scene.pause() : probe.scene.resume()),
  'off screen': (resting) => (probe.scene.style.marginTop = resting ? '2000px' : ''),
  'not displayed': (resting) => (probe.scene.hidden = resting),
  'in a hidden tab': (resting) => {
    Object.defineProperty(document, 'hidden', { value: resting, configurable: true });
    document.dispatchEvent(new Event('visibilitychange'));
  },
};

for (const [how, rest] of Object.entries(RESTS)) {
  test(`nothing is computed while it is ${how}`, async () => {
    const page = await openWarm(element(), { before: () => probe.count('drawArrays') });
    await page.evaluate(rest, true);
    await page.evaluate(() => probe.until(() => probe.waitingRequests === 0));
    await page.evaluate(() => (probe.calls.drawArrays = 0));
    await play(page, 1);
    assert.equal(await page.evaluate(() => probe.calls.drawArrays), 0);
    await page.evaluate(rest, false);
    await page.evaluate(() => probe.until(() => probe.waitingRequests > 0));
    assert.equal(await picturesIn(page, 0.1), 6);
  });
}

test('reduced motion gets a still, until the preference or the visitor says otherwise', async () => {
  const page = await openHeld(element('scene="volcano" seed="1"'), { reducedMotion: 'reduce' });
  assert.ok(new Set((await look(page)).data).size > 20);
  await page.evaluate(() => probe.scene.resume());
  assert.equal(await picturesIn(page, 1), 0);
  await page.evaluate(() => probe.scene.resume({ despiteReducedMotion: true }));
  assert.ok((await picturesIn(page, 0.1)) > 0);
  await page.evaluate(() => probe.scene.resume());
  await page.emulateMedia({ reducedMotion: 'no-preference' });
  await page.evaluate(() => probe.until(() => probe.waitingRequests > 0));
});

test('a still that changes shape is made afresh, not stretched', async () => {
  const page = await openHeld(element('scene="volcano" seed="1" grid="64" dye-grid="64"'), { reducedMotion: 'reduce' });
  await page.evaluate(() => (probe.scene.style.width = '40px'));
  await page.evaluate(() => probe.until(() => probe.gl.drawingBufferWidth === 40));
  const reshaped = (await look(page)).data;
  await page.evaluate(() => probe.scene.reset());
  await play(page, 0.1);
  assert.ok(new Set(reshaped).size > 20);
  assert.deepEqual(reshaped, (await look(page)).data);
});

test('a paused scene still shows a change of look', async () => {
  const page = await openWarm(element());
  await page.evaluate(() => {
    probe.scene.pause();
    probe.scene.set('look.background', '#ff0000');
  });
  assert.equal(await picturesIn(page, 1), 1);
  assert.ok(redness(await look(page)) > LIT);
});

test('the pixel ratio is followed, up to its cap', async () => {
  const page = await openWarm(element(), { deviceScaleFactor: 3 });
  assert.deepEqual(await canvasSize(page), [192, 128]);
  await page.evaluate(() => probe.scene.setAttribute('max-pixel-ratio', '1'));
  await play(page, 0.1);
  assert.deepEqual(await canvasSize(page), [96, 64]);
});

test('at pixel ratio 1.25 nothing is reallocated', async () => {
  const page = await openWarm(element(), { deviceScaleFactor: 1.25, style: 'molten-scene { width: 97.3px }' });
  const changes = await page.evaluate(async () => {
    const watch = new MutationObserver(() => probe.calls.texImage2D++);
    watch.observe(/** @type {Node} */ (probe.gl.canvas), { attributeFilter: ['width', 'height'] });
    probe.count('texImage2D', 'bufferData');
    await probe.play(0.5);
    return probe.calls.texImage2D + probe.calls.bufferData;
  });
  assert.equal(changes, 0);
});

test('heat survives resizing, through 0x0 and 1x1', async () => {
  const page = await openWarm(element(`${QUIET} thrust="0" cooling="0" dye-dissipation="0"`));
  await erupt(page);
  await play(page, 0.3);
  for (const [width, height] of [
    [0, 0],
    [1, 1],
    [70, 140],
  ]) {
    await page.evaluate(
      async ([w, h]) => {
        Object.assign(probe.scene.style, { width: `${w}px`, height: `${h}px` });
        await probe.until(() =>
          w ? (probe.refresh(1 / 60), probe.gl.drawingBufferWidth === w) : !probe.waitingRequests,
        );
      },
      [width, height],
    );
  }
  assert.deepEqual(await canvasSize(page), [70, 140]);
  assert.ok(rednessAt(await look(page), 0.5, 0.5) > LIT);
});

test('a thin banner gets no more cells than it has pixels for', async () => {
  const page = await openHeld(element(), { style: 'molten-scene { width: 320px; height: 100px }' });
  const grids = await page.evaluate(() => probe.scene.settings().filter(({ name }) => name.endsWith('grid')));
  assert.deepEqual(
    grids.map(({ value }) => value),
    ['128', '128'],
  );
});

test('a slow device gets a lower resolution, and a recovered one gets it back', async () => {
  const page = await openWarm(element(), { before: () => probe.count('drawArrays') });
  await play(page, 2, 10);
  assert.ok((await page.evaluate(() => probe.scene.resolutionScale)) < 0.8);
  const [usual, late] = await launchesInFrames(page, [1 / 60, 0.1]);
  assert.ok(late <= 3 * usual, 'it tries to catch up');
  await page.evaluate(() => probe.scene.setAttribute('fps', '10'));
  await play(page, 15);
  assert.equal(await page.evaluate(() => probe.scene.resolutionScale), 1);
});

test('pausing a slow device brings every pixel back', async () => {
  const page = await openWarm(element());
  await play(page, 2, 10);
  assert.ok((await page.evaluate(() => probe.scene.resolutionScale)) < 0.8);
  await page.evaluate(() => probe.scene.pause());
  assert.equal(await picturesIn(page, 0.5), 1);
  assert.equal(await page.evaluate(() => probe.scene.resolutionScale), 1);
});

test('work that waited for its shaders draws what it would have drawn at once', async () => {
  const page = await openHeld(element('scene="volcano:original" seed="1" warm-up="2" ambient-eruptions="300"'));
  const waited = await look(page);
  assert.ok(redness(waited) > DARK);
  await page.evaluate(() => {
    probe.scene.pause();
    probe.scene.reset();
  });
  assert.equal(await picturesIn(page, 0.1), 1);
  assert.ok((await look(page)).data.equals(waited.data));
});

test('a warm-up too long to hold back still comes to a picture', async () => {
  const attributes = 'scene="volcano:original" seed="1" warm-up="75" ambient-eruptions="300" grid="8" dye-grid="8"';
  const page = await openHeld(element(attributes));
  assert.ok(redness(await look(page)) > DARK);
});

test('starting asks the driver nothing that it would have to wait for', async () => {
  const page = await open(element('scene="volcano"'), {
    before: () => {
      probe.count('checkFramebufferStatus', 'getShaderParameter', 'getError', 'readPixels', 'finish');
      const compiled = new Set();
      probe.intercept('getProgramParameter', (call, [program, name]) => {
        const COMPLETION_STATUS = 0x91b1;
        if (name !== COMPLETION_STATUS && !compiled.has(program)) probe.errors.push('asked too soon');
        const answer = call();
        if (name === COMPLETION_STATUS && answer) compiled.add(program);
        return answer;
      });
    },
  });
  await reach(page, 'playing');
  const { errors, calls } = await page.evaluate(() => ({ errors: probe.errors, calls: probe.calls }));
  assert.deepEqual(errors, []);
  assert.deepEqual(
    Object.keys(calls).filter((name) => calls[name] > 0),
    ['linkProgram'],
  );
});
