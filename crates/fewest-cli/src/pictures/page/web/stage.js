// The pieces and their trails.

/** @import { View } from "./data.js" */
/** @import { Reel } from "./reel.js" */
import { addShape, element } from "./dom.js";
import { PARTS } from "./reel.js";

/** On a larger map than this, pieces are enlarged so that they can be found. `svg/mod.rs` has the same. */
export const CELLS_AT_FULL_SIZE = 50;
/** Points of a trail that are closer than this share of the view are merged. */
const FINEST = 1 / 400;

/**
 * An SVG path through the first `count` points, as far as it can be seen.
 * @param {Float32Array} points
 * @param {number} count
 * @param {View} view
 */
function trailPath(points, count, view) {
  const gap = Math.max(view.width, view.height) * FINEST;
  const parts = [];
  let [lastX, lastY, isDown] = [0, 0, false];
  for (let index = 0; index < count; index++) {
    const x = points[2 * index];
    const y = points[2 * index + 1];
    if (x < view.x - 1 || y < view.y - 1 || x > view.x + view.width + 1 || y > view.y + view.height + 1) {
      isDown = false;
    } else if (!isDown || index === count - 1 || Math.abs(x - lastX) > gap || Math.abs(y - lastY) > gap) {
      parts.push(`${isDown ? "L" : "M"}${x} ${y}`);
      [lastX, lastY, isDown] = [x, y, true];
    }
  }
  return { path: parts.join(""), isLong: parts.length > 5000 };
}

/**
 * Makes `old` like `fresh`, keeping its elements where it can, so that the style can animate the change.
 * @param {Element} old
 * @param {Element} fresh
 */
function morph(old, fresh) {
  const outline = (/** @type {Element} */ shape) =>
    [shape.tagName, shape.childElementCount, ...shape.getAttributeNames()].join();
  if (outline(old) !== outline(fresh) || fresh.tagName === "text") return old.replaceWith(fresh);
  for (const { name, value } of fresh.attributes) old.setAttribute(name, value);
  [...fresh.children].forEach((child, index) => morph(old.children[index], child));
}

export class Stage {
  #frame = element("stage", HTMLElement);
  /** @type {{group: SVGElement, sprite: number}[]} */
  #shown = [];

  /**
   * @param {Reel} reel
   * @param {boolean} isMap
   */
  constructor(reel, isMap) {
    this.reel = reel;
    this.isMap = isMap;
    this.paths = reel.trails.map(({ ink }) => {
      const path = addShape(element("trails", SVGElement), "path");
      path.classList.add(ink);
      return path;
    });
  }

  /**
   * Shows the reel's pieces as they are, with the trails of so many moves.
   * @param {View} view
   * @param {boolean} isClose Whether the view follows a piece, and so is only part of the stage.
   * @param {number} moves
   * @param {boolean} glides
   */
  draw(view, isClose, moves, glides) {
    const side = Math.max(view.width, view.height);
    const zoom = this.isMap ? Math.max(1, side / CELLS_AT_FULL_SIZE) : 1;
    const largestUnit = this.isMap || side <= 5 ? 72 : 48;
    element("scene", SVGElement).setAttribute("viewBox", `${view.x} ${view.y} ${view.width} ${view.height}`);
    this.#frame.classList.toggle("close", isClose);
    this.#frame.classList.toggle("gliding", glides && !isClose);
    this.#frame.style.setProperty("--aspect", `${view.width / view.height}`);
    this.#frame.style.setProperty("--widest", `${view.width * largestUnit}px`);
    this.#frame.style.setProperty("--zoom", `${zoom}`);
    this.#drawPieces();
    this.reel.trails.forEach(({ points }, index) => {
      const { path, isLong } = trailPath(points, moves + 1, view);
      this.paths[index].setAttribute("d", path);
      this.paths[index].setAttribute("stroke-width", `${zoom * (isLong ? 0.06 : 0.18)}`);
    });
  }

  #drawPieces() {
    const { pieces, recording } = this.reel;
    this.#shown.splice(pieces.length).forEach(({ group }) => group.remove());
    pieces.forEach(({ sprite, x, y }, slot) => {
      const shown = (this.#shown[slot] ??= { group: addShape(element("pieces", SVGElement), "g"), sprite: -1 });
      shown.group.style.transform = `translate(${x / PARTS}px, ${y / PARTS}px)`;
      if (shown.sprite === sprite) return;
      shown.sprite = sprite;
      shown.group.insertAdjacentHTML("beforeend", recording.sprites[sprite]);
      const [old, fresh] = shown.group.children;
      if (fresh) morph(old, shown.group.removeChild(fresh));
    });
  }
}
