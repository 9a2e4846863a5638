// Rows for bench/table.py: what a frame costs beside webgl-fluid's, in one Chromium, and how long starting takes.
// usage: bench.js [SCENE...]   measures the targets, and then these scenes more briefly
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { BUILT, launch, serve } from '../tests/browser.js';

const SIZE = { width: 1280, height: 720 };
const OTHER_SIZES = [
  { width: 160, height: 90 },
  { width: 400, height: 860 },
  { width: 2560, height: 720 },
];
const THOROUGH = { warmFrames: 30, rounds: 5, framesPerRound: 20 };
const BRIEF = { warmFrames: 5, rounds: 1, framesPerRound: 15 };
const LONG_TASK_MS = 50; // the browser reports no shorter ones

const YARDSTICK = `<canvas></canvas><script type="module">
  import fluid from '/webgl-fluid.mjs';
  fluid(document.querySelector('canvas'), { SIM_RESOLUTION: 256, DYE_RESOLUTION: 1024, PRESSURE_ITERATIONS: 25,
    BLOOM: true, SUNRAYS: false, IMMEDIATE: true, SPLAT_COUNT: 5 });
</script>`;

const molten = (/** @type {string} */ attributes) =>
  `<script type="module" src="/package/molten.js"></script><molten-scene seed="1" ${attributes}></molten-scene>`;

const GRIDS = 'grid="256" dye-grid="1024"';

/** @typedef {{ label: string, body: string, size?: typeof SIZE, target?: string }} Case */
/** @type {Case[]} */
const TARGETS = [
  {
    label: 'like-for-like',
    body: molten(`scene="volcano:original" solver="multigrid" bloom="1" ${GRIDS}`),
    target: '2x',
  },
  { label: 'volcano, the same grids', body: molten(`scene="volcano" ${GRIDS}`), target: '1x' },
];

/** @type {Case[]} */
const OTHERS = process.argv.slice(2).flatMap((scene) =>
  [SIZE, ...(scene.endsWith(':default') ? OTHER_SIZES : [])].map((size) => ({
    label: `${scene}, ${size.width}x${size.height}`,
    body: molten(`scene="${scene}"`),
    size,
  })),
);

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
async function open(body, prepare, size = SIZE) {
  const style = 'body { margin: 0 } canvas, molten-scene { display: block; width: 100vw; height: 100vh }';
  server.pages.set('/index.html', `<!doctype html><style>${style}</style>${body}`);
  const page = await browser.newPage({ viewport: size });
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

/** With the real clock. @param {string} body */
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

/** CPU milliseconds a frame, for each case. They take turns, so that a change in the machine's load falls on all alike.
 * @param {Case[]} cases @param {typeof BRIEF} effort */
async function measureFrames(cases, { warmFrames, rounds, framesPerRound }) {
  const runs = [];
  for (const { body, size } of cases) {
    const page = await open(body, () => probe.holdClock(), size);
    await page.evaluate(() => probe.until(() => probe.scene?.state !== 'loading'));
    await page.evaluate(() => probe.scene?.scene.startsWith('volcano') && probe.scene.erupt(0.5, 0.6));
    await page.evaluate(drawFrames, warmFrames);
    runs.push({ page, costs: /** @type {number[]} */ ([]) });
  }
  for (let round = 0; round < rounds; round++) {
    for (const { page, costs } of runs) {
      const before = await cpuSeconds();
      await page.evaluate(drawFrames, framesPerRound);
      costs.push((1000 * ((await cpuSeconds()) - before)) / framesPerRound);
    }
  }
  await Promise.all(runs.map(({ page }) => page.close()));
  return runs.map(({ costs }) => median(costs));
}

/** @param {string} label @param {number} ours @param {number} reference @param {string} against */
function row(label, ours, reference, against, target = '', unit = 'CPU ms') {
  const ratio = ours > 0 ? `${(reference / ours).toFixed(2)}x` : '';
  console.log(
    `| web, ${label} | ${ours.toFixed(0)} ${unit} | ${reference.toFixed(0)} ${unit}, ${against} | ${ratio} | ${target} |`,
  );
}

const peerStart = await measureStart(YARDSTICK);
for (const scene of ['volcano', 'lamp']) {
  const { started, longest } = await measureStart(molten(`scene="${scene}"`));
  row(`first picture of ${scene}`, started, peerStart.started, 'webgl-fluid', '', 'ms');
  row(`longest task over ${LONG_TASK_MS} ms, ${scene}`, longest, peerStart.longest, 'webgl-fluid', '', 'ms');
}

const [peer, ...costs] = await measureFrames([{ label: 'webgl-fluid', body: YARDSTICK }, ...TARGETS], THOROUGH);
TARGETS.forEach(({ label, target }, i) => row(label, costs[i], peer, 'webgl-fluid', target));
for (const other of OTHERS) row(other.label, (await measureFrames([other], BRIEF))[0], peer, 'webgl-fluid at 1280x720');

const gzipped = ['molten.js', 'molten.wasm'].map((file) => gzipSync(readFileSync(`${BUILT}/package/${file}`)).length);
row('size, gzipped', (gzipped[0] + gzipped[1]) / 1000, 100, 'budget', '1x', 'KB');
await browser.close();
server.close();
