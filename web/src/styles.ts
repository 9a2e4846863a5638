// Style sheets are constructed, since a page's content security policy may forbid <style>.

const ELEMENT_STYLE = `
  :host { display: block; position: relative; aspect-ratio: 16 / 9; overflow: hidden; }
  :host([hidden]) { display: none; }
  :host([background]) {
    position: absolute; inset: 0; width: 100%; height: 100%; aspect-ratio: auto;
    z-index: -1; border-radius: inherit; pointer-events: none;
  }
  canvas { position: absolute; inset: 0; width: 100%; height: 100%; }
  canvas.moving { touch-action: none; -webkit-user-select: none; user-select: none; }
  slot:has(+ canvas) { visibility: hidden; }`;

/** Holds a background inside its parent, above that parent's own backdrop. Any rule of the page's overrides these. */
const PAGE_STYLE = `
  :where(:has(> molten-scene[background])) { isolation: isolate; }
  :where(:not(body):has(> molten-scene[background])) { position: relative; }
  :where(body > molten-scene[background]) { position: fixed; }`;

const sheets = new Map<string, CSSStyleSheet>();

function adopt(root: DocumentOrShadowRoot, text: string): void {
  let sheet = sheets.get(text);
  if (!sheet) {
    sheets.set(text, (sheet = new CSSStyleSheet()));
    sheet.replaceSync(text);
  }
  if (!root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets = [sheet, ...root.adoptedStyleSheets];
}

export const styleElement = (shadow: ShadowRoot) => adopt(shadow, ELEMENT_STYLE);
export const stylePage = (root: Document | ShadowRoot) => adopt(root, PAGE_STYLE);
