// Shows numbers that the page already holds. Nothing is solved here.

/**
 * @typedef {object} Cell
 * @property {number} left
 * @property {number} limit
 * @property {string} sum
 * @property {string} total
 * @property {[number, string][]} takes For each take: the cell handed over, and its worth.
 */

/** @typedef {{cells: Cell[], sweep: number[], selected: number}} Data */

/** @type {(root: ParentNode, selector: string) => HTMLElement[]} */
const all = (root, selector) => /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);

/** @type {(root: ParentNode, selector: string) => HTMLElement} */
const one = (root, selector) => all(root, selector)[0];

/** @type {(tag: string, text: string, className?: string) => HTMLElement} */
const element = (tag, text, className = "") =>
  Object.assign(document.createElement(tag), { textContent: text, className });

/** @type {(cell: Cell) => string} */
const nameOf = (cell) => `best[${cell.left}][${cell.limit}]`;

/** @type {(cell: Cell, from: Cell) => string} */
const minus = (cell, from) =>
  `${cell.sum} − ${from.total.startsWith("-") ? `(${from.total})` : from.total}`;

/** @type {(section: HTMLElement) => HTMLElement[]} The table's cells, by index. */
const boxesOf = (section) =>
  all(section, "[data-cell]").sort((a, b) => Number(a.dataset.cell) - Number(b.dataset.cell));

/** @type {(boxes: HTMLElement[], name: string, has: (index: number) => boolean) => void} */
const mark = (boxes, name, has) =>
  boxes.forEach((box, index) => box.classList.toggle(name, has(index)));

/** @param {HTMLElement} box Scrolls to it within its table, and leaves the page where it is. */
function reveal(box) {
  const frame = /** @type {HTMLElement} */ (box.closest(".scroll"));
  const [inner, outer] = [box, frame].map((part) => part.getBoundingClientRect());
  frame.scrollBy(inner.x - outer.x - outer.width / 2, inner.y - outer.y - outer.height / 2);
}

/**
 * Wires up a section's buttons and slider, and returns a function that redraws it.
 * @param {HTMLElement} section
 * @param {(step: number) => string} show Draws a step, and says what happened in it.
 * @returns {() => void}
 */
function stepper(section, show) {
  const slider = /** @type {HTMLInputElement} */ (one(section, "[type=range]"));
  const redraw = () => {
    one(section, ".status").textContent = show(slider.valueAsNumber);
  };
  for (const button of all(section, "[data-by]")) {
    button.addEventListener("click", () => {
      slider.valueAsNumber += Number(button.dataset.by);
      redraw();
    });
  }
  slider.addEventListener("input", redraw);
  redraw();
  return redraw;
}

/** @param {HTMLElement} section */
function lineOfPlay(section) {
  const takes = all(section, ".takes li");
  stepper(section, (step) => {
    mark(takes, "waiting", (turn) => turn >= step);
    mark(takes, "current", (turn) => turn === step - 1);
    return takes[step - 1]?.dataset.story ?? "No coin has been taken yet.";
  });
}

/** @type {(cell: Cell, cells: Cell[]) => HTMLElement[]} */
function arithmetic(cell, cells) {
  const title = element("h3", `${nameOf(cell)} = ${cell.total}`);
  if (cell.left === 0) return [title, element("p", "With no coins left there is nothing to collect.")];
  const list = element("ol", "");
  cell.takes.forEach(([handed, worth], index) => {
    const best = worth === cell.total;
    const sum = `${minus(cell, cells[handed])} = ${worth}${best ? " ✓ best" : ""}`;
    const item = element("li", "", best ? "best" : "");
    item.append(element("span", `take ${index + 1} → ${nameOf(cells[handed])}`), " ", element("span", sum));
    list.append(item);
  });
  const idea = `A take is worth the sum of the coins left, less the cell that the opponent gets.`;
  return [title, element("p", idea), list];
}

