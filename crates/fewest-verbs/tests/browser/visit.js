// Has the command write a page, and opens it.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @import { BrowserContextOptions, Page } from "playwright-core" */

const folder = mkdtempSync(join(tmpdir(), "fewest-"));
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu"] });
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/**
 * Lets `use` work the page, and then checks that its console is clean and that it asked for nothing else.
 * @param {string} line The arguments, with spaces between.
 * @param {string} input
 * @param {(page: Page) => Promise<void>} use
 * @param {BrowserContextOptions} [options]
 */
export async function visit(line, input, use, options) {
  const file = join(folder, "page.html");
  rmSync(file, { force: true });
  const run = spawnSync(process.env.FEWEST ?? "fewest", [...line.split(" "), "--html", file], {
    input,
    stdio: ["pipe", "ignore", "pipe"],
  });
  assert.equal(run.stderr.toString(), "");
  const page = await browser.newPage({ offline: true, reducedMotion: "reduce", ...options });
  const address = pathToFileURL(file).href;
  /** @type {string[]} */
  const noise = [];
  page.on("console", (message) => noise.push(message.text()));
  page.on("pageerror", (error) => noise.push(error.message));
  page.on("request", (request) => request.url() === address || noise.push(request.url()));
  try {
    await page.goto(address);
    await page.waitForSelector("#status:not(:empty)", { state: "attached" });
    await use(page);
  } finally {
    await page.close();
    assert.deepEqual(noise, []);
  }
}

/** The command that the help gives for each puzzle, with its input. */
export function examples() {
  const run = (/** @type {string} */ line) => spawnSync(process.env.FEWEST ?? "fewest", line.split(" ")).stdout.toString();
  const commands = run("solve --help").split("Try:\n")[1].trim().split("\n");
  return commands.map((command) => {
    const [line, example] = command.split("|").map((part) => part.trim().slice("fewest ".length)).reverse();
    return { line, input: example ? run(example) : "" };
  });
}

/** @param {Page} page */
export function status(page) {
  return page.textContent("#status");
}

/**
 * The column and row of the map where each piece that matches is drawn.
 * @param {Page} page
 * @param {string} selector
 */
export function cells(page, selector) {
  return page.$$eval(`#pieces ${selector}`, (shapes) => {
    const toStage = document.querySelector("#scene");
    const matrix = toStage instanceof SVGSVGElement ? toStage.getScreenCTM()?.inverse() : undefined;
    return shapes.map((shape) => {
      const { x, y, width, height } = shape.getBoundingClientRect();
      const point = new DOMPoint(x + width / 2, y + height / 2).matrixTransform(matrix);
      return `${Math.floor(point.x)},${Math.floor(point.y)}`;
    });
  });
}

/**
 * The colour of each pixel of the ground, in reading order.
 * @param {Page} page
 */
export function ground(page) {
  return page.$eval("canvas", (canvas) => {
    // From a copy, as reading the page's own canvas again makes the browser print advice.
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
    copy?.drawImage(canvas, 0, 0);
    const image = copy?.getImageData(0, 0, canvas.width, canvas.height);
    return [...new Uint32Array(image?.data.buffer ?? new ArrayBuffer(0))];
  });
}
