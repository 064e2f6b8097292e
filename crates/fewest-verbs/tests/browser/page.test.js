import assert from "node:assert/strict";
import { test } from "node:test";
import { cells, examples, ground, status, visit } from "./visit.js";

/** @import { Page } from "playwright-core" */

const BEND = "#####\n#S#G#\n#...#\n#####\n";
const WALKER = "g.route";
const PHONE = { viewport: { width: 320, height: 568 }, isMobile: true, hasTouch: true };

/** @param {Page} page */
const labels = (page) => page.locator("#pieces text").allTextContents();

/**
 * Whether all of an element is on the screen, and nothing clips it.
 * @param {Page} page
 * @param {string} selector
 */
const isInView = (page, selector) =>
  page.$$eval(selector, (elements) => {
    const isSeen = (/** @type {Element} */ element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      const ends = [[x + width / 2, y + 2], [x + width / 2, y + height - 2], [x + 2, y + height / 2], [x + width - 2, y + height / 2]];
      return ends.every(([x, y]) => element.contains(document.elementFromPoint(x, y)));
    };
    return elements.length > 0 && elements.every(isSeen);
  });

test("the buttons, the keys and the list step through a solution", () =>
  visit("solve jugs 10 3 --target 7", "", async (page) => {
    const shown = async () => [await status(page), await labels(page), await page.textContent("[aria-current] .name")];
    const [start, filled, poured] = [
      ["Start", ["0", "0"], "start"],
      ["Move 1 of 2: fill A", ["10", "0"], "fill A"],
      ["Move 2 of 2: pour A into B", ["7", "3"], "pour A into B"],
    ];
    assert.deepEqual(await shown(), start);
    for (const [control, wanted] of Object.entries({ next: filled, last: poured, back: filled, first: start })) {
      await page.click(`#${control}`);
      assert.deepEqual(await shown(), wanted, control);
    }
    for (const [key, wanted] of Object.entries({ ArrowUp: start, End: poured, ArrowLeft: filled, ArrowRight: poured })) {
      await page.keyboard.press(key);
      assert.deepEqual(await shown(), wanted, key);
    }
    await page.click("#moves >> text=fill A");
    assert.deepEqual(await shown(), filled);
  }));

test("it plays to the end, and pauses", () =>
  visit("solve maze -", BEND, async (page) => {
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(3_600_000);
    await page.click("#play");
    await page.clock.runFor(1000);
    assert.deepEqual([await page.textContent("#play"), await cells(page, WALKER)], ["Pause", ["2,2"]]);
    await page.click("#play");
    await page.clock.runFor(5000);
    assert.equal(await status(page), "Move 2 of 4: R");
    await page.keyboard.press("Space");
    await page.clock.runFor(5000);
    assert.deepEqual([await page.textContent("#play"), await cells(page, WALKER)], ["Play", ["3,1"]]);
  }));

test("Space plays and pauses, whatever was clicked last", () =>
  visit("solve maze -", BEND, async (page) => {
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(3_600_000);
    for (const control of ["#next", "#back", "#first", "#moves >> text=R", "#search", "#solution", "#speed"]) {
      await (control === "#speed" ? page.focus(control) : page.click(control));
      const before = await status(page);
      for (const wanted of ["Pause", "Play"]) {
        await page.keyboard.press("Space");
        assert.deepEqual([await page.textContent("#play"), await status(page)], [wanted, before], control);
      }
    }
  }));

test("the list has every move, however many", async () => {
  /** @type {[number, string][]} */
  const lengths = [[596, "596"], [300_000, "300,000"]];
  for (const [moves, last] of lengths) {
    await visit("check maze - --moves " + `${moves / 2}(RL)`, "S.G", async (page) => {
      await page.$eval("#moves", (list) => list.scrollTo(0, list.scrollHeight));
      await page.click(`#moves >> text="${last}"`);
      assert.equal(await status(page), `Move ${last} of ${last}: L`);
      await page.locator("#slider").fill("401");
      assert.equal(await page.textContent("[aria-current]"), "401R");
      assert.ok(await isInView(page, "[aria-current]"));
    });
  }
});

test("dragging the slider moves the walker and its trail", () =>
  visit("solve maze -", BEND, async (page) => {
    const box = await page.locator("#slider").boundingBox();
    assert.ok(box);
    await page.mouse.move(box.x + 5, box.y + box.height / 2);
    await page.mouse.down();
    await page.mouse.move(box.x + 0.75 * box.width, box.y + box.height / 2, { steps: 4 });
    assert.deepEqual(await cells(page, WALKER), ["3,2"]);
    assert.equal(await page.getAttribute("#trails path", "d"), "M1.5 1.5L1.5 2.5L2.5 2.5L3.5 2.5");
    await page.mouse.up();
    await page.keyboard.press("ArrowLeft");
    assert.equal(await status(page), "Move 2 of 4: R");
  }));

