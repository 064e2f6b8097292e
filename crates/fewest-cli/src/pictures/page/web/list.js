// The list of moves. Only those near the current one are in the document, as there may be millions.

/** @import { Reel } from "./reel.js" */
import { element, grouped } from "./dom.js";

const MOST_ROWS = 200;
/** The list is made again when the current move comes this near to an end of it. */
const MARGIN = 10;

export class MoveList {
  #list = element("moves", HTMLOListElement);
  /** The move in the first row, or -1 if there are none yet. */
  #first = -1;

  /**
   * @param {Reel} reel
   * @param {(move: number) => void} choose
   */
  constructor(reel, choose) {
    this.reel = reel;
    this.choose = choose;
    this.#list.hidden = reel.moves === 0;
  }

  /** @param {number} move */
  mark(move) {
    const rows = Math.min(MOST_ROWS, this.reel.moves + 1);
    const first = Math.max(0, Math.min(move - MOST_ROWS / 2, this.reel.moves + 1 - rows));
    const isInside = this.#first >= 0 && move >= this.#first + MARGIN && move < this.#first + rows - MARGIN;
    if (!isInside && first !== this.#first) {
      this.#first = first;
      this.#list.replaceChildren(...Array.from({ length: rows }, (_, row) => this.#row(first + row)));
    }
    this.#list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const row = this.#list.querySelectorAll("li")[move - this.#first];
    row.setAttribute("aria-current", "step");
    // Not scrollIntoView, which on a phone would take the stage off the screen.
    const [top, bottom] = [row.offsetTop - row.offsetHeight, row.offsetTop + 2 * row.offsetHeight];
    this.#list.scrollTop = Math.min(top, Math.max(this.#list.scrollTop, bottom - this.#list.clientHeight));
  }

  /** @param {number} move */
  #row(move) {
    const { name, price } = this.reel.step(move);
    const texts = move === 0 ? ["", "start"] : [grouped(move), name, price === null ? "" : `+${price}`];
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
