// The map's walls and heat, a pixel for each block, or for each cell in a close-up.

/** @import { Story, View } from "./data.js" */
import { unpack } from "./data.js";
import { element } from "./dom.js";

/** How much of a wall's colour is left where the search has been through it. `palette.rs` has the same. */
const BREACHED = 0.62;
/** A block has 0 to 4 quarters of wall. */
const SHADES = 5;
/** Past this many pixels across, a screen may have to drop some, and smoothing looks better. */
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
 * The pixel for each shade of wall, unreached and then in each beat. The `front` beat stands out.
 * @param {Story["beats"]} beats
 * @param {number} front
 */
function pixelTable(beats, front) {
  const [[floor], [wall], [gold], heat] = ["--floor", "--wall", "--gold", "--heat"].map(colours);
  const warm = beats.map(({ warmth }, index) => {
    const place = warmth * (heat.length - 1);
    const below = Math.min(Math.floor(place), heat.length - 2);
    return index + 1 === front ? gold : toward(heat[below], heat[below + 1], place - below);
  });
  const pixels = [floor, ...warm].flatMap((colour, beat) =>
    [0, 0.25, 0.5, 0.75, 1].flatMap((share) => [...toward(colour, wall, beat ? share * BREACHED : share), 255]),
  );
  return new Uint32Array(new Uint8ClampedArray(pixels).buffer);
}

/**
 * Gives a way to paint the map, and whether its every cell is known; or null if there is no map.
 * @param {Story} story
 */
export async function loadGround({ blocks, cells, beats }) {
  if (!blocks || !cells) return null;
  const [patches, walls] = [new Uint8Array(await unpack("patches")), new Uint8Array(await unpack("walls"))];
  const arrivals = new Uint16Array(await unpack("arrivals"));
  const canvas = element("ground", HTMLCanvasElement);
  canvas.hidden = false;
  let painted = "";

  /**
   * @param {View} view
   * @param {boolean} isClose
   * @param {number} reached How many beats of the search are shown.
   * @param {boolean} marksFront
   */
  const paint = (view, isClose, reached, marksFront) => {
    const wanted = JSON.stringify([view, reached, marksFront, colours("--floor")]);
    if (wanted === painted) return;
    painted = wanted;
    const side = isClose ? 1 : blocks.side;
    const image = new ImageData(view.width / side, view.height / side);
    const [pixels, table] = [new Uint32Array(image.data.buffer), pixelTable(beats, marksFront ? reached : 0)];
    for (let y = view.y, pixel = 0; y < view.y + view.height; y += side) {
      const row = Math.floor(y / blocks.side) * blocks.columns;
      for (let x = view.x; x < view.x + view.width; x += side, pixel++) {
        const block = row + Math.floor(x / blocks.side);
        let quarters = patches[block];
        let beat = arrivals.length && arrivals[block] <= reached ? arrivals[block] : 0;
        if (side < blocks.side) {
          const cell = y * cells[0] + x;
          if ((walls[cell >> 3] >> (cell & 7)) & 1) [quarters, beat] = [SHADES - 1, 0];
          else quarters = 0;
        }
        if (quarters < SHADES) pixels[pixel] = table[beat * SHADES + quarters];
      }
    }
    [canvas.width, canvas.height] = [image.width, image.height];
    canvas.classList.toggle("sharp", Math.max(image.width, image.height) <= MOST_SHARP);
    canvas.getContext("2d")?.putImageData(image, 0, 0);
  };
  return { paint, hasDetail: blocks.side === 1 || walls.length > 0 };
}