/**
 * The cells that each step of the search lights for the first time.
 * @param {Page} page
 */
async function flood(page) {
  await page.click("#search");
  const lit = [];
  const steps = Number(await page.getAttribute("#slider", "max"));
  const unreached = await ground(page);
  const seen = new Set();
  for (let step = 0; step < steps; step++) {
    await page.click("#next");
    const changed = (await ground(page)).flatMap((colour, cell) => (colour === unreached[cell] ? [] : [cell]));
    lit.push(changed.filter((cell) => !seen.has(cell)));
    changed.forEach((cell) => seen.add(cell));
  }
  return lit;
}

test("the search spreads a layer at a time", () =>
  visit("solve maze -", "..S..G.", async (page) => {
    // The start changes colour too, as it leaves the front.
    assert.deepEqual(await flood(page), [[1, 2, 3], [0, 4], [5]]);
    assert.equal(await status(page), "Cost 3: 6 states reached");
  }));

test("the 0-1 search takes free cells before a nearer wall", () =>
  visit("solve breach -", "G#S..", async (page) => {
    assert.deepEqual(await flood(page), [[2, 3], [4], [1], [0]]);
    assert.deepEqual(await page.locator("#chart .bar title").allTextContents(), ["cost 0: 3", "cost 1: 2"]);
  }));

test("the search has nothing of the solution", () =>
  visit("solve breach -", "S.#G", async (page) => {
    const marks = async () => [
      await page.locator("[aria-current]").count(),
      await page.locator("#fixtures g.gold:visible").count(),
      await page.isVisible("#key >> text=wall broken"),
      await page.getAttribute("#trails path", "d"),
    ];
    await page.click("#last");
    const solved = await marks();
    assert.deepEqual(solved, [1, 1, true, "M0.5 0.5L1.5 0.5L2.5 0.5L3.5 0.5"]);
    await page.click("#search");
    await page.click("#last");
    assert.deepEqual(await marks(), [0, 0, false, "M0.5 0.5"]);
    await page.click("#solution");
    assert.deepEqual(await marks(), solved);
  }));

test("coins vanish, boxes are pushed home, and both walkers move", async () => {
  await visit("solve coins -", "S$$G", async (page) => {
    await page.click("#next");
    assert.deepEqual(await cells(page, "text"), ["2,0"]);
    await page.click("#back");
    assert.deepEqual(await cells(page, "text"), ["1,0", "2,0"]);
  });
  await visit("solve sokoban -", "######\n#@ $.#\n######", async (page) => {
    assert.deepEqual([await cells(page, "g.toast"), await cells(page, "g.good")], [["3,1"], []]);
    await page.click("#last");
    assert.deepEqual([await cells(page, "g.toast"), await cells(page, "g.good")], [[], ["4,1"]]);
  });
  await visit("solve mirror -", "S....M", async (page) => {
    await page.click("#next");
    assert.deepEqual([await cells(page, WALKER), await cells(page, "g.partner")], [["1,0"], ["4,0"]]);
  });
});

test("a name stays text", () => {
  const name = "</script><img src=x>a&b";
  return visit("solve graph - --format csv --from a --to z", `a,${name}\n${name},z`, async (page) => {
    await page.click("#next");
    assert.deepEqual([await status(page), await labels(page)], [`Move 1 of 2: ${name}`, [name]]);
    assert.equal(await page.locator("img, image").count(), 0);
  });
});

test("a long solution on a large map can be followed close up", () => {
  const [open, turn] = [".".repeat(1500), "#".repeat(1499)];
  const map = `S${`${open}\n${turn}.\n${open}\n.${turn}\n`.repeat(34).slice(1)}G`;
  return visit("solve maze -", map, async (page) => {
    await page.keyboard.press("End");
    assert.equal(await status(page), "Move 102,068 of 102,068: D");
    assert.ok((await page.locator("#moves li").count()) <= 200);
    assert.ok(await isInView(page, "[aria-current]"));
    await page.click("#close-up");
    assert.deepEqual(await cells(page, WALKER), ["0,136"]);
    const lastRow = (await ground(page)).slice(-31);
    assert.deepEqual([new Set(lastRow).size, new Set(lastRow.slice(1)).size], [2, 1]);
  });
});

test("a census is a chart and a table", () =>
  visit("census pancake --size 3", "", async (page) => {
    assert.equal(await page.locator("#chart .bar:visible").count(), 4);
    assert.deepEqual(await page.locator("td:last-child").allTextContents(), ["1", "2", "2", "1"]);
    assert.ok(await page.isHidden("#slider"));
  }));

