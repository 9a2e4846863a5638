import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { BUILT, serve } from './browser.js';
import { open, reach, visit } from './pages.js';

const site = await serve(`${BUILT}/demo`);
after(site.close);

/** It holds still, which spares the machine. @param {string} query */
async function visitDemo(query) {
  const page = await visit(`${site.url}/?${query}`, { reducedMotion: 'reduce', viewport: { width: 320, height: 480 } });
  await reach(page, 'paused');
  return page;
}

test('every setting of both scenes has a named control, and nothing overflows a phone', async () => {
  const page = await visitDemo('scene=volcano:plain');
  await page.getByText('All settings').click();
  for (const scene of ['Volcano', 'Lava lamp']) {
    await page.getByText(scene, { exact: true }).click();
    await reach(page, 'paused');
    const settings = await page.evaluate(() => probe.scene.settings());
    assert.ok(settings.length > 20);
    for (const { name } of settings) {
      const label = new RegExp(`^${name.split('.')[1].replaceAll('_', ' ')}$`, 'i');
      assert.ok((await page.getByLabel(label).count()) > 0, name);
    }
    assert.ok(await page.locator('.panel').evaluate((panel) => panel.scrollWidth <= innerWidth));
  }
});

test('a control changes the scene, and the link and the snippet carry the change', async () => {
  const page = await visitDemo('scene=volcano:original');
  await page.getByRole('slider', { name: 'Pressure' }).press('End');
  await page.waitForURL(/volcano\.pressure=4/);

  const linked = await visitDemo(new URL(page.url()).search.slice(1));
  assert.equal(await linked.getByRole('slider', { name: 'Pressure' }).inputValue(), '4');
  assert.equal(await linked.getByLabel('Preset').inputValue(), 'volcano:original');

  const [script, tag] = (await page.locator('#snippet').innerText()).split('\n');
  assert.equal(script, '<script type="module" src="molten.js"></script>');
  const pasted = await open(tag, { reducedMotion: 'reduce' });
  await reach(pasted, 'paused');
  const settings = await pasted.evaluate(() => probe.scene.settings());
  assert.equal(settings.find(({ name }) => name === 'volcano.pressure')?.value, '4');
});

test('text from the address stays text', async () => {
  const markup = '"><img src=x id=planted>';
  for (const name of ['scene', 'look.palette']) {
    const page = await visitDemo(String(new URLSearchParams({ scene: 'volcano:plain', [name]: markup, onclick: 'x' })));
    assert.ok((await page.getByRole('alert').innerText()).includes(markup));
    assert.equal(await page.locator('#planted, [onclick]').count(), 0);
    assert.ok(!(await page.locator('#snippet').innerText()).includes('planted'));
  }
});

test('the play button moves a scene that reduced motion had stilled', async () => {
  const page = await visitDemo('scene=volcano:plain');
  await page.getByRole('button', { name: 'Play' }).press('Enter');
  await reach(page, 'playing');
});
