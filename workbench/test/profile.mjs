// A browser profile that tests use in turn. A new one costs a window and a process, which must compile the page's script
// and WebAssembly again, and that takes longer than most tests do.
/* global indexedDB, localStorage, WebAssembly, window */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { URL } from "node:url";

export const PAGE = new URL("../../build/workbench.html", import.meta.url).href;

const ANCHOR = new URL("anchor.html", import.meta.url).href;
const MODULE = new URL(import.meta.resolve("boresight/boresight.wasm"));

/** Without a GPU, drawing the 3D pictures takes most of a test's time. */
function skipDrawing() {
  const calls = globalThis.WebGL2RenderingContext.prototype;
  for (const name of Object.getOwnPropertyNames(calls)) {
    if (/^(draw(Arrays|Elements)|clear$|generateMipmap|texSubImage)/.test(name)) calls[name] = () => undefined;
  }
}

/** The range draws for as long as it is open, and its ticks have one length whatever a frame's is. */
function limitFrames(frameMs) {
  const requestFrame = window.requestAnimationFrame.bind(window);
  const waiting = new Map();
  let [lastId, isRequested, dueMs] = [0, false, 0];
  const run = (nowMs) => {
    [isRequested, dueMs] = [false, nowMs + frameMs];
    for (const id of [...waiting.keys()]) {
      const callback = waiting.get(id);
      waiting.delete(id);
      try {
        callback?.(nowMs);
      } catch (error) {
        window.reportError(error);
      }
    }
  };
  window.cancelAnimationFrame = (id) => void waiting.delete(id);
  window.requestAnimationFrame = (callback) => {
    if (!isRequested) window.setTimeout(() => requestFrame(run), dueMs - window.performance.now());
    isRequested = true;
    waiting.set(++lastId, callback);
    return lastId;
  };
}

/** A process keeps a module's machine code for as long as any of its pages holds the same bytes. */
async function holdModule(base64) {
  const response = await window.fetch(`data:application/wasm;base64,${base64}`);
  window.held = await WebAssembly.compile(await response.arrayBuffer());
}

/** A database goes only once the page that had it open has gone, and with that its last write to localStorage. */
async function emptyStorage() {
  for (const { name } of await indexedDB.databases()) {
    await new Promise((onsuccess, onerror) => Object.assign(indexedDB.deleteDatabase(name), { onsuccess, onerror }));
  }
  localStorage.clear();
}

export class Profile {
  /** What its pages threw, and the addresses that they asked for. */
  faults = [];
  #context;
  /** A blank page that outlasts the tests, and keeps their process alive. */
  #anchor;
  #tabCount = 0;

  /** The 3D pictures stay blank without `draws`, and `frameMs` slows the display. The rest are Playwright's options. */
  static async create(browser, { draws = false, frameMs, ...options }) {
    const profile = new Profile();
    const context = (profile.#context = await browser.newContext(options));
    context.setDefaultTimeout(90_000);
    if (!draws) await context.addInitScript(skipDrawing);
    if (frameMs) await context.addInitScript(limitFrames, frameMs);
    profile.#anchor = await context.newPage();
    await profile.#anchor.goto(ANCHOR);
    await profile.#anchor.evaluate(holdModule, readFileSync(MODULE, "base64"));
    context.on("page", () => profile.#tabCount++);
    context.on("weberror", (fault) => profile.faults.push(fault.error().stack));
    context.on("request", (request) => {
      if (!request.url().startsWith(PAGE) && !/^(data|blob):/.test(request.url())) profile.faults.push(request.url());
    });
    return profile;
  }

  /** A further tab has a process of its own, as a user's has, and its last writes could come at any time. */
  get canBeEmptied() {
    return this.#tabCount === 1;
  }

  /** A new tab in the anchor's process, with nothing stored. */
  async open(view) {
    const stored = await this.#anchor.evaluate(async () => [Object.keys(localStorage), await indexedDB.databases()]);
    assert.deepEqual(stored, [[], []], "An earlier test left something behind.");
    [this.faults, this.#tabCount] = [[], 0];
    const opening = this.#anchor.evaluate((address) => void window.open(address), `${PAGE}#${view}`);
    const [page] = await Promise.all([this.#anchor.waitForEvent("popup"), opening]);
    return page;
  }

  async empty(page) {
    await page.close();
    await this.#anchor.evaluate(emptyStorage);
  }

  close() {
    return this.#context.close();
  }
}
