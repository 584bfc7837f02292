// Shows the lesson's numbers and listens to its controls. Nothing is solved here.

/**
 * @typedef {object} Cell
 * @property {number} left
 * @property {number} limit
 * @property {string} heading
 * @property {string} total
 * @property {{reads: number, name: string, arithmetic: string, best: boolean}[]} takes
 */

/** @typedef {{cells: Cell[], sweep: number[] | null, idea: string, ideaWithNoCoins: string}} Sheet */
/** @typedef {{most: number, take: number, coins: string, score?: string}} Turn */
/** @typedef {(first: number) => Promise<Turn[]>} TurnSource */

/** @type {(root: ParentNode, selector: string) => HTMLElement[]} */
export const all = (root, selector) => /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);

/** @type {(root: ParentNode, selector: string) => HTMLElement} */
export const one = (root, selector) => all(root, selector)[0];

/** @type {(root: ParentNode, selector: string) => HTMLInputElement[]} */
const inputs = (root, selector) => /** @type {HTMLInputElement[]} */ (all(root, selector));

/** @type {(tag: string, text: string, className?: string) => HTMLElement} */
const element = (tag, text, className = "") =>
  Object.assign(document.createElement(tag), { textContent: text, className });

/** @type {(number: number) => string} */
const grouped = (number) => number.toLocaleString("en");

/** @type {(boxes: HTMLElement[], name: string, has: (index: number) => boolean) => void} */
const mark = (boxes, name, has) =>
  boxes.forEach((box, index) => box.classList.toggle(name, has(index)));

/** @type {(root: ParentNode) => any} */
const dataOf = (root) => JSON.parse(one(root, ":scope > script").textContent ?? "");

// The reader's choices are kept in the history, and both the controls and the page are drawn
// from them. So the two agree after Back or a reload. Those of another edition of the file are ignored.

const { edition } = document.body.dataset;

/** @type {() => Record<string, string> | undefined} */
const choices = () => (history.state?.edition === edition ? history.state?.lesson : undefined);

/** @type {(key: string) => string | undefined} */
const recall = (key) => choices()?.[key];

/** @type {(key: string, value: string) => void} */
function remember(key, value) {
  try {
    history.replaceState({ edition, lesson: { ...choices(), [key]: value } }, "");
  } catch {
    // A browser limits how often this may be done. The next choice will be kept.
  }
}

/** @type {(radios: HTMLInputElement[], key: string, usual: string, show: (value: string) => void) => void} */
function radioGroup(radios, key, usual, show) {
  const first = radios.find((radio) => radio.value === recall(key) && !radio.disabled)?.value ?? usual;
  for (const radio of radios) {
    radio.checked = radio.value === first;
    radio.addEventListener("change", () => {
      remember(key, radio.value);
      show(radio.value);
    });
  }
  show(first);
}

/**
 * Wires up a section's buttons and slider, and returns a function that redraws it.
 * @param {HTMLElement} section
 * @param {string} key
 * @param {(step: number, say: (text: string) => void) => void | Promise<void>} show Draws a step.
 */
function stepper(section, key, show) {
  const [slider] = inputs(section, "[type=range]");
  const redraw = () => show(slider.valueAsNumber, (text) => (one(section, ".status").textContent = text));
  // A step may change the height of what is above the buttons, but they must stay under the finger.
  const redrawInPlace = async () => {
    const { top } = slider.getBoundingClientRect();
    await redraw();
    scrollBy(0, slider.getBoundingClientRect().top - top);
  };
  for (const button of all(section, "[data-by]")) {
    button.addEventListener("click", () => {
      slider.valueAsNumber += Number(button.dataset.by);
      remember(key, slider.value);
      redrawInPlace();
    });
  }
  slider.addEventListener("input", redrawInPlace);
  slider.addEventListener("change", () => remember(key, slider.value));
  slider.value = recall(key) ?? slider.min;
  return redraw;
}

/** @type {(turn: Turn, index: number) => HTMLElement} */
function drawTurn({ take, coins }, index) {
  const item = element("li", "", ["first", "second"][index % 2]);
  const values = coins.split(" ");
  item.append(element("span", ["1st", "2nd"][index % 2], "who"));
  item.append(...values.map((value) => element("span", value, "coin")));
  if (take > values.length) item.append(element("span", `and ${grouped(take - values.length)} more`, "more"));
  return item;
}

