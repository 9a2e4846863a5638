// What a frame costs beside webgl-fluid's, in one Chromium, and how long starting holds up the page.
// usage: bench.js [WORD]   measures the yardstick, and the scenes whose label holds WORD
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { BUILT, launch, serve } from '../tests/browser.js';

const SIZE = { width: 1280, height: 720 };
const WARM_FRAMES = 30;
const FRAMES_PER_ROUND = 20;
const ROUNDS = 3;

const YARDSTICK = `<canvas></canvas><script type="module">
  import fluid from '/webgl-fluid.mjs';
  fluid(document.querySelector('canvas'), { SIM_RESOLUTION: 256, DYE_RESOLUTION: 1024, PRESSURE_ITERATIONS: 25,
    BLOOM: true, SUNRAYS: false, IMMEDIATE: true, SPLAT_COUNT: 5 });
</script>`;

const molten = (/** @type {string} */ attributes) =>
  `<script type="module" src="/package/molten.js"></script><molten-scene seed="1" ${attributes}></molten-scene>`;

const SCENES = {
  'webgl-fluid': YARDSTICK,
  'like-for-like': molten('scene="volcano:original" solver="multigrid" bloom="1" grid="256" dye-grid="1024"'),
  volcano: molten('scene="volcano" grid="256" dye-grid="1024"'),
  'volcano, own grids': molten('scene="volcano"'),
  lamp: molten('scene="lamp"'),
};

const browser = await launch();
const session = await browser.newBrowserCDPSession();
const server = await serve(BUILT);
server.pages.set('/webgl-fluid.mjs', readFileSync(fileURLToPath(import.meta.resolve('webgl-fluid')), 'utf8'));

/** Of all the browser's processes. */
async function cpuSeconds() {
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  return processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
}

/** @param {string} body @param {() => void} prepare */
async function open(body, prepare) {
  const style = 'body { margin: 0 } canvas, molten-scene { display: block; width: 100vw; height: 100vh }';
  server.pages.set('/index.html', `<!doctype html><style>${style}</style>${body}`);
  const page = await browser.newPage({ viewport: SIZE });
  page.setDefaultTimeout(0);
  await page.addInitScript(`${readFileSync(new URL('../tests/probe.js', import.meta.url))}; (${prepare})()`);
  await page.goto(server.url);
  return page;
}

/** Each frame is driven by hand, and ended by reading a pixel back. @param {number} frames */
async function drawFrames(frames) {
  for (let frame = 0; frame < frames; frame++) {
    await probe.play(1 / 60);
    probe.pixels(1, 1);
  }
}

/** With the real clock. The browser reports only tasks of over 50 ms. @param {string} body */
async function measureStart(body) {
  const page = await open(body, () => {
    new PerformanceObserver((list) => {
      for (const { duration } of list.getEntries()) performance.mark('blocked', { detail: duration });
    }).observe({ type: 'longtask' });
  });
  const result = await page.evaluate(async () => {
    const sleep = (/** @type {number} */ milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));
    while (probe.scene ? probe.scene.state === 'loading' : !probe.gl) await sleep(10);
    const started = performance.now();
    await sleep(100);
    const tasks = performance.getEntriesByName('blocked').map((mark) => /** @type {PerformanceMark} */ (mark).detail);
    return { started, longest: Math.max(0, ...tasks), errors: probe.errors };
  });
  await page.close();
  if (result.errors.length > 0) throw new Error(result.errors[0]);
  return result;
}

// A browser's first WebGL context waits for its GPU process to start, whoever asks for it.
await measureStart("<script>document.createElement('canvas').getContext('webgl2')</script>");

const median = (/** @type {number[]} */ values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** @typedef {Awaited<ReturnType<typeof measureStart>>} Start */
/** @type {{ label: string, page: import('playwright-core').Page, start: Start, cpu: number[], wall: number[] }[]} */
const runs = [];
for (const [label, body] of Object.entries(SCENES)) {
  if (body !== YARDSTICK && !label.includes(process.argv[2] ?? '')) continue;
  const start = await measureStart(body);
  const page = await open(body, () => probe.holdClock());
  await page.evaluate(() => probe.until(() => probe.scene?.state !== 'loading'));
  await page.evaluate(() => probe.scene?.scene.startsWith('volcano') && probe.scene.erupt(0.5, 0.6));
  await page.evaluate(drawFrames, WARM_FRAMES);
  runs.push({ label, page, start, cpu: [], wall: [] });
}

// They take turns, so that a change in the machine's load falls on all alike.
for (let round = 0; round < ROUNDS; round++) {
  for (const { page, cpu, wall } of runs) {
    const before = { cpu: await cpuSeconds(), wall: performance.now() };
    await page.evaluate(drawFrames, FRAMES_PER_ROUND);
    wall.push((performance.now() - before.wall) / FRAMES_PER_ROUND);
    cpu.push((1000 * ((await cpuSeconds()) - before.cpu)) / FRAMES_PER_ROUND);
  }
}

const renderer = await runs[0].page.evaluate(() =>
  probe.gl.getParameter(probe.gl.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? 0),
);
console.log(`Chromium ${browser.version()}, ${renderer}, ${SIZE.width}x${SIZE.height}`);
const rows = runs.map(({ label, start, cpu, wall }) => [
  label,
  {
    'frame ms': Math.round(median(wall)),
    'CPU ms': Math.round(median(cpu)),
    'CPU ratio': Number((median(cpu) / median(runs[0].cpu)).toFixed(2)),
    'start ms': Math.round(start.started),
    'longest task over 50 ms': Math.round(start.longest),
  },
]);
console.table(Object.fromEntries(rows));
for (const file of ['molten.js', 'molten.wasm']) {
  console.log(`${file}: ${gzipSync(readFileSync(`${BUILT}/package/${file}`)).length} bytes gzipped`);
}
await browser.close();
server.close();