test("a row or a bar that sums a span says so", () =>
  visit("census jugs 101 103", "", async (page) => {
    assert.deepEqual(await page.locator("tr").nth(1).locator("td").allTextContents(), ["0 to 4", "10"]);
    assert.equal(await page.locator("#chart .bar title").first().textContent(), "cost 0 to 4: 10");
    assert.equal(await page.textContent("#question"), "Jugs of 101 and 103.");
  }));

test("every puzzle states its question, has a key to its colours, and fits a phone", async () => {
  /** @type {Record<string, RegExp>} */
  const details = {
    jugs: /^Jugs of \d+ and \d+\. Measure \d+\.$/,
    pancake: /^\d+ pancakes, from the top: \d \d/,
    twisty: /^The 2×2×2 cube.* R U2 F R2 U F2 R$/,
    graph: /from Harbour.* to Summit/,
    maze: /\d+ × \d+, from \d+,\d+\. Reach \d+,\d+/,
  };
  for (const { line, input } of examples()) {
    const check = async (/** @type {Page} */ page) => {
      assert.match((await page.textContent("#question")) ?? "", details[line.split(" ")[1]] ?? /\w+ .*\./, line);
      for (const key of ["ArrowRight", "End"]) {
        await page.keyboard.press(key);
        assert.deepEqual(await unexplained(page), [], line);
        assert.ok(await isInView(page, "#stage, #status, #controls .row > *, [aria-current]"), line);
      }
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320, line);
    };
    await visit(line, input, check, PHONE);
  }
});

/**
 * The colours on the stage that are not in the key. Those of labels and outlines need none.
 * @param {Page} page
 */
function unexplained(page) {
  return page.evaluate(() => {
    const colours = (/** @type {string} */ selector) =>
      [...document.querySelectorAll(selector)].map((shape) => getComputedStyle(shape).color);
    const known = colours("#key svg > g");
    const drawn = colours("#pieces > g > g:has(> :not(text)), #fixtures g:has(> :not(text, g)), #trails path");
    const { color } = getComputedStyle(document.querySelector("#subject") ?? document.body);
    const outline = getComputedStyle(document.querySelector("#scene .wall") ?? document.body).color;
    return drawn.filter((colour) => ![...known, color, outline].includes(colour));
  });
}

test("a block of a drawing slides as one", () => {
  const model = `state x: 0..=2 = 0\nmove go { x = 2 }\ngoal x == 2
    def sign(c, r) = 'L' if (c - x, r) in [(0, 0), (0, 1), (1, 1)] else 'M' if (c + x, r) == (3, 2) else '.'
    draw [[sign(c, r) for c in 0..4] for r in 0..3]`;
  const slide = async (/** @type {Page} */ page) => {
    assert.deepEqual([await labels(page), await cells(page, "text")], [["L", "M"], ["0,0", "3,2"]]);
    const sliding = await page.$eval("#next", (next) => {
      next.dispatchEvent(new Event("click"));
      const pieces = [...document.querySelectorAll("#pieces > g")];
      return pieces.map((piece) => piece.getAnimations().map((slide) => slide.finish()).length);
    });
    assert.deepEqual([sliding, await cells(page, "text")], [[1, 1], ["2,0", "1,2"]]);
    assert.ok(await page.isHidden("#search"));
  };
  return visit("solve model -", model, slide, { reducedMotion: "no-preference" });
});

test("an analysis has the hardest state, and the dead ends apart", () =>
  visit("analyse sokoban -", "#######\n# @$. #\n#######", async (page) => {
    assert.deepEqual([await status(page), await cells(page, WALKER)], ["The hardest state", ["1,1"]]);
    assert.deepEqual(await page.locator("tr:last-child td").allTextContents(), ["dead ends", "4"]);
    assert.equal(await page.locator("#chart .bar:visible").count(), 4);
  }));

test("a model states the parameters that were set", () =>
  visit("solve model - --set n=2", "# Count <b>up</b>.\nparam n = 9\nstate x: 0..9 = 0\nmove go { x += 1 }\ngoal x == n", async (page) => {
    assert.equal(await page.textContent("#question"), "With n = 2. Count <b>up</b>.");
  }));

test("an unsolvable map opens on its search", () =>
  visit("solve maze -", "S..#G", async (page) => {
    assert.equal(await status(page), "Cost 2: 3 states reached");
  }));

test("it fits a phone, and follows light and dark", () =>
  visit(
    "solve maze -",
    `S${".".repeat(200)}G\n#`,
    async (page) => {
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 340);
      const paper = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
      const [lightPaper, lightGround] = [await paper(), await ground(page)];
      await page.emulateMedia({ colorScheme: "dark" });
      await page.tap("#next");
      assert.deepEqual([lightPaper, await paper()], ["rgb(255, 255, 255)", "rgb(22, 26, 34)"]);
      assert.notDeepEqual(await ground(page), lightGround);
    },
    { viewport: { width: 340, height: 700 }, isMobile: true, hasTouch: true },
  ));
