// Joins the parts into two timelines: the solution, and the search.

/** @import { View } from "./data.js" */
/** @import { Timeline } from "./player.js" */
import { readPicture } from "./data.js";
import { button, element, grouped } from "./dom.js";
import { loadGround } from "./ground.js";
import { MoveList } from "./list.js";
import { Player } from "./player.js";
import { Frames } from "./frames.js";
import { CELLS_AT_FULL_SIZE, Stage } from "./stage.js";

const CLOSE_UP_CELLS = 31;

const picture = await readPicture();
const ground = await loadGround(picture);
const frames = new Frames(picture.frames);
const stage = new Stage(frames, ground !== null);
const list = new MoveList(frames, (move) => {
  solution.at = move;
  select(solution);
});
const statusLine = element("status", HTMLElement);
const { snapshots } = picture;
let wantsCloseUp = false;

/** @type {View} */
const whole = { x: 0, y: 0, width: picture.size[0], height: picture.size[1] };

/**
 * The cells round the walker, or null unless they are wanted.
 * @param {number} move
 * @returns {View | null}
 */
function closeUp(move) {
  const walker = frames.trails.at(-1);
  if (!wantsCloseUp || !walker || !picture.cells) return null;
  const [[x, width], [y, height]] = picture.cells.map((cells, axis) => {
    const span = Math.min(cells, CLOSE_UP_CELLS);
    return [Math.max(0, Math.min(Math.round(walker.points[2 * move + axis] - span / 2), cells - span)), span];
  });
  return { x, y, width, height };
}

/** @type {Timeline} */
const solution = {
  last: frames.moves,
  at: 0,
  rate: () => (wantsCloseUp ? 12 : Math.max(2, frames.moves / 20)),
  show(animates) {
    const near = closeUp(this.at);
    frames.seek(this.at);
    ground?.paint(near ?? whole, near !== null, snapshots.length, false);
    stage.draw(near ?? whole, near !== null, this.at, animates);
    list.mark(this.at);
    const { name } = frames.delta(this.at);
    const move = `Move ${grouped(this.at)} of ${grouped(this.last)}: ${name}`;
    statusLine.textContent = this.at === 0 ? name[0].toUpperCase() + name.slice(1) : move;
  },
};

/** @type {Timeline} */
const search = {
  last: snapshots.length - 1,
  at: frames.moves === 0 ? snapshots.length - 1 : 0,
  rate: () => Math.max(4, snapshots.length / 10),
  show() {
    const isOver = this.at === this.last;
    frames.seek(0);
    ground?.paint(whole, false, this.at + 1, !isOver);
    stage.draw(whole, false, 0, false);
    list.unmark();
    const { cost, states } = snapshots[this.at];
    statusLine.textContent = `Cost ${cost}: ${grouped(states)} ${states === 1 ? "state" : "states"} reached`;
  },
};

const player = new Player(solution);

/** @param {Timeline} timeline */
function select(timeline) {
  button("solution").ariaPressed = `${timeline === solution}`;
  button("search").ariaPressed = `${timeline === search}`;
  const isLarge = Math.max(whole.width, whole.height) > CELLS_AT_FULL_SIZE;
  button("close-up").hidden = !(timeline === solution && isLarge && frames.trails.length > 0 && frames.moves > 0 && ground?.hasDetail);
  document.body.classList.toggle("searching", timeline === search);
  player.load(timeline);
  fit();
}

/** Keeps the controls on the first screen, and the list too where it is below them. */
function fit() {
  const [viewer, moves] = [element("viewer", HTMLElement), element("moves", HTMLElement)];
  stage.leaveRoomFor(moves.offsetTop > viewer.offsetTop + viewer.offsetHeight ? moves : viewer);
}

button("solution").onclick = () => select(solution);
button("search").onclick = () => select(search);
button("close-up").onclick = () => {
  wantsCloseUp = !wantsCloseUp;
  button("close-up").ariaPressed = `${wantsCloseUp}`;
  solution.show(false);
};
onresize = () => {
  fit();
  player.timeline.show(false);
};
matchMedia("(prefers-color-scheme: dark)").onchange = () => player.timeline.show(false);
element("timelines", HTMLElement).hidden = snapshots.length === 0 || frames.moves === 0;
select(snapshots.length > 0 && frames.moves === 0 ? search : solution);
