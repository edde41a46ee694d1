// Small helpers for the document. Text only ever enters it as text nodes, so no name can become markup.

/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [kind]
 * @returns {T}
 */
export function byId(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof (kind ?? HTMLElement))) throw new Error(`the page has no #${id}`);
  return /** @type {T} */ (/** @type {Element} */ (found));
}

/** @param {string} id */
export const input = (id) => byId(id, HTMLInputElement);
/** @param {string} id */
export const select = (id) => byId(id, HTMLSelectElement);
/** @param {string} id */
export const button = (id) => byId(id, HTMLButtonElement);

/**
 * @template {Element} T
 * @param {T} node
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...(Node | string)} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} [attributes]
 * @param {...(Node | string)} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Leaves an unchanged text alone, so that screen readers do not repeat it.
 * @param {Element} node
 * @param {string} text
 */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/**
 * Keeps the old content while it looks the same, so that an update takes away neither the focus nor a selection.
 * @param {Element} box
 * @param {Element[]} children
 */
export function replaceIfChanged(box, children) {
  const same = children.length === box.children.length && children.every((child, index) => child.isEqualNode(box.children[index]));
  if (!same) box.replaceChildren(...children);
}

/**
 * Shows or hides elements by their ids.
 * @param {Record<string, unknown>} shown
 */
export function showOnly(shown) {
  for (const [id, isShown] of Object.entries(shown)) byId(id).hidden = !isShown;
}

/**
 * Gives buttons their actions by their ids.
 * @param {Record<string, () => unknown>} actions
 */
export function onClicks(actions) {
  for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
}

/**
 * Listens once for all children of `box` that have a `data-value`, so that they can be replaced freely.
 * @param {string} box
 * @param {string} type
 * @param {(value: string) => unknown} action
 */
export function onValue(box, type, action) {
  byId(box, Element).addEventListener(type, ({ target }) => {
    const value = target instanceof Element ? target.closest("[data-value]")?.getAttribute("data-value") : null;
    if (typeof value === "string") action(value);
  });
}

let toastTimer = 0;

/** @param {string} text */
export function toast(text) {
  byId("toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => byId("toast").replaceChildren(), 5000);
}
