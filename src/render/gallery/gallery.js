/**
 * @typedef {object} Level
 * @property {string} name
 * @property {string | null} id
 * @property {string} tier
 * @property {Record<string, number | undefined>} metrics
 * @property {number} cols
 * @property {string} steps
 * @property {(number | null)[][]} frames The cell of each piece, before and after each step.
 */
/** @typedef {{level: Level, item: HTMLLIElement}} Card */

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
const field = (id) => /** @type {HTMLInputElement} */ (element(id));

/**
 * @param {string} tag
 * @param {...(string | Node)} children Strings become text, never markup.
 */
function make(tag, ...children) {
  const node = document.createElement(tag);
  node.append(...children);
  return node;
}

/** @type {Level[]} */
const levels = JSON.parse(element("data").textContent ?? "[]");
/** @type {Card[]} */
const cards = [...element("cards").querySelectorAll("li")].map((item, index) => ({ item, level: levels[index] }));
let shown = cards;

/** @param {Card} card */
function isWanted({ level }) {
  const [tier, min, max] = ["tier", "min", "max"].map((id) => field(id).value);
  const value = level.metrics[field("metric").value] ?? Number.NaN;
  return (
    (tier === "" || level.tier === tier) &&
    (min === "" || value >= Number(min)) &&
    (max === "" || value <= Number(max)) &&
    level.name.toLowerCase().includes(field("search").value.toLowerCase())
  );
}

function arrange() {
  const [metric, order] = [field("sort").value, Number(field("order").value)];
  /** @param {Card} card Without the metric, it comes last in either order. */
  const rank = ({ level }) => order * (level.metrics[metric] ?? order * Number.MAX_VALUE);
  shown = cards.filter(isWanted);
  if (metric !== "") shown.sort((a, b) => rank(a) - rank(b));
  else if (order < 0) shown.reverse();
  const list = document.createDocumentFragment();
  for (const { item } of shown) list.append(item);
  element("cards").replaceChildren(list);
  element("count").textContent = `${shown.length} of ${cards.length} levels. Choose one to step through its solution.`;
  drawHistogram();
}

function drawHistogram() {
  const counts = Array(10).fill(0);
  for (const { level } of shown) {
    const { difficulty } = level.metrics;
    if (difficulty !== undefined) counts[Math.min(9, Math.floor(difficulty / 10))] += 1;
  }
  const columns = counts.map((count, bin) => {
    const bar = make("span");
    bar.className = "bar";
    bar.style.height = `${(4 * count) / Math.max(1, ...counts)}rem`;
    return make("li", make("b", String(count)), bar, `${10 * bin}+`);
  });
  element("histogram").replaceChildren(...columns);
}

const dialog = /** @type {HTMLDialogElement} */ (element("player"));
const player = { card: cards[0], step: 0, timer: 0 };

/** @param {Card | undefined} card */
function openCard(card) {
  if (card === undefined) return;
  const { level, item } = card;
  player.card = card;
  element("stage").replaceChildren(...[...item.querySelectorAll("svg")].map((svg) => svg.cloneNode(true)));
  element("name").textContent = level.name;
  element("origin").textContent = [level.tier, level.id].filter(Boolean).join(", ");
  const facts = Object.entries(level.metrics).flatMap(([name, value]) => [make("dt", name), make("dd", String(value))]);
  element("facts").replaceChildren(...facts);
  field("slider").max = String(level.steps.length);
  seek(0);
  if (!dialog.open) dialog.showModal();
}

/** @param {number} wanted */
function showStep(wanted) {
  const { cols, frames, steps } = player.card.level;
  const step = Math.max(0, Math.min(wanted, steps.length));
  player.step = step;
  for (const piece of /** @type {NodeListOf<SVGElement>} */ (element("stage").querySelectorAll(".piece"))) {
    const cell = frames[step][Number(piece.dataset.slot)];
    piece.style.opacity = cell === null ? "0" : "1";
    if (cell !== null) piece.setAttribute("transform", `translate(${cell % cols} ${Math.floor(cell / cols)})`);
  }
  field("slider").value = String(step);
  const ending = step === steps.length ? ": solved" : "";
  element("position").textContent = steps === "" ? "No solution" : `Step ${step} of ${steps.length}${ending}`;
  // Only the letters near the step, as a solution can have many thousands.
  const latest = Math.max(0, step - 1);
  const first = latest - (latest % 200);
  element("past").textContent = (first > 0 ? "…" : "") + steps.slice(first, latest);
  element("present").textContent = steps.slice(latest, step);
  element("future").textContent = steps.slice(step, first + 200) + (first + 200 < steps.length ? "…" : "");
  if (step === steps.length) pause();
}

function pause() {
  clearInterval(player.timer);
  player.timer = 0;
  element("play").textContent = "Play";
}

/** @param {number} step */
function seek(step) {
  pause();
  showStep(step);
}

function togglePlaying() {
  if (player.timer !== 0) return pause();
  if (player.step === player.card.level.steps.length) showStep(0);
  player.timer = setInterval(() => showStep(player.step + 1), 160);
  element("play").textContent = "Pause";
}

/** @param {Card | undefined} card */
const focusCard = (card) => card?.item.querySelector("button")?.focus();

/** @type {Record<string, (() => void) | undefined>} */
const playerKeys = {
  ArrowLeft: () => seek(player.step - 1),
  ArrowRight: () => seek(player.step + 1),
  ArrowUp: () => openCard(shown[shown.indexOf(player.card) - 1]),
  ArrowDown: () => openCard(shown[shown.indexOf(player.card) + 1]),
  Home: () => seek(0),
  End: () => seek(Number.POSITIVE_INFINITY),
  " ": togglePlaying,
};

dialog.addEventListener("keydown", (event) => {
  const action = playerKeys[event.key];
  // Space presses a button that has the focus, as it does everywhere.
  const pressesButton = event.key === " " && event.target instanceof HTMLButtonElement;
  if (action === undefined || pressesButton || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  action();
});
dialog.addEventListener("close", () => {
  pause();
  focusCard(player.card);
});
element("back").addEventListener("click", () => seek(player.step - 1));
element("forward").addEventListener("click", () => seek(player.step + 1));
element("play").addEventListener("click", togglePlaying);
element("close").addEventListener("click", () => dialog.close());
element("slider").addEventListener("input", () => seek(Number(field("slider").value)));
element("controls").addEventListener("input", arrange);
element("controls").addEventListener("change", arrange);
element("controls").addEventListener("submit", (event) => event.preventDefault());

for (const card of cards) {
  card.item.addEventListener("click", () => openCard(card));
  card.item.addEventListener("keydown", (event) => {
    const columns = getComputedStyle(element("cards")).gridTemplateColumns.split(" ").length;
    const offset = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
    if (offset === undefined || event.altKey) return;
    event.preventDefault();
    focusCard(shown[shown.indexOf(card) + offset]);
  });
}
arrange();
