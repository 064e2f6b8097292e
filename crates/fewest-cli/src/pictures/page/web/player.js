// The buttons, the slider, the keys and the clock.

import { button, element } from "./dom.js";

/**
 * @typedef {object} Act Something to play.
 * @property {number} last Its positions are 0 to this.
 * @property {number} at
 * @property {() => number} pace Positions in a second, at normal speed.
 * @property {(glides: boolean) => void} show
 */

/** Pieces slide only if they can arrive before the next move. */
const FASTEST_GLIDE = 4;

export class Player {
  #slider = element("slider", HTMLInputElement);
  /** The animation frame that is awaited, or 0 while paused. */
  #frame = 0;

  /** @param {Act} act */
  constructor(act) {
    this.act = act;
    /** @type {Record<string, () => void>} */
    const keys = {
      Home: (button("first").onclick = () => this.go(0)),
      ArrowLeft: (button("back").onclick = () => this.go(this.act.at - 1)),
      ArrowRight: (button("next").onclick = () => this.go(this.act.at + 1)),
      End: (button("last").onclick = () => this.go(this.act.last)),
      " ": (button("play").onclick = () => (this.#frame ? this.#pause() : this.#play())),
    };
    [keys.ArrowUp, keys.ArrowDown] = [keys.ArrowLeft, keys.ArrowRight];
    this.#slider.oninput = () => this.go(this.#slider.valueAsNumber);
    document.onkeydown = (event) => {
      const { key, target } = event;
      const isTaken = target instanceof HTMLSelectElement || (key === " " && target instanceof HTMLButtonElement);
      if (isTaken || event.altKey || event.ctrlKey || event.metaKey || !keys[key] || this.act.last === 0) return;
      event.preventDefault();
      keys[key]();
    };
  }

  /** @param {Act} act */
  load(act) {
    this.act = act;
    this.#slider.max = `${act.last}`;
    element("controls", HTMLElement).hidden = act.last === 0;
    this.go(act.at);
  }

  /** @param {number} position */
  go(position) {
    this.#pause();
    this.#show(position, true);
  }

  /**
   * @param {number} position
   * @param {boolean} mayGlide
   */
  #show(position, mayGlide) {
    const before = this.act.at;
    this.act.at = Math.max(0, Math.min(position, this.act.last));
    this.#slider.valueAsNumber = this.act.at;
    this.act.show(mayGlide && Math.abs(this.act.at - before) === 1);
  }

  #pause() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    button("play").textContent = "Play";
  }

  #play() {
    if (this.act.at === this.act.last) this.#show(0, false);
    let [position, then] = [this.act.at + 0.5, performance.now()];
    const tick = () => {
      const [now, pace] = [performance.now(), this.act.pace() * Number(element("speed", HTMLSelectElement).value)];
      // A hidden tab has no frames, and its time is not made up.
      position += (pace * Math.min(now - then, 1000)) / 1000;
      then = now;
      if (Math.floor(position) > this.act.at) this.#show(Math.floor(position), pace <= FASTEST_GLIDE);
      if (this.act.at === this.act.last) this.#pause();
      else this.#frame = requestAnimationFrame(tick);
    };
    button("play").textContent = "Pause";
    this.#frame = requestAnimationFrame(tick);
  }
}
