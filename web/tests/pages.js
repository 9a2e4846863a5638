// What the test files share: one browser, and pages that load the installed package under a strict policy.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, afterEach } from 'node:test';
import { PNG } from 'pngjs';
import { BUILT, launch, POLICY, serve } from './browser.js';

/** @typedef {import('playwright-core').Page} Page */

export const PROJECT = `${BUILT}/project`;
/** A volcano that stays dark until it is touched, and whose look does not depend on the artwork. */
export const QUIET = 'scene="volcano:original" solver="multigrid" seed="1" ambient-eruptions="0" ejecta="0"';
export const SMALL = 'molten-scene { width: 96px; height: 64px }';

const PATIENCE_MS = 300_000;
const PROBE = readFileSync(new URL('probe.js', import.meta.url), 'utf8');

const browser = await launch();
const server = await serve(PROJECT, { 'content-security-policy': POLICY });
/** @type {string[]} */
let trouble = [];

afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  const found = trouble;
  trouble = [];
  assert.deepEqual(found, []);
});

after(async () => {
  await browser.close();
  server.close();
});

/** @typedef {import('playwright-core').BrowserContextOptions & { before?: () => void, noisy?: boolean }} Options */

/**
 * Unless it is `noisy`, the test fails if the page throws, or if the console hears of an error or from WebGL.
 * @param {string} url
 * @param {Options} options `before` runs in the page, ahead of its scripts
 */
export async function visit(url, { before = () => {}, noisy = false, ...options } = {}) {
  const context = await browser.newContext({ viewport: { width: 320, height: 240 }, ...options });
  const page = await context.newPage();
  page.setDefaultTimeout(PATIENCE_MS);
  page.on('pageerror', (error) => trouble.push(error.message));
  page.on('console', (message) => {
    const bad = message.type() === 'error' || /GL_INVALID|INVALID_|Too many active/.test(message.text());
    if (bad && !noisy) trouble.push(message.text());
  });
  await page.addInitScript(`${PROBE}; (${before})()`);
  await page.goto(url);
  return page;
}

/** @param {string} body @param {Options & { style?: string }} options */
export function open(body, { style = SMALL, ...options } = {}) {
  server.pages.set('/page.css', `body { margin: 0 } ${style}`);
  server.pages.set(
    '/index.html',
    `<!doctype html><meta name="viewport" content="width=device-width"><link rel="stylesheet" href="page.css">
     <script type="module" src="node_modules/molten-lava/molten.js"></script>${body}`,
  );
  return visit(server.url, options);
}

/** A page whose clock is turned by hand, at its first picture. @type {typeof open} */
export async function openHeld(body, { before = () => {}, ...options } = {}) {
  const page = await open(body, { ...options, before: () => probe.holdClock() });
  await page.evaluate(before);
  await page.evaluate(async () => {
    await probe.until(() => probe.scene.state !== 'loading');
    if (probe.scene.state === 'failed') throw new Error(probe.errors.join('; '));
    probe.refresh(0);
  });
  return page;
}

/** @param {string} attributes */
export const element = (attributes = QUIET) => `<molten-scene ${attributes}></molten-scene>`;

/** A scene that fails instead says why at once. @param {Page} page @param {import('molten-lava').SceneState} state */
export async function reach(page, state) {
  await page.waitForFunction((wanted) => [wanted, 'failed'].includes(probe.scene?.state), state);
  const [reached, errors] = await page.evaluate(() => [probe.scene.state, probe.errors.join('; ')]);
  if (state !== 'failed') assert.notEqual(reached, 'failed', errors);
}

/** @param {Page} page @param {number} seconds */
export const play = (page, seconds, hertz = 60) => page.evaluate(([s, hz]) => probe.play(s, hz), [seconds, hertz]);

/** The first scene's box, as the visitor sees it. @param {Page} page */
export async function look(page) {
  const clip = await page.evaluate(() => probe.scene.getBoundingClientRect().toJSON());
  return PNG.sync.read(await page.screenshot({ clip }));
}

/** The mean of red, from 0 to 255, in a part of a picture whose sides run from 0 to 1. @param {PNG} picture */
export function redness({ width, height, data }, [left, top, right, bottom] = [0, 0, 1, 1]) {
  let sum = 0;
  let count = 0;
  for (let y = Math.floor(top * height); y < bottom * height; y++) {
    for (let x = Math.floor(left * width); x < right * width; x++, count++) sum += data[4 * (y * width + x)];
  }
  return sum / count;
}

/** @param {PNG} picture @param {number} x @param {number} y */
export const rednessAt = (picture, x, y) => redness(picture, [x - 0.02, y - 0.02, x + 0.02, y + 0.02]);

/** Redness that is surely lava, and that surely is not. */
export const LIT = 80;
export const DARK = 30;
