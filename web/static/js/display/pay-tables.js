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
  const [pages, setPages] = useState(1);
  const [turns, setTurns] = useState(0);
  const page = turns % pages;
  useEffect(() => {
    const timer = setInterval(() => setTurns((was) => was + 1), PAGE_MS);
    return () => clearInterval(timer);
  }, []);
  useLayoutEffect(() => {
    const element = box.current;
    const layOut = () => setPages(show(element, page));
    const resized = new ResizeObserver(() => requestAnimationFrame(layOut));
    resized.observe(element);
    layOut();
    return () => resized.disconnect();
  }, [tables, page]);
  const section = ({ title, limits, lines, rows }) => html`<section data-rows=${rows.length}>
    <h2>${title} ${limits && html`<small>${t("Stake {limits}", { limits: rangeText(limits) })}</small>`}</h2>
    <dl>${rows.map(([hand, pays]) => html`<div><dt>${hand}</dt><dd>${pays}</dd></div>`)}</dl>
    ${lines.map((line) => html`<p>${line}</p>`)}
  </section>`;
  return html`<div class="paged">
    <div ref=${box} class="pay-tables">${parts.map(section)}</div>
    <p class=${classes("page-number", pages === 1 && "only")}>${t("Pay tables, page {page} of {pages}", { page: page + 1, pages })}</p>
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

/** Fills pages with as many tables as stay legible, and shows one in the largest type that fits. Returns the number of pages. */
function show(box, page) {
  const sections = [...box.children];
  const fits = (shown, size) => {
    box.style.fontSize = `${size}em`;
    for (const each of sections) {
      each.hidden = !shown.includes(each);
      each.classList.toggle("halved", shown.length === 1 && each.dataset.rows > 6);
    }
    return box.scrollHeight <= box.clientHeight && box.scrollWidth <= box.clientWidth;
  };
  const pages = [];
  for (const section of sections) {
    if (pages.length && fits([...pages.at(-1), section], LEGIBLE)) pages.at(-1).push(section);
    else pages.push([section]);
  }
  let size = LARGEST;
  while (!fits(pages[page % pages.length] ?? [], size) && size > SMALLEST) size -= STEP;
  return pages.length || 1;
}
