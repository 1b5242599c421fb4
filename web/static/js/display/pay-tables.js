// The display's pay tables. Those that cannot all be read at once take turns, a page at a time.
import { rangeText } from "../lib/money.js";
import { classes, html, t, useEffect, useLayoutEffect, useRef, useState } from "../lib/ui.js";

const PAGE_MS = 10000;
// In ems of the board. The legible size is 32 pixels at 1920 by 1080.
const [LARGEST, LEGIBLE, SMALLEST, STEP] = [1.5, 0.9, 0.3, 0.025];
// A longer table is cut into equal parts.
const MOST_ROWS = 16;

export function PayTables({ tables }) {
  const box = useRef();
  const parts = tables.flatMap(cut);
  // Each page is a list of indexes into `parts`.
  const [pages, setPages] = useState([[]]);
  const [turns, setTurns] = useState(0);
  const page = turns % pages.length;
  useEffect(() => {
    const timer = setInterval(() => setTurns((was) => was + 1), PAGE_MS);
    return () => clearInterval(timer);
  }, []);
  useLayoutEffect(() => {
    const element = box.current;
    const layOut = () => setPages(paginate(element));
    const resized = new ResizeObserver(() => requestAnimationFrame(layOut));
    resized.observe(element);
    layOut();
    return () => resized.disconnect();
  }, [JSON.stringify(tables)]);
  useLayoutEffect(() => {
    let size = LARGEST;
    while (!fits(box.current, pages[page], size) && size > SMALLEST) size -= STEP;
  }, [pages, page]);
  const section = ({ title, limits, lines, rows }) => html`<section data-rows=${rows.length}>
    <h2>${title} ${limits && html`<small>${t("Stake {limits}", { limits: rangeText(limits) })}</small>`}</h2>
    <dl>${rows.map(([hand, pays]) => html`<div><dt>${hand}</dt><dd>${pays}</dd></div>`)}</dl>
    ${lines.map((line) => html`<p>${line}</p>`)}
  </section>`;
  return html`<div class="paged">
    <div ref=${box} class="pay-tables">${parts.map(section)}</div>
    <p class=${classes("page-number", pages.length === 1 && "only")}>${t("Pay tables, page {page} of {pages}", { page: page + 1, pages: pages.length })}</p>
  </div>`;
}

function cut(table) {
  const count = Math.ceil(table.rows.length / MOST_ROWS) || 1;
  const each = Math.ceil(table.rows.length / count);
  return Array.from({ length: count }, (_, index) => ({
    ...table,
    title: index ? t("{title}, continued", table) : table.title,
    rows: table.rows.slice(index * each, (index + 1) * each),
  }));
}

/** Fills each page with as many tables as stay legible. */
function paginate(box) {
  const pages = [[]];
  for (let index = 0; index < box.children.length; index++) {
    if (!index || fits(box, [...pages.at(-1), index], LEGIBLE)) pages.at(-1).push(index);
    else pages.push([index]);
  }
  return pages;
}

/** Shows just those tables, in type of that size, and returns whether they fit. */
function fits(box, shown, size) {
  box.style.fontSize = `${size}em`;
  // Lines wrap only when that is needed to stay legible.
  box.classList.toggle("wrapped", size < LEGIBLE + STEP && shown.length === 1);
  [...box.children].forEach((each, index) => {
    each.hidden = !shown.includes(index);
    each.classList.toggle("halved", shown.length === 1 && each.dataset.rows > 6);
  });
  return box.scrollHeight <= box.clientHeight && box.scrollWidth <= box.clientWidth;
}
