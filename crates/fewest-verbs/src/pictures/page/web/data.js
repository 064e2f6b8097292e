// The data embedded in the page. `mod.rs` and `frames.rs` write it.

/**
 * @typedef {object} Delta What one move does.
 * @property {string} name
 * @property {string | null} cost
 * @property {[slot: number, sprite: number, across: number, down: number][]} changes
 *
 * @typedef {object} FrameData
 * @property {string[]} sprites SVG, with any text escaped.
 * @property {Delta[]} deltas
 * @property {number[]} order The index of each frame's delta: the start's, then each move's.
 * @property {[slot: number, colour: string][]} trails
 * @property {number} stride Only every so many states are drawn.
 *
 * @typedef {object} Picture
 * @property {[width: number, height: number]} size
 * @property {FrameData} frames
 * @property {{side: number, columns: number, rows: number} | null} blocks The squares of cells that cover the map.
 * @property {[width: number, height: number] | null} cells
 * @property {number[][]} paints The red, green and blue of each colour of painted ground.
 * @property {{cost: string, states: number, intensity: number}[]} snapshots The stages of the search.
 *
 * @typedef {{x: number, y: number, width: number, height: number}} View A rectangle of the stage, in units.
 */

/**
 * The bytes of a data block, or none if the page lacks it.
 * @param {string} id
 */
export async function unpack(id) {
  const text = document.getElementById(id)?.textContent;
  if (!text) return new ArrayBuffer(0);
  const packed = atob(text);
  const bytes = new Uint8Array(packed.length).map((_, index) => packed.charCodeAt(index));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
}

/** @returns {Promise<Picture>} */
export async function readPicture() {
  return JSON.parse(new TextDecoder().decode(await unpack("picture")));
}
