// Someone at the page, with a mouse or with a finger.

/** @import { Page } from "playwright-core" */

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import axe from "axe-core";

/** Two taps on one place with a shorter pause would be a double tap. */
const SEPARATE_TAPS = 450;

export class Visitor {
  #lastTap = { x: -99, y: -99, time: 0 };

  /**
   * @param {Page} page
   * @param {boolean} hasTouch
   */
  constructor(page, hasTouch) {
    this.page = page;
    this.hasTouch = hasTouch;
  }

  /**
   * @param {string} selector
   * @param {string | RegExp} [text]
   */
  sees(selector, text) {
    return this.page.locator(`${selector}:visible`, { hasText: text }).first().waitFor();
  }

  /** @param {string} selector */
  losesSightOf(selector) {
    return this.page.locator(`${selector}:visible`).first().waitFor({ state: "detached" });
  }

  /** @param {string} vertex */
  seesDot(vertex) {
    return this.sees(`#field .dot[data-point="${vertex}"]`);
  }

  /** @param {string} selector */
  count(selector) {
    return this.page.locator(`${selector}:visible`).count();
  }

  /** @param {string} selector */
  texts(selector) {
    return this.page.locator(`${selector}:visible`).allTextContents();
  }

  /** The dots, bases and marks of the last moves. */
  async drawing() {
    const marks = this.page.locator("#field :is(.dot, .base, .ring)");
    return (await marks.evaluateAll((all) => all.map((mark) => [...mark.classList, mark.dataset.point ?? mark.getAttribute("points")].join(" ")))).sort();
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  async #pauseAt(x, y) {
    const last = this.#lastTap;
    if (Math.hypot(x - last.x, y - last.y) < 40) await sleep(Math.max(last.time + SEPARATE_TAPS - Date.now(), 0));
  }

  /**
   * @param {string} selector
   * @param {string} [text]
   */
  async #find(selector, text) {
    const control = this.page.locator(`${selector}:visible`, { hasText: text }).first();
    await control.scrollIntoViewIfNeeded();
    const box = await control.boundingBox();
    assert.ok(box);
    return { control, x: box.x + box.width / 2, y: box.y + box.height / 2 };
  }

  /**
   * @param {string} selector
   * @param {string} [text]
   */
  async press(selector, text) {
    const { control, x, y } = await this.#find(selector, text);
    await this.#pauseAt(x, y);
    await (this.hasTouch ? control.tap() : control.click());
    this.#lastTap = { x, y, time: Date.now() };
  }

  /** @param {string} text */
  answer(text) {
    return this.press("#answers button", text);
  }

  /**
   * Where a vertex is on the screen, measured from the field's drawn edge.
   * @param {string} vertex
   * @returns {Promise<[number, number]>}
   */
  pixelOf(vertex) {
    return this.page.locator("#field .edge").evaluate((element, [x, y]) => {
      const edge = /** @type {SVGRectElement} */ (element);
      const pixel = new DOMPoint(x, edge.height.baseVal.value + 2 - y).matrixTransform(edge.getScreenCTM() ?? undefined);
      return /** @type {[number, number]} */ ([pixel.x, pixel.y]);
    }, vertex.split("-").map(Number));
  }

  /** @param {string} vertex */
  async tap(vertex) {
    await this.#pauseAt(...(await this.pixelOf(vertex)));
    const [x, y] = await this.pixelOf(vertex);
    await (this.hasTouch ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));
    this.#lastTap = { x, y, time: Date.now() };
  }

  /**
   * The events bear their own times, so that a slow machine cannot change what they mean.
   * @param {number[]} pixel
   * @param {number} time In milliseconds.
   */
  async #tapAt([x, y], time, clickCount = 1) {
    const devtools = await this.page.context().newCDPSession(this.page);
    for (const isDown of [true, false]) {
      const timestamp = (time + (isDown ? 0 : 50)) / 1000;
      await (this.hasTouch
        ? devtools.send("Input.dispatchTouchEvent", { type: isDown ? "touchStart" : "touchEnd", touchPoints: isDown ? [{ x, y }] : [], timestamp })
        : devtools.send("Input.dispatchMouseEvent", { type: isDown ? "mousePressed" : "mouseReleased", button: "left", clickCount, x, y, timestamp }));
    }
    this.#lastTap = { x, y, time: Date.now() + 200 };
  }

  /** @param {string} target A vertex or a selector. */
  #pixelOfTarget(target) {
    return /^\d/.test(target) ? this.pixelOf(target) : this.#find(target).then(({ x, y }) => [x, y]);
  }

  /** @param {string} target */
  async doubleTap(target) {
    const pixel = await this.#pixelOfTarget(target);
    await sleep(SEPARATE_TAPS);
    const began = Date.now();
    await this.#tapAt(pixel, began);
    await this.#tapAt(pixel, began + 100, 2);
  }

  /**
   * @param {string} target
   * @param {number} time When the page is told that it happened, in milliseconds.
   */
  async tapAsIfAt(target, time) {
    await this.#tapAt(await this.#pixelOfTarget(target), time);
  }

  /**
   * Chooses a point for a dot, once this page may move.
   * @param {string} vertex
   */
  async put(vertex) {
    await this.sees("#field.open");
    await this.tap(vertex);
    if (this.hasTouch) await this.press("#place", vertex);
  }

  /** @param {string} vertex */
  async play(vertex) {
    await this.put(vertex);
    await this.seesDot(vertex);
  }

  /** @param {...string} keys */
  async type(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /**
   * Presses Tab until the focus is there.
   * @param {string} selector
   */
  async tabTo(selector) {
    await this.sees(selector);
    for (let presses = 0; (await this.count(`${selector}:focus`)) === 0; presses++) {
      assert.ok(presses < 100, `Tab never reaches ${selector}`);
      await this.type("Tab");
    }
  }

  /** @param {string} selector */
  async download(selector) {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.press(selector)]);
    return { name: file.suggestedFilename(), text: await readFile(await file.path(), "utf8") };
  }

  /**
   * Has axe-core look at the screen in both themes, and checks that it is no wider than the device.
   * @param {string} name Of its pictures, if SCREENSHOTS names a folder.
   */
  async inspect(name) {
    const { page } = this;
    await page.evaluate(axe.source);
    for (const colorScheme of /** @type {const} */ (["dark", "light"])) {
      await page.emulateMedia({ colorScheme });
      const path = join(process.env.SCREENSHOTS ?? "", `${name}-${this.hasTouch ? "phone" : "desktop"}-${colorScheme}.png`);
      if (process.env.SCREENSHOTS) await page.screenshot({ path });
      /** @type {axe.AxeResults} */
      const { violations, passes } = await page.evaluate("axe.run()");
      const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
      assert.ok(passes.length > 0);
      assert.deepEqual(serious.flatMap(({ id, nodes }) => nodes.map((node) => `${name}, ${colorScheme}: ${id} at ${node.target}: ${node.failureSummary}`)), []);
    }
    assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= (page.viewportSize()?.width ?? 0), `${name} is too wide`);
  }
}
