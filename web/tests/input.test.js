import assert from 'node:assert/strict';
import { test } from 'node:test';
import { DARK, element, LIT, look, openHeld, play, QUIET, redness, rednessAt } from './pages.js';

/** @typedef {import('./pages.js').Page} Page */

/** Its lava stays where it is put. */
const STILL = `${QUIET} thrust="0" vorticity="0"`;
const HERO = {
  body: `<section><molten-scene ${STILL} background></molten-scene><button>Go</button><p>Selectable</p></section>`,
  style: `body { height: 1000px } section { height: 160px; margin-right: 80px; background: blue }
          p { position: absolute; top: 20px; margin: 0 }`,
};

/** A point in each stroke is a place in CSS pixels; all fingers move together. */
async function touch(/** @type {Page} */ page, /** @type {[number, number][][]} */ steps) {
  const session = await page.context().newCDPSession(page);
  for (const [step, fingers] of steps.entries()) {
    const touchPoints = fingers.map(([x, y], id) => ({ x, y, id }));
    await session.send('Input.dispatchTouchEvent', { type: step ? 'touchMove' : 'touchStart', touchPoints });
    await play(page, 1 / 60);
  }
  await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
}

test('a click erupts', async () => {
  const page = await openHeld(element(STILL));
  await page.mouse.click(24, 16);
  await play(page, 0.3);
  const picture = await look(page);
  assert.ok(rednessAt(picture, 0.25, 0.25) > LIT && rednessAt(picture, 0.85, 0.85) < DARK);
});

test('a drag leaves the same unbroken stroke, whether it came as 2 events or 200', async () => {
  const totals = [];
  for (const steps of [1, 199]) {
    const page = await openHeld(element(STILL));
    await page.mouse.move(8, 32);
    await page.mouse.down();
    const frames = Math.min(steps, 5);
    for (let frame = 1; frame <= frames; frame++) {
      await page.mouse.move(8 + (80 * frame) / frames, 32, { steps: Math.ceil(steps / frames) });
      await play(page, 5 / 60 / frames);
    }
    await page.mouse.up();
    await play(page, 0.1);
    const picture = await look(page);
    for (let x = 0.15; x < 0.86; x += 0.05) assert.ok(rednessAt(picture, x, 0.5) > LIT, `a gap at ${x}`);
    totals.push(redness(picture));
  }
  assert.ok(Math.abs(totals[0] / totals[1] - 1) < 0.1, String(totals));
});

test('two fingers draw two strokes, and do not scroll the page', async () => {
  const style = 'body { height: 1000px } molten-scene { width: 192px; height: 128px }';
  const page = await openHeld(element(STILL), { style, hasTouch: true });
  await touch(
    page,
    [110, 80, 50, 20].map((y) => [
      [48, y],
      [144, y],
    ]),
  );
  await play(page, 0.1);
  const picture = await look(page);
  assert.ok(rednessAt(picture, 0.25, 0.5) > LIT && rednessAt(picture, 0.75, 0.5) > LIT);
  assert.ok(rednessAt(picture, 0.5, 0.5) < DARK);
  assert.equal(await page.evaluate(() => scrollY), 0);
});

test('the wheel turns the pressure, and its attribute', async () => {
  const page = await openHeld(element(`${QUIET} pressure="1"`));
  await page.mouse.move(40, 30);
  await page.mouse.wheel(0, -200);
  await page.waitForSelector('molten-scene[pressure="1.4"]', { state: 'attached' });
});

test('a background fills its parent and follows the mouse, while buttons click and text selects', async () => {
  const page = await openHeld(HERO.body, HERO);
  assert.deepEqual(await page.locator('molten-scene').boundingBox(), await page.locator('section').boundingBox());
  await page.evaluate(() =>
    document.querySelector('button')?.addEventListener('click', () => (document.title = 'Gone')),
  );
  await page.mouse.click(12, 10);
  assert.equal(await page.title(), 'Gone');
  await page.mouse.dblclick(20, 28);
  assert.equal(await page.evaluate(() => String(getSelection())), 'Selectable');
  for (const x of [20, 120, 220]) {
    await page.mouse.move(x, 120);
    await play(page, 0.05);
  }
  await play(page, 0.1);
  const picture = await look(page);
  assert.ok(rednessAt(picture, 0.5, 0.75) > LIT && rednessAt(picture, 0.8, 0.2) < DARK);
});

test('a swipe over a background scrolls the page, and stirs the lava too', async () => {
  const page = await openHeld(HERO.body, { ...HERO, hasTouch: true });
  await touch(
    page,
    [0, 1, 2, 3, 4, 5].map((step) => [[110 + 12 * step, 150 - 20 * step]]),
  );
  await page.evaluate(() => probe.until(() => scrollY > 0));
  await page.evaluate(() => {
    document.body.style.height = '0';
    return probe.play(0.1);
  });
  assert.ok(redness(await look(page), [0.45, 0.6, 0.7, 1]) > DARK);
});

test('the first move, and coming back in elsewhere, draw no stroke', async () => {
  const page = await openHeld(HERO.body, HERO);
  const untouched = redness(await look(page));
  for (const [x, y] of [
    [235, 155],
    [300, 220],
    [120, 60],
  ]) {
    await page.mouse.move(x, y);
    await play(page, 0.1);
  }
  assert.ok(Math.abs(redness(await look(page)) - untouched) < 0.1);
});

test('a background in the body covers the window, wherever the page has scrolled', async () => {
  const page = await openHeld(element(`${QUIET} background`), { style: 'body { height: 1000px }' });
  await page.evaluate(() => scrollTo(0, 300));
  assert.deepEqual(await page.locator('molten-scene').boundingBox(), { x: 0, y: 0, width: 320, height: 240 });
});
