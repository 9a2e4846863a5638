import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';
import { POLICY, serve } from './browser.js';
import { PROJECT, reach, visit } from './pages.js';

const MAX_GZIPPED_BYTES = 100_000;

/** @param {string} name */
const installed = (name) => readFileSync(`${PROJECT}/node_modules/molten-lava/${name}`);

/** @param {string[]} args */
const node = (...args) =>
  promisify(execFile)(process.execPath, args, { cwd: PROJECT, env: { ...process.env, NEXT_TELEMETRY_DISABLED: '1' } });

/** @param {string} url */
async function assertPlays(url) {
  const page = await visit(url);
  await page.waitForFunction(() => probe.pictures > 2 || probe.errors.length > 0);
  assert.deepEqual(await page.evaluate(() => probe.errors), []);
  await reach(page, 'playing');
  await page.close();
}

test('both scenes come to under 100 KB gzipped, with no dependencies', () => {
  const bytes = gzipSync(installed('molten.js')).length + gzipSync(installed('molten.wasm')).length;
  assert.ok(bytes < MAX_GZIPPED_BYTES, `${bytes} bytes`);
  const manifest = JSON.parse(String(installed('package.json')));
  assert.deepEqual(
    Object.keys(manifest).filter((key) => /dependencies|scripts/i.test(key)),
    [],
  );
  const meson = readFileSync(new URL('../../meson.build', import.meta.url), 'utf8');
  assert.ok(meson.includes(` version: '${manifest.version}'`));
});

test('a server with no DOM can import it', async () => {
  const { stdout } = await node(
    '--input-type=module',
    '-e',
    "console.log(...Object.keys(await import('molten-lava')))",
  );
  assert.equal(stdout, 'MoltenScene presets\n');
});

test('its type declarations take good calls and refuse bad ones', async () => {
  await node(
    'node_modules/typescript/bin/tsc',
    '--noEmit',
    '--strict',
    '--module',
    'nodenext',
    '--types',
    'node',
    'vite/main.ts',
  );
});

test('it works through vite build', async (t) => {
  await node('node_modules/vite/bin/vite.js', 'build', 'vite');
  const site = await serve(`${PROJECT}/vite/dist`, { 'content-security-policy': POLICY });
  t.after(site.close);
  await assertPlays(site.url);
});

test('it works through next build', async (t) => {
  await node('node_modules/next/dist/bin/next', 'build', 'next');
  const site = await serve(`${PROJECT}/next/out`);
  t.after(site.close);
  await assertPlays(site.url);
});

// Last, since it sets NODE_ENV in this process.
test("it works through Vite's development server", async (t) => {
  const { createServer } = await import(`${PROJECT}/node_modules/vite/dist/node/index.js`);
  const server = await createServer({ root: `${PROJECT}/vite`, server: { host: '127.0.0.1', port: 0 } });
  t.after(() => server.close());
  await server.listen();
  await assertPlays(server.resolvedUrls.local[0]);
});