/** @type {(section: HTMLElement, source?: TurnSource) => void} */
function lineOfPlay(section, source) {
  const [inView, length] = [section.dataset.inView, inputs(section, "[type=range]")[0].max].map(Number);
  /** @type {Turn[]} */
  const held = source ? [] : dataOf(section);
  let wanted = 0;
  stepper(section, "turn", async (step, say) => {
    const first = step - 1 - ((step - 1) % inView);
    wanted = step;
    const turns = source ? await source(first) : held.slice(first, first + inView);
    if (wanted !== step || turns.length === 0) return;
    const items = turns.map((turn, offset) => drawTurn(turn, first + offset));
    mark(items, "waiting", (offset) => first + offset >= step);
    mark(items, "current", (offset) => first + offset === step - 1);
    const later = length - first - turns.length;
    if (later > 0) items.push(element("li", `and ${grouped(later)} more ${later > 1 ? "turns" : "turn"}`, "more"));
    one(section, ".takes").replaceChildren(...items);
    reveal([one(section, ".current")]);
    const { most, take, score } = turns[step - 1 - first];
    const player = ["second", "first"][step % 2];
    say(
      `Turn ${grouped(step)} of ${grouped(length)}: the ${player} player may take up to ${grouped(most)}, ` +
        `and takes ${grouped(take)}.${score ? ` The score is ${score}.` : ""}`,
    );
  })();
}

/** @type {(section: HTMLElement) => HTMLElement[]} The table's cells, in the order of the sheet. */
const boxesOf = (section) =>
  all(section, "[data-cell]").sort((a, b) => Number(a.dataset.cell) - Number(b.dataset.cell));

/** @type {(boxes: HTMLElement[]) => DOMRect} */
function boundsOf(boxes) {
  const rects = boxes.map((box) => box.getBoundingClientRect());
  const [left, top] = [Math.min(...rects.map((rect) => rect.left)), Math.min(...rects.map((rect) => rect.top))];
  const [right, bottom] = [Math.max(...rects.map((rect) => rect.right)), Math.max(...rects.map((rect) => rect.bottom))];
  return new DOMRect(left, top, right - left, bottom - top);
}

/** @type {(frame: HTMLElement) => DOMRect} The part of a frame that its headings do not cover. */
function openingOf(frame) {
  const { left, top } = frame.getBoundingClientRect();
  const side = one(frame, "tbody th")?.offsetWidth ?? 0;
  const heading = one(frame, "thead, h3")?.offsetHeight ?? 0;
  return new DOMRect(left + side, top + heading, frame.clientWidth - side, frame.clientHeight - heading);
}

/** @param {HTMLElement[]} boxes Scrolls their frame, and not the page, to as many as fit, the first first. */
function reveal(boxes) {
  const frame = /** @type {HTMLElement} */ (boxes[0].closest(".scroll, .working"));
  const opening = openingOf(frame);
  const shown = boxes.slice(0, 1);
  for (const box of boxes) {
    const { width, height } = boundsOf([...shown, box]);
    if (width <= opening.width && height <= opening.height) shown.push(box);
  }
  const wanted = boundsOf(shown);
  const isAcross = wanted.left >= opening.left && wanted.right <= opening.right;
  const isDown = wanted.top >= opening.top && wanted.bottom <= opening.bottom;
  frame.scrollBy(
    isAcross ? 0 : wanted.x - opening.x + (wanted.width - opening.width) / 2,
    isDown ? 0 : wanted.y - opening.y + (wanted.height - opening.height) / 2,
  );
}

/** @param {HTMLElement} section */
const unfold = (section) => all(section, ".folded").forEach((cell) => cell.classList.remove("folded"));

