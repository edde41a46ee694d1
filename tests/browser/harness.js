// A server on loopback, and a Chromium for its visitors.

/** @import { Browser, BrowserContextOptions } from "playwright-core" */

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, afterEach, before, test } from "node:test";

import { chromium } from "playwright-core";

import { Visitor } from "./visitor.js";

/** @type {Record<"desktop" | "phone", BrowserContextOptions>} */
export const DEVICES = {
  desktop: { viewport: { width: 1366, height: 768 } },
  phone: { viewport: { width: 390, height: 720 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true },
};

/** The first player's fourth dot captures 5-5. */
export const CAPTURE = ["4-5", "5-5", "5-6", "9-9", "6-5", "9-8", "5-4"];
export const ONE_SCREEN = [{ name: "Ann", host: true }, { name: "Bob", host: true }];

/** How long to wait for the page, in milliseconds. */
const PATIENCE = Number(process.env.PATIENCE ?? 120) * 1000;
/** For every test and hook, since many of Playwright's calls have no limit of their own. */
export const TIME_LIMIT = { timeout: 3 * PATIENCE };

/** @typedef {{ watch: string, host: string, seats: string[] }} Links */

class Site {
  origin = "";
  /** @type {string[]} */
  #faults = [];
  #folder = "";
  /** @type {import("node:child_process").ChildProcess | undefined} */
  #server;
  /** @type {Browser | undefined} */
  #browser;

  async start() {
    this.#folder = await mkdtemp(join(tmpdir(), "tochki-"));
    await this.startServer("127.0.0.1:0");
    const args = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];
    this.#browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args });
  }

  async startServer(address = new URL(this.origin).host) {
    const command = ["serve", "--listen", address, "--data", this.#folder];
    const server = (this.#server = spawn(process.env.TOCHKI ?? "tochki", command, { stdio: ["ignore", "pipe", "ignore"] }));
    for await (const line of createInterface(server.stdout)) {
      this.origin = line.slice(line.indexOf("http:"));
      return;
    }
    assert.fail("the server did not start");
  }

  async killServer() {
    if (this.#server?.kill("SIGKILL")) await once(this.#server, "exit");
  }

  async stop() {
    await this.#browser?.close();
    await this.killServer();
    await rm(this.#folder, { recursive: true });
  }

  /**
   * @param {string} route
   * @param {string} body
   * @returns {Promise<Links>}
   */
  async post(route, body) {
    const response = await fetch(this.origin + route, { method: "POST", body });
    assert.equal(response.status, 201, await response.clone().text());
    return response.json();
  }

  /**
   * A game on 10x10, unless `setup` says otherwise.
   * @param {object} setup
   */
  newGame(setup = {}) {
    return this.post("/games", JSON.stringify({ size: "10x10", ...setup }));
  }

  /**
   * The host's link to a study of `file`.
   * @param {string} file
   */
  async newStudy(file) {
    return (await this.post("/studies", file)).host;
  }

  /**
   * Each visitor has a browser profile of their own, as on another computer.
   * @param {BrowserContextOptions} device
   */
  async newVisitor(device) {
    assert.ok(this.#browser);
    const page = await this.#browser.newPage({ locale: "en-GB", baseURL: this.origin, ...device });
    page.setDefaultTimeout(PATIENCE);
    page.on("pageerror", (error) => this.#faults.push(`${error.stack}`));
    page.on("console", (entry) => entry.text().includes("Content Security Policy") && this.#faults.push(entry.text()));
    page.on("request", (request) => request.url().startsWith(this.origin) || this.#faults.push(request.url()));
    return new Visitor(page, Boolean(device.hasTouch));
  }

  async endVisits() {
    await Promise.all(this.#browser?.contexts().map((context) => context.close()) ?? []);
    assert.deepEqual(this.#faults.splice(0), []);
  }
}

export const site = new Site();
before(() => site.start(), TIME_LIMIT);
afterEach(() => site.endVisits(), TIME_LIMIT);
after(() => site.stop(), TIME_LIMIT);

/**
 * A test that runs on a desktop and on a phone. With no link, `visit` opens nothing yet.
 * @param {string} name
 * @param {(visit: (link?: string, options?: BrowserContextOptions) => Promise<Visitor>) => Promise<void>} body
 */
export function onEachDevice(name, body) {
  for (const [kind, device] of Object.entries(DEVICES)) {
    test(`${kind}: ${name}`, TIME_LIMIT, () =>
      body(async (link, options) => {
        const visitor = await site.newVisitor({ ...device, ...options });
        if (link) await visitor.page.goto(link);
        return visitor;
      }));
  }
}

/**
 * A text history on 10x10, in which the players take turns.
 * @param {string[]} moves
 */
export function history(moves) {
  return `tochki history 1\nsize 10x10\n${moves.map((move, index) => `${index + 1}. P${(index % 2) + 1} ${move}\n`).join("")}`;
}

/**
 * Makes moves in turn from the seats' own pages.
 * @param {Visitor[]} seats
 * @param {string[]} moves
 */
export async function takeTurns(seats, moves) {
  for (const [index, move] of moves.entries()) await seats[index % seats.length].play(move);
}