/** @type {(section: HTMLElement, data: Data) => void} */
function heatMap(section, { cells, selected }) {
  const boxes = boxesOf(section);
  /** @param {number} chosen */
  const choose = (chosen) => {
    const read = new Set(cells[chosen].takes.map(([handed]) => handed));
    mark(boxes, "chosen", (index) => index === chosen);
    mark(boxes, "read", (index) => read.has(index));
    boxes.forEach((box, index) => (box.tabIndex = index === chosen ? 0 : -1));
    one(section, ".working").replaceChildren(...arithmetic(cells[chosen], cells));
  };
  /** @type {Record<string, [number, number] | undefined>} */
  const arrows = { ArrowUp: [1, 0], ArrowDown: [-1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
  boxes.forEach((box, index) => {
    // Not `pointerenter`, which also fires when the keys scroll a cell under a resting pointer.
    box.addEventListener("pointermove", () => box.classList.contains("chosen") || choose(index));
    box.addEventListener("focus", () => choose(index));
    box.addEventListener("keydown", (event) => {
      const arrow = arrows[event.key];
      if (!arrow) return;
      event.preventDefault();
      const left = cells[index].left + arrow[0];
      const limit = Math.min(cells[index].limit + arrow[1], Math.max(left, 1));
      boxes[cells.findIndex((cell) => cell.left === left && cell.limit === limit)]?.focus();
    });
  });
  choose(selected);
}

/**
 * The cells that filling one cell reads, and its arithmetic.
 * @type {(method: string, index: number, cells: Cell[]) => [number[], string]}
 */
function fillingOf(method, index, cells) {
  const cell = cells[index];
  const takes = method === "cubic" ? cell.takes : cell.takes.slice(-1);
  const reads = takes.map(([handed]) => handed);
  const terms = reads.map((handed) => minus(cell, cells[handed]));
  if (takes.length < cell.takes.length) {
    reads.push(index - 1);
    terms.unshift(cells[index - 1].total);
  }
  if (terms.length > 4) terms.splice(2, terms.length - 3, "…");
  const sum = terms.length > 1 ? `max(${terms.join(", ")})` : terms[0];
  return [reads, `${nameOf(cell)} = ${sum} = ${cell.total}`];
}

/** @type {(section: HTMLElement, data: Data) => void} */
function fillingOrder(section, { cells, sweep }) {
  const boxes = boxesOf(section);
  const slots = all(section, ".array li");
  const redraw = stepper(section, (step) => {
    const method = /** @type {HTMLInputElement} */ (one(section, ":checked")).value;
    const order = method === "sweep" ? sweep : [...cells.keys()].slice(1);
    const filled = [0, ...order.slice(0, step)];
    const chosen = filled[step];
    const [reads, sum] = step > 0 ? fillingOf(method, chosen, cells) : [[-1], ""];
    const newest = new Map(filled.map((index) => [cells[index].left, index]));
    const known = new Set(filled);
    const kept = method === "sweep" ? new Set(newest.values()) : known;

    all(section, "[data-method]").forEach((part) => (part.hidden = part.dataset.method !== method));
    mark(boxes, "empty", (index) => !known.has(index));
    mark(boxes, "forgotten", (index) => known.has(index) && !kept.has(index));
    mark(boxes, "chosen", (index) => index === chosen);
    mark(boxes, "read", (index) => reads.includes(index));
    mark(slots, "chosen", (left) => newest.get(left) === chosen);
    mark(slots, "read", (left) => reads.includes(newest.get(left) ?? NaN));
    slots.forEach((slot, left) => {
      one(slot, "span").textContent = cells[newest.get(left) ?? NaN]?.total ?? "·";
    });
    reveal(boxes[chosen]);
    const tried = filled.reduce((takes, index) => takes + cells[index].takes.length, 0);
    one(section, "#tried").textContent = String(method === "cubic" ? tried : step);
    one(section, "#kept").textContent = String(kept.size);
    return step > 0 ? `Cell ${step} of ${order.length}: ${sum}` : "Only the row for no coins is known.";
  });
  one(section, "fieldset").addEventListener("change", redraw);
}

all(document, "#line").forEach(lineOfPlay);
for (const script of all(document, "#data")) {
  const data = /** @type {Data} */ (JSON.parse(script.textContent ?? ""));
  heatMap(one(document, "#table"), data);
  fillingOrder(one(document, "#filling"), data);
}