/** @param {HTMLElement} section Shows the chosen cell with those that it reads. */
function revealReads(section) {
  const table = one(section, "table");
  const cells = /** @type {HTMLTableCellElement[]} */ ([...all(table, ".chosen"), ...all(table, ".read")]);
  unfold(section);
  // On a narrow screen, the columns between those that matter are folded into thin strips.
  if (matchMedia("(width < 46rem)").matches && boundsOf(cells).width > openingOf(one(section, ".scroll")).width) {
    const columns = cells.map((cell) => cell.cellIndex);
    const [first, last] = [Math.min(...columns), Math.max(...columns)];
    for (const row of all(table, "tr:not(:has(.axis))")) {
      mark(all(row, "th, td"), "folded", (column) => first < column && column < last && !columns.includes(column));
    }
  }
  reveal(cells);
}

/**
 * Writes out every take of a cell, but for those that its left neighbour has tried.
 * @type {(section: HTMLElement, sheet: Sheet, cell: Cell, neighbour?: Cell) => void}
 */
function showArithmetic(section, sheet, cell, neighbour) {
  const tried = neighbour?.takes.length ?? 0;
  /** @type {(what: string, value: string, isBest: boolean) => HTMLElement} */
  const row = (what, value, isBest) => {
    const item = element("li", "", isBest ? "best" : "");
    item.append(element("span", what), " ", element("span", isBest ? `${value} ✓ best` : value));
    return item;
  };
  const rows = cell.takes.map(({ name, arithmetic, best }, index) =>
    row(`take ${index + 1} → ${name}`, arithmetic, best),
  );
  const list = element("ol", "");
  if (neighbour) list.append(row(`takes up to ${tried}`, neighbour.heading, neighbour.total === cell.total));
  list.append(...rows.slice(tried));
  const idea = cell.left === 0 ? sheet.ideaWithNoCoins : sheet.idea;
  const panel = one(section, ".working");
  panel.replaceChildren(element("h3", cell.heading), element("p", idea), list);
  panel.scrollTop = 0;
  all(panel, ".best").slice(0, 1).forEach((best) => reveal([best]));
}

/** @type {(cells: Cell[], left: number, limit: number) => number} The cell for a position, or -1. */
function cellAt(cells, left, limit) {
  const reaching = cells.findIndex((cell) => cell.left === left && cell.limit >= limit);
  return reaching >= 0 ? reaching : cells.findLastIndex((cell) => cell.left === left);
}

/**
 * Returns a function that chooses the cell of a position such as "3,2".
 * @type {(section: HTMLElement, sheet: Sheet, onChoice: (position: string) => void) => (position: string) => void}
 */
function heatMap(section, sheet, onChoice) {
  const [boxes, { cells }] = [boxesOf(section), sheet];
  /** @param {number} chosen */
  const show = (chosen) => {
    const read = new Set(cells[chosen].takes.map((take) => take.reads));
    mark(boxes, "chosen", (index) => index === chosen);
    mark(boxes, "read", (index) => read.has(index));
    boxes.forEach((box, index) => {
      box.tabIndex = index === chosen ? 0 : -1;
      box.ariaSelected = String(index === chosen);
    });
    showArithmetic(section, sheet, cells[chosen]);
  };
  /** @param {number} chosen */
  const choose = (chosen) => {
    show(chosen);
    onChoice(`${cells[chosen].left},${cells[chosen].limit}`);
    boxes[chosen].focus({ preventScroll: true });
  };
  boxes.forEach((box, index) => {
    const { left, limit } = cells[index];
    // A cell that is pointed at stays where it is.
    box.addEventListener("click", () => {
      const { x } = box.getBoundingClientRect();
      choose(index);
      unfold(section);
      one(section, ".scroll").scrollBy(box.getBoundingClientRect().x - x, 0);
    });
    box.addEventListener("keydown", (event) => {
      /** @type {Record<string, number | undefined>} */
      const targets = {
        ArrowUp: cellAt(cells, left + 1, limit),
        ArrowDown: cellAt(cells, left - 1, limit),
        ArrowLeft: cells[index - 1]?.left === left ? index - 1 : index,
        ArrowRight: cells[index + 1]?.left === left ? index + 1 : index,
      };
      const target = targets[event.key];
      if (target === undefined || event.altKey) return;
      event.preventDefault();
      choose(target < 0 ? index : target);
      revealReads(section);
      one(section, ".split").scrollIntoView({ block: "nearest" });
    });
  });
  return (position) => {
    const [left, limit] = position.split(",").map(Number);
    show(Math.max(0, cellAt(cells, left, limit)));
    revealReads(section);
  };
}

