// The buttons, the slider, the keys and the clock.

import { button, element } from "./dom.js";

/**
 * @typedef {object} Timeline A sequence of positions to play.
 * @property {number} last Its positions are 0 to this.
 * @property {number} at
 * @property {() => number} rate Positions in a second, at normal speed.
 * @property {(animates: boolean) => void} show
 */

/** Pieces slide only if they can arrive before the next move. */
const FASTEST_ANIMATED = 4;

export class Player {
  #slider = element("slider", HTMLInputElement);
  /** The animation frame that is awaited, or 0 while paused. */
  #frame = 0;

  /** @param {Timeline} timeline */
  constructor(timeline) {
    this.timeline = timeline;
    /** @type {Record<string, () => void>} */
    const keys = {
      Home: (button("first").onclick = () => this.go(0)),
      ArrowLeft: (button("back").onclick = () => this.go(this.timeline.at - 1)),
      ArrowRight: (button("next").onclick = () => this.go(this.timeline.at + 1)),
      End: (button("last").onclick = () => this.go(this.timeline.last)),
      " ": (button("play").onclick = () => (this.#frame ? this.#pause() : this.#play())),
    };
    [keys.ArrowUp, keys.ArrowDown] = [keys.ArrowLeft, keys.ArrowRight];
    this.#slider.oninput = () => this.go(this.#slider.valueAsNumber);
    document.onkeydown = (event) => {
      const { key, target } = event;
      const isTaken = target instanceof HTMLSelectElement && key !== " ";
      if (isTaken || event.altKey || event.ctrlKey || event.metaKey || !keys[key] || this.timeline.last === 0) return;
      event.preventDefault();
      if (!(key === " " && event.repeat)) keys[key]();
    };
    // Space is always Play, and Enter presses the button in focus. Some browsers press it as Space comes up.
    document.onkeyup = (event) => {
      if (event.key === " ") event.preventDefault();
    };
  }

  /** @param {Timeline} timeline */
  load(timeline) {
    this.timeline = timeline;
    this.#slider.max = `${timeline.last}`;
    element("controls", HTMLElement).hidden = timeline.last === 0;
    this.go(timeline.at);
  }

  /** @param {number} position */
  go(position) {
    this.#pause();
    this.#show(position, true);
  }

  /**
   * @param {number} position
   * @param {boolean} mayAnimate
   */
  #show(position, mayAnimate) {
    const before = this.timeline.at;
    this.timeline.at = Math.max(0, Math.min(position, this.timeline.last));
    this.#slider.valueAsNumber = this.timeline.at;
    this.timeline.show(mayAnimate && Math.abs(this.timeline.at - before) === 1);
  }

  #pause() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    button("play").textContent = "Play";
  }

  #play() {
    if (this.timeline.at === this.timeline.last) this.#show(0, false);
    let [position, then] = [this.timeline.at + 0.5, performance.now()];
    const tick = () => {
      const [now, rate] = [performance.now(), this.timeline.rate() * Number(element("speed", HTMLSelectElement).value)];
      // A hidden tab has no frames, and its time is not made up.
      position += (rate * Math.min(now - then, 1000)) / 1000;
      then = now;
      if (Math.floor(position) > this.timeline.at) this.#show(Math.floor(position), rate <= FASTEST_ANIMATED);
      if (this.timeline.at === this.timeline.last) this.#pause();
      else this.#frame = requestAnimationFrame(tick);
    };
    button("play").textContent = "Pause";
    this.#frame = requestAnimationFrame(tick);
  }
}
