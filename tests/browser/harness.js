// A server on loopback, and visitors in Chromium.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

import { chromium } from "playwright-core";

const DESKTOP = { viewport: { width: 1366, height: 768 } };
export const PHONE = { viewport: { width: 390, height: 720 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

export class Site {
  faults = [];

  async start() {
    this.folder = await mkdtemp(join(tmpdir(), "tochki-"));
    await this.startServer("127.0.0.1:0");
    const args = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];
    this.browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args });
  }

  async startServer(address = new URL(this.origin).host) {
    const command = ["serve", "--listen", address, "--data", this.folder];
    this.server = spawn(process.env.TOCHKI, command, { stdio: ["ignore", "pipe", "ignore"] });
    for await (const line of createInterface(this.server.stdout)) {
      this.origin = line.match(/http:\S+/)[0];
      return;
    }
    assert.fail("the server did not start");
  }

  async killServer() {
    if (this.server.kill("SIGKILL")) await once(this.server, "exit");
  }

  async stop() {
    await this.browser?.close();
    await this.killServer();
    await rm(this.folder, { recursive: true });
  }

  async newGame(setup) {
    return (await fetch(`${this.origin}/games`, { method: "POST", body: JSON.stringify(setup) })).json();
  }

  // Each visitor has a browser profile of their own, as on another computer.
  async visit(link, device = DESKTOP) {
    const page = await this.browser.newPage({ locale: "en-GB", ...device });
    page.setDefaultTimeout(60_000);
    page.on("pageerror", (error) => this.faults.push(error.stack));
    page.on("console", (entry) => entry.text().includes("Content Security Policy") && this.faults.push(entry.text()));
    page.on("request", (request) => request.url().startsWith(this.origin) || this.faults.push(request.url()));
    await page.goto(new URL(link, this.origin).href);
    return page;
  }

  async endVisits() {
    await Promise.all(this.browser.contexts().map((context) => context.close()));
    assert.deepEqual(this.faults.splice(0), []);
  }
}

export const sees = (page, selector, text) => page.locator(selector, { hasText: text }).first().waitFor();
export const dotOn = (page, vertex) => page.locator(`#field .dot[data-point="${vertex}"]`).waitFor();

// Where a vertex is on the screen, measured from the field's drawn edge.
export function pixelOf(page, vertex) {
  return page.locator("#field .edge").evaluate((edge, [x, y]) => {
    const { x: left, y: top } = new DOMPoint(x, edge.height.baseVal.value + 2 - y).matrixTransform(edge.getScreenCTM());
    return [left, top];
  }, vertex.split("-").map(Number));
}

export async function play(page, vertex) {
  await page.locator(".player.to-move .name:enabled").waitFor();
  await sees(page, "#status", /Your move|to move/);
  await page.mouse.click(...(await pixelOf(page, vertex)));
  await dotOn(page, vertex);
}

export function drawing(page) {
  const describe = (marks) => marks.map((mark) => `${mark.classList} ${mark.dataset.point ?? mark.getAttribute("points")}`.replace("  ", " "));
  return page.locator("#field :is(.dot, .base, .ring)").evaluateAll(describe);
}

export async function screenshot(page, name) {
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
}
