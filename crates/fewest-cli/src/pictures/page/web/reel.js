// Where each piece is after any number of moves.

/** @import { Recording } from "./data.js" */

/** Places are in these parts of a unit. `reel.rs` agrees. */
export const PARTS = 100;

export class Reel {
  /** @type {{sprite: number, x: number, y: number}[]} */
  pieces = [];
  /** How many moves have been made, or -1 before the start is set out. */
  #made = -1;

  /** @param {Recording} recording */
  constructor(recording) {
    this.recording = recording;
    this.moves = recording.order.length - 1;
    /** For each piece that leaves a trail, its x and y in every state. */
    this.trails = recording.trails.map(([slot, ink]) => ({ slot, ink, points: new Float32Array(2 * this.moves + 2) }));
    for (let move = 0; move <= this.moves; move++) {
      this.seek(move);
      for (const { slot, points } of this.trails) {
        points[2 * move] = this.pieces[slot].x / PARTS;
        points[2 * move + 1] = this.pieces[slot].y / PARTS;
      }
    }
  }

  /** @param {number} move Counted from 1. */
  step(move) {
    return this.recording.steps[this.recording.order[move]];
  }

  /**
   * Steps only go forward, so going back is starting again.
   * @param {number} move
   */
  seek(move) {
    if (move < this.#made) [this.pieces, this.#made] = [[], -1];
    while (this.#made < move) {
      for (const change of this.step(++this.#made).changes) {
        const piece = (this.pieces[change[0]] ??= { sprite: 0, x: 0, y: 0 });
        piece.sprite = change[1];
        piece.x += change[2];
        piece.y += change[3];
      }
    }
  }
}
