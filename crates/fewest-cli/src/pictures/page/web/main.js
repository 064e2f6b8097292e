// Joins the parts into two acts: the solution, and the search.

/** @import { View } from "./data.js" */
/** @import { Act } from "./player.js" */
import { readStory } from "./data.js";
import { button, element, grouped } from "./dom.js";
import { loadGround } from "./ground.js";
import { MoveList } from "./list.js";
import { Player } from "./player.js";
import { Reel } from "./reel.js";
import { CELLS_AT_FULL_SIZE, Stage } from "./stage.js";

const CLOSE_UP_CELLS = 31;

const story = await readStory();
const ground = await loadGround(story);
const reel = new Reel(story.reel);
const stage = new Stage(reel, ground !== null);
const list = new MoveList(reel, (move) => {
  solution.at = move;
  perform(solution);
});
const statusLine = element("status", HTMLElement);
const { beats } = story;
let wantsCloseUp = false;

/** @type {View} */
const whole = { x: 0, y: 0, width: story.size[0], height: story.size[1] };

/**
 * The cells round the walker, or null unless they are wanted.
 * @param {number} move
 * @returns {View | null}
 */
function closeUp(move) {
  const walker = reel.trails.at(-1);
  if (!wantsCloseUp || !walker || !story.cells) return null;
  const [[x, width], [y, height]] = story.cells.map((cells, axis) => {
    const span = Math.min(cells, CLOSE_UP_CELLS);
    return [Math.max(0, Math.min(Math.round(walker.points[2 * move + axis] - span / 2), cells - span)), span];
  });
  return { x, y, width, height };
}

/** @type {Act} */
const solution = {
  last: reel.moves,
  at: 0,
  pace: () => (wantsCloseUp ? 12 : Math.max(2, reel.moves / 20)),
  show(glides) {
    const near = closeUp(this.at);
    reel.seek(this.at);
    ground?.paint(near ?? whole, near !== null, beats.length, false);
    stage.draw(near ?? whole, near !== null, this.at, glides);
    list.mark(this.at);
    const move = `Move ${grouped(this.at)} of ${grouped(this.last)}: ${reel.step(this.at).name}`;
    statusLine.textContent = this.at === 0 ? "Start" : move;
  },
};

/** @type {Act} */
const search = {
  last: beats.length - 1,
  at: reel.moves === 0 ? beats.length - 1 : 0,
  pace: () => Math.max(4, beats.length / 10),
  show() {
    const isOver = this.at === this.last;
    reel.seek(0);
    ground?.paint(whole, false, this.at + 1, !isOver);
    stage.draw(whole, false, isOver ? reel.moves : 0, false);
    const { cost, states } = beats[this.at];
    statusLine.textContent = `Cost ${cost}: ${grouped(states)} ${states === 1 ? "state" : "states"} reached`;
  },
};

const player = new Player(solution);

/** @param {Act} act */
function perform(act) {
  button("solution").ariaPressed = `${act === solution}`;
  button("search").ariaPressed = `${act === search}`;
  const isLarge = Math.max(whole.width, whole.height) > CELLS_AT_FULL_SIZE;
  button("close-up").hidden = !(act === solution && isLarge && ground?.hasDetail);
  player.load(act);
}

button("solution").onclick = () => perform(solution);
button("search").onclick = () => perform(search);
button("close-up").onclick = () => {
  wantsCloseUp = !wantsCloseUp;
  button("close-up").ariaPressed = `${wantsCloseUp}`;
  solution.show(false);
};
matchMedia("(prefers-color-scheme: dark)").onchange = () => player.act.show(false);
element("acts", HTMLElement).hidden = beats.length === 0 || reel.moves === 0;
perform(beats.length > 0 && reel.moves === 0 ? search : solution);
