// The map's walls and heat, a pixel for each block, or for each cell in a close-up.

/** @import { Picture, View } from "./data.js" */
import { unpack } from "./data.js";
import { element } from "./dom.js";

/** The opacity of a wall that the search has passed through, as in `palette.rs`. */
const BREACHED_OPACITY = 0.62;
/** A block has 0 to 4 quarters of wall. Higher numbers are its paint, as in `mod.rs`. */
const SHADES = 5;
/** Past this many pixels across, the image may be scaled down, so it is smoothed. */
const MOST_SHARP = 400;

/**
 * The colours in a variable of the style, each as red, green and blue.
 * @param {string} name
 */
function colours(name) {
  const codes = getComputedStyle(document.documentElement).getPropertyValue(name).trim().split(",");
  return codes.map((code) => [1, 3, 5].map((at) => parseInt(code.slice(at, at + 2), 16)));
}

/**
 * @param {number[]} from
 * @param {number[]} to
 * @param {number} share
 */
function toward(from, to, share) {
  return from.map((part, index) => part + (to[index] - part) * share);
}

/**
 * The pixel for each shade of wall, unreached and then in each snapshot. The `frontier` snapshot stands out.
 * @param {Picture["snapshots"]} snapshots
 * @param {number} frontier
 */
function pixelTable(snapshots, frontier) {
  const [[floor], [wall], [gold], heat] = ["--floor", "--wall", "--gold", "--heat"].map(colours);
  const reached = snapshots.map(({ intensity }, index) => {
    const place = intensity * (heat.length - 1);
    const below = Math.min(Math.floor(place), heat.length - 2);
    return index + 1 === frontier ? gold : toward(heat[below], heat[below + 1], place - below);
  });
  const pixels = [floor, ...reached].flatMap((colour, snapshot) =>
    [0, 0.25, 0.5, 0.75, 1].flatMap((share) => [...toward(colour, wall, snapshot ? share * BREACHED_OPACITY : share), 255]),
  );
  return new Uint32Array(new Uint8ClampedArray(pixels).buffer);
}

/**
 * Gives a function that paints the map, and whether the page has every cell; or null if there is no map.
 * @param {Picture} picture
 */
export async function loadGround({ blocks, cells, paints, snapshots }) {
  if (!blocks || !cells) return null;
  const [fills, walls] = [new Uint8Array(await unpack("fills")), new Uint8Array(await unpack("walls"))];
  const arrivals = new Uint16Array(await unpack("arrivals"));
  const paintPixels = new Uint32Array(new Uint8Array(paints.flatMap((paint) => [...paint, 255])).buffer);
  const canvas = element("ground", HTMLCanvasElement);
  canvas.hidden = false;
  let painted = "";

  /**
   * @param {View} view
   * @param {boolean} isClose
   * @param {number} reached How many snapshots of the search are shown.
   * @param {boolean} marksFrontier
   */
  const paint = (view, isClose, reached, marksFrontier) => {
    const wanted = JSON.stringify([view, reached, marksFrontier, colours("--floor")]);
    if (wanted === painted) return;
    painted = wanted;
    const side = isClose ? 1 : blocks.side;
    const image = new ImageData(view.width / side, view.height / side);
    const [pixels, table] = [new Uint32Array(image.data.buffer), pixelTable(snapshots, marksFrontier ? reached : 0)];
    for (let y = view.y, pixel = 0; y < view.y + view.height; y += side) {
      const row = Math.floor(y / blocks.side) * blocks.columns;
      for (let x = view.x; x < view.x + view.width; x += side, pixel++) {
        const block = row + Math.floor(x / blocks.side);
        let quarters = fills[block];
        let snapshot = arrivals.length && arrivals[block] <= reached ? arrivals[block] : 0;
        if (side < blocks.side) {
          const cell = y * cells[0] + x;
          if ((walls[cell >> 3] >> (cell & 7)) & 1) [quarters, snapshot] = [SHADES - 1, 0];
          else if (quarters < SHADES) quarters = 0;
        }
        pixels[pixel] = quarters < SHADES ? table[snapshot * SHADES + quarters] : (paintPixels[quarters - SHADES] ?? 0);
      }
    }
    [canvas.width, canvas.height] = [image.width, image.height];
    canvas.classList.toggle("sharp", Math.max(image.width, image.height) <= MOST_SHARP);
    canvas.getContext("2d")?.putImageData(image, 0, 0);
  };
  return { paint, hasDetail: blocks.side === 1 || walls.length > 0 };
}
