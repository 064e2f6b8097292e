// The pieces and their trails.

/** @import { View } from "./data.js" */
/** @import { Frames } from "./frames.js" */
import { addShape, element } from "./dom.js";
import { PARTS } from "./frames.js";

/** On a larger map than this, pieces are enlarged so that they can be found. `svg/mod.rs` has the same. */
export const CELLS_AT_FULL_SIZE = 50;
/** Points of a trail that are closer than this share of the view are merged. */
const FINEST = 1 / 400;

/**
 * An SVG path through the first `count` points, as far as it can be seen.
 * @param {Float32Array} points
 * @param {number} count
 * @param {View} view
 * @param {boolean} isDotted Whether the way between the points is unknown.
 */
function trailPath(points, count, view, isDotted) {
  const gap = Math.max(view.width, view.height) * FINEST;
  const parts = [];
  let [lastX, lastY, isDown] = [0, 0, false];
  for (let index = 0; index < count; index++) {
    const x = points[2 * index];
    const y = points[2 * index + 1];
    if (x < view.x - 1 || y < view.y - 1 || x > view.x + view.width + 1 || y > view.y + view.height + 1) {
      isDown = false;
    } else if (!isDown || index === count - 1 || Math.abs(x - lastX) > gap || Math.abs(y - lastY) > gap) {
      parts.push(isDotted ? `M${x} ${y}h0` : `${isDown ? "L" : "M"}${x} ${y}`);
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

/** @param {{x: number, y: number} | undefined} piece */
function translation(piece) {
  return piece ? `translate(${piece.x / PARTS}px, ${piece.y / PARTS}px)` : "";
}

export class Stage {
  #box = element("stage", HTMLElement);
  /** @type {{group: SVGElement, sprite: number, place: string}[]} */
  #shown = [];

  /**
   * @param {Frames} frames
   * @param {boolean} isMap
   */
  constructor(frames, isMap) {
    this.frames = frames;
    this.isMap = isMap;
    this.paths = frames.trails.map(({ colour }) => {
      const path = addShape(element("trails", SVGElement), "path");
      path.style.color = colour;
      return path;
    });
  }

  /**
   * Shows the current frame, with the trails of the first `moves` moves.
   * @param {View} view
   * @param {boolean} isClose Whether the view follows a piece, and so is only part of the stage.
   * @param {number} moves
   * @param {boolean} animates
   */
  draw(view, isClose, moves, animates) {
    const side = Math.max(view.width, view.height);
    const zoom = this.isMap ? Math.max(1, side / CELLS_AT_FULL_SIZE) : 1;
    const largestUnit = this.isMap || side <= 5 ? 72 : 48;
    element("scene", SVGElement).setAttribute("viewBox", `${view.x} ${view.y} ${view.width} ${view.height}`);
    this.#box.classList.toggle("close", isClose);
    this.#box.classList.toggle("animated", animates && !isClose);
    this.#box.style.setProperty("--aspect", `${view.width / view.height}`);
    this.#box.style.setProperty("--widest", `${view.width * largestUnit}px`);
    this.#box.style.setProperty("--zoom", `${zoom}`);
    if (animates && !isClose) this.#raiseMovers();
    this.#drawPieces();
    const isDotted = this.frames.data.stride > 1;
    this.frames.trails.forEach(({ points }, index) => {
      const { path, isLong } = trailPath(points, moves + 1, view, isDotted);
      this.paths[index].setAttribute("d", path);
      this.paths[index].setAttribute("stroke-width", `${zoom * (isDotted ? 0.4 : isLong ? 0.06 : 0.18)}`);
    });
  }

  /**
   * Gives the stage the height that is left of the first screen, when everything down to `last` is on it.
   * @param {Element} last
   */
  leaveRoomFor(last) {
    const others = last.getBoundingClientRect().bottom + scrollY - this.#box.offsetHeight;
    this.#box.style.setProperty("--room", `${document.documentElement.clientHeight - others}px`);
  }

  /** Lets the pieces that are about to move pass over the others. */
  #raiseMovers() {
    const movers = this.#shown.filter(({ place }, slot) => place !== translation(this.frames.pieces[slot]));
    element("pieces", SVGElement).append(...movers.map(({ group }) => group));
    // A transition needs a computed style to begin from.
    movers.forEach(({ group }) => getComputedStyle(group).transform);
  }

  #drawPieces() {
    const { pieces, data } = this.frames;
    this.#shown.splice(pieces.length).forEach(({ group }) => group.remove());
    pieces.forEach(({ sprite }, slot) => {
      this.#shown[slot] ??= { group: addShape(element("pieces", SVGElement), "g"), sprite: -1, place: "" };
      const shown = this.#shown[slot];
      // A piece that appears has nowhere to slide from.
      shown.group.style.transition = shown.group.firstElementChild?.childElementCount ? "" : "none";
      shown.group.style.transform = shown.place = translation(pieces[slot]);
      if (shown.sprite === sprite) return;
      shown.sprite = sprite;
      shown.group.insertAdjacentHTML("beforeend", data.sprites[sprite]);
      const [old, fresh] = shown.group.children;
      if (fresh) morph(old, shown.group.removeChild(fresh));
    });
  }
}
