// What the command put in the page. `mod.rs` and `reel.rs` write it.

/**
 * @typedef {object} Step What one move does.
 * @property {string} name
 * @property {string | null} price
 * @property {[slot: number, sprite: number, across: number, down: number][]} changes
 *
 * @typedef {object} Recording
 * @property {string[]} sprites SVG, with any text escaped.
 * @property {Step[]} steps
 * @property {number[]} order The step that sets out the start, and then that of each move.
 * @property {[slot: number, ink: string][]} trails
 *
 * @typedef {object} Story
 * @property {[width: number, height: number]} size
 * @property {Recording} reel
 * @property {{side: number, columns: number, rows: number} | null} blocks The squares of cells that cover the map.
 * @property {[width: number, height: number] | null} cells
 * @property {{cost: string, states: number, warmth: number}[]} beats The moments of the search.
 *
 * @typedef {{x: number, y: number, width: number, height: number}} View A rectangle of the stage, in units.
 */

/**
 * The bytes of a parcel, or none if the page lacks it.
 * @param {string} id
 */
export async function unpack(id) {
  const text = document.getElementById(id)?.textContent;
  if (!text) return new ArrayBuffer(0);
  const packed = atob(text);
  const bytes = new Uint8Array(packed.length).map((_, index) => packed.charCodeAt(index));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
}

/** @returns {Promise<Story>} */
export async function readStory() {
  return JSON.parse(new TextDecoder().decode(await unpack("story")));
}
