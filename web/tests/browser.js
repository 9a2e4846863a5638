// Chromium, and a server for the pages that it is shown.
import { execFileSync } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';

export const BUILT = fileURLToPath(new URL('../../build/web', import.meta.url));
export const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";

/** @type {Record<string, string>} */
const TYPES = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.mjs': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

/** These flags reach the system's GL driver, which is llvmpipe where there is no GPU. */
export function launch() {
  return chromium.launch({
    executablePath: execFileSync('sh', ['-c', 'command -v "${CHROMIUM:-chromium}"'], { encoding: 'utf8' }).trim(),
    args: ['--use-angle=gl-egl', '--ignore-gpu-blocklist', '--enable-gpu', '--disable-quic'],
  });
}

/**
 * Serves a folder on a free port, and besides its files whatever is put in `pages`.
 * @param {string} folder
 * @param {Record<string, string>} headers
 */
export async function serve(folder, headers = {}) {
  /** @type {Map<string, string>} */
  const pages = new Map([['/favicon.ico', '']]);
  const server = createServer(async (request, response) => {
    const path = new URL(request.url ?? '', 'http://localhost').pathname.replace(/\/$/, '/index.html');
    const body = pages.get(path) ?? (await readFile(join(folder, path)).catch(() => undefined));
    response.writeHead(body === undefined ? 404 : 200, { 'content-type': TYPES[extname(path)] ?? '', ...headers });
    response.end(body);
  });
  await new Promise((listening) => server.listen(0, '127.0.0.1', () => listening(undefined)));
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${port}`, pages, close };
}
