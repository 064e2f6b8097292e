// The list of moves. There may be millions, so of a long list only the rows in view are in the document.

/** @import { Frames } from "./frames.js" */
import { element, grouped } from "./dom.js";

/** In pixels, as in `page.css`. */
const ROW = 30;
/** A list up to this long has all its rows. */
const MOST_WHOLE = 1000;
/** A longer one has three batches of rows round what is in view. */
const BATCH = 20;
/** Browsers limit the height of an element, so a longer list scrolls faster than its scroll bar. */
const TALLEST = 8_000_000;

export class MoveList {
  #box = element("moves", HTMLElement);
  #list = element("rows", HTMLOListElement);
  /** The move in the first row, or -1 if there are none yet. */
  #first = -1;
  /** The move that is marked, or -1. */
  #current = -1;

  /**
   * @param {Frames} frames
   * @param {(move: number) => void} choose
   */
  constructor(frames, choose) {
    this.frames = frames;
    this.choose = choose;
    this.rows = frames.moves + 1;
    element("track", HTMLElement).style.height = `${Math.min(this.rows * ROW, TALLEST)}px`;
    this.#box.style.setProperty("--digits", `${grouped(frames.moves).length}ch`);
    this.#box.hidden = frames.moves === 0;
    this.#box.onscroll = () => this.#fill();
  }

  /**
   * Marks a move, and scrolls so that it and its neighbours are in view.
   * @param {number} move
   */
  mark(move) {
    this.#current = move;
    // Not scrollIntoView, which on a phone would take the stage off the screen.
    const [least, most] = [(move + 2) * ROW - this.#box.clientHeight, (move - 1) * ROW].map((top) => top / this.#pace());
    this.#box.scrollTop = Math.min(most, Math.max(this.#box.scrollTop, least));
    this.#fill();
  }

  unmark() {
    this.#current = -1;
    this.#fill();
  }

  /** The pixels of list that pass for each pixel scrolled. */
  #pace() {
    const seen = this.#box.clientHeight;
    return this.rows * ROW > TALLEST ? (this.rows * ROW - seen) / (TALLEST - seen) : 1;
  }

  #fill() {
    const { scrollTop } = this.#box;
    const top = scrollTop * this.#pace();
    const count = this.rows <= MOST_WHOLE ? this.rows : 3 * BATCH;
    const first = Math.max(0, Math.min((Math.floor(top / ROW / BATCH) - 1) * BATCH, this.rows - count));
    if (first !== this.#first) {
      this.#first = first;
      this.#list.replaceChildren(...Array.from({ length: count }, (_, row) => this.#row(first + row)));
    }
    this.#list.style.top = `${scrollTop - top + first * ROW}px`;
    this.#list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    this.#list.children[this.#current - first]?.setAttribute("aria-current", "step");
  }

  /** @param {number} move */
  #row(move) {
    const { name, cost } = this.frames.delta(move);
    const texts = move === 0 ? ["", name] : [grouped(move), name, cost === null ? "" : `+${cost}`];
    const [row, control] = [document.createElement("li"), document.createElement("button")];
    control.append(...texts.map((textContent) => Object.assign(document.createElement("span"), { textContent })));
    control.children[1].className = "name";
    // The arrow keys go through the moves, so Tab need not.
    control.tabIndex = -1;
    control.onclick = () => this.choose(move);
    row.append(control);
    return row;
  }
}