/** @type {(section: HTMLElement, sheet: Sheet, key: string) => () => void} Returns a function that redraws it. */
function fillingOrder(section, sheet, key) {
  const [boxes, slots, { cells, sweep }] = [boxesOf(section), all(section, ".array li"), sheet];
  let method = "cubic";
  /** @param {number} index The cell that it starts from, under the present method. */
  const neighbourOf = (index) =>
    method !== "cubic" && cells[index - 1]?.left === cells[index].left ? cells[index - 1] : undefined;
  /** @param {number} index */
  const newTakes = (index) => cells[index].takes.slice(neighbourOf(index)?.takes.length ?? 0);

  const redraw = stepper(section, `${key}-step`, (step, say) => {
    const order = method === "sweep" && sweep ? sweep : [...cells.keys()].slice(1);
    const filled = [0, ...order.slice(0, step)];
    const chosen = filled[step];
    const reads = new Set(newTakes(chosen).map((take) => take.reads));
    if (neighbourOf(chosen)) reads.add(chosen - 1);
    const newest = new Map(filled.map((index) => [cells[index].left, index]));
    const known = new Set(filled);
    const kept = method === "sweep" ? new Set(newest.values()) : known;

    all(section, "[data-method]").forEach((part) => (part.hidden = part.dataset.method !== method));
    mark(boxes, "empty", (index) => !known.has(index));
    mark(boxes, "forgotten", (index) => known.has(index) && !kept.has(index));
    mark(boxes, "chosen", (index) => index === chosen);
    mark(boxes, "read", (index) => reads.has(index));
    mark(slots, "chosen", (left) => newest.get(left) === chosen);
    mark(slots, "read", (left) => reads.has(newest.get(left) ?? NaN));
    slots.forEach((slot, left) => (one(slot, "span").textContent = cells[newest.get(left) ?? NaN]?.total ?? "·"));
    showArithmetic(section, sheet, cells[chosen], neighbourOf(chosen));
    revealReads(section);
    one(section, ".tried").textContent = grouped(filled.reduce((takes, index) => takes + newTakes(index).length, 0));
    one(section, ".kept").textContent = grouped(kept.size);
    say(step > 0 ? `Cell ${step} of ${order.length}: ${cells[chosen].heading}` : "Only the row for no coins is known.");
  });
  radioGroup(inputs(section, "[type=radio]"), `${key}-method`, method, (value) => {
    method = value;
    redraw();
  });
  return redraw;
}

/** @param {HTMLElement} root The table under each index, and the switch between them. */
function tables(root) {
  const remembered = recall("cell");
  let position = remembered ?? root.dataset.focus ?? "";
  const redraws = all(root, ".sheet").map((part) => {
    const sheet = /** @type {Sheet} */ (dataOf(part));
    const choose = heatMap(one(part, ".heat"), sheet, (chosen) => remember("cell", (position = chosen)));
    const refill = fillingOrder(one(part, ".filling"), sheet, part.dataset.index ?? "");
    return () => {
      choose(position);
      refill();
    };
  });
  radioGroup(inputs(root, "[name=index]"), "index", root.dataset.shown ?? "", (index) => {
    // The app's form for choosing a cell stands beside the tables.
    all(root.parentElement ?? root, "[data-index]").forEach((part) => (part.hidden = part.dataset.index !== index));
    redraws.forEach((redraw) => redraw());
  });
  if ("asked" in root.dataset && !remembered) {
    const target = one(root, "#cell, .sheet:not([hidden]) .heat .split");
    // The line of play above it is drawn a moment later.
    requestAnimationFrame(() => target.scrollIntoView({ block: "center" }));
  }
}

/**
 * Brings to life whichever parts of the lesson are under `root`.
 * @param {HTMLElement} root
 * @param {TurnSource} [turns] Where the turns come from, if the page does not hold them.
 */
export function showLesson(root, turns) {
  all(root, "#line").forEach((section) => lineOfPlay(section, turns));
  all(root, ".method").forEach(tables);
  all(root, ".theirs .wrong").forEach((cell) => reveal([cell]));
}
