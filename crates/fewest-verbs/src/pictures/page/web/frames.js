// Where each piece is after any number of moves.

/** @import { FrameData } from "./data.js" */

/** Positions are in hundredths of a unit, as in `frames.rs`. */
export const PARTS = 100;

export class Frames {
  /** @type {{sprite: number, x: number, y: number}[]} */
  pieces = [];
  /** How many moves have been made, or -1 before the start is shown. */
  #made = -1;

  /** @param {FrameData} data */
  constructor(data) {
    this.data = data;
    this.moves = data.order.length - 1;
    /** For each piece that leaves a trail, its x and y in every state. */
    this.trails = data.trails.map(([slot, colour]) => ({ slot, colour, points: new Float32Array(2 * this.moves + 2) }));
    for (let move = 0; move <= this.moves; move++) {
      this.seek(move);
      for (const { slot, points } of this.trails) {
        points[2 * move] = this.pieces[slot].x / PARTS;
        points[2 * move + 1] = this.pieces[slot].y / PARTS;
      }
    }
  }

  /** @param {number} move Counted from 1. */
  delta(move) {
    return this.data.deltas[this.data.order[move]];
  }

  /**
   * Deltas apply only forward, so seeking backward replays from the start.
   * @param {number} move
   */
  seek(move) {
    if (move < this.#made) [this.pieces, this.#made] = [[], -1];
    while (this.#made < move) {
      for (const change of this.delta(++this.#made).changes) {
        const piece = (this.pieces[change[0]] ??= { sprite: 0, x: 0, y: 0 });
        piece.sprite = change[1];
        piece.x += change[2];
        piece.y += change[3];
      }
    }
  }
}
