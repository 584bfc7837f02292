// The box for a program. Its line numbers and its marks are drawn behind the text.

import { one } from "../src/lesson/page/page.js";
import { scrollToLine } from "./boxes.js";
import { part } from "./core.js";

export const sourceBox = part("source");

/** @type {{lines: number[], text: string}} The lines at fault, and the text in which they were found. */
let marked = { lines: [], text: "" };

/** @returns {number[]} Where the marked lines are now. One that has been edited loses its mark. */
function presentMarks() {
  const [before, now] = [marked.text, sourceBox.value].map((text) => text.split("\n"));
  const added = now.length - before.length;
  /** @param {number} line */
  const placeOf = (line) => [line, line + added].find((place) => now[place - 1] === before[line - 1]) ?? [];
  return marked.lines.flatMap(placeOf);
}

function followScrolling() {
  part("gutter").style.translate = `0 ${-sourceBox.scrollTop}px`;
}

export function drawGutter() {
  const numbers = sourceBox.value.split("\n").map((_, index) => index + 1);
  const marks = presentMarks().map((line) => {
    const mark = Object.assign(document.createElement("div"), { className: "faulty", textContent: String(line) });
    mark.style.top = `${line - 1}lh`;
    return mark;
  });
  one(part("gutter"), "div").replaceChildren(numbers.join("\n"), ...marks);
  followScrolling();
}

/** @type {(lines: number[], text: string) => void} */
export function markLines(lines, text) {
  const isNews = String(lines) !== String(marked.lines);
  marked = { lines, text };
  // The box does not move under somebody who has started to edit.
  if (isNews && lines.length > 0 && text === sourceBox.value) scrollToLine(sourceBox, lines[0]);
  drawGutter();
}

sourceBox.addEventListener("input", drawGutter);
sourceBox.addEventListener("scroll", followScrolling);
