// One picture of a trial, with what was read at each spot. A wrong or missing piece takes a tap on the pad.
import { classes, html, t, useEffect, useState } from "../lib/ui.js";
import { Die, Piece, pieceButtonProps } from "../pieces/index.js";

const DICE = [..."123456"];

/** Returns the width and height of the picture at `url`, once it has loaded. */
function useSize(url) {
  const [size, setSize] = useState(null);
  useEffect(() => {
    const image = Object.assign(new Image(), { onload: () => setSize([image.width, image.height]), src: url });
  }, [url]);
  return size;
}

function Crop({ url, size, region, name }) {
  const [xs, ys] = [0, 1].map((axis) => region.corners.map((corner) => corner[axis] * (size?.[axis] ?? 1)));
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return html`<svg class="crop" viewBox=${[left, top, Math.max(...xs) - left, Math.max(...ys) - top].join(" ")} role="img" aria-label=${name}>
    ${size && html`<image href=${url} width=${size[0]} height=${size[1]} />`}
  </svg>`;
}

/** `next` is a ref for the button that confirms. `children` are further buttons. */
export function SampleCheck({ kind, camera, sample, spots, url, next, onCheck, children }) {
  const size = useSize(url);
  const given = ({ spot, count }) => Array.from({ length: count }, (_, n) => (sample.confirmed[spot] ?? sample.sights[spot].pieces)[n] ?? null);
  const [hands, setHands] = useState(() => spots.map(given));
  const [tapped, setTapped] = useState(null);
  const blank = hands.findIndex((hand) => hand.includes(null));
  // The hand and the piece that the pad enters: the one that was tapped, or else the first that is missing.
  const target = tapped ?? (blank < 0 ? null : [blank, hands[blank].indexOf(null)]);
  const isTarget = (row, index) => target?.[0] === row && target[1] === index;
  useEffect(() => document.querySelector('.sight [aria-pressed="true"]')?.scrollIntoView({ block: "nearest" }), [String(target)]);
  const pick = (face) => {
    setHands(hands.map((hand, row) => hand.map((old, index) => (isTarget(row, index) ? face : old))));
    setTapped(null);
    next.current.focus({ preventScroll: true });
  };
  const send = () => blank < 0 && onCheck(Object.fromEntries(spots.map(({ spot }, row) => [spot, hands[row].join(" ")])));
  const typed = (event) => kind === "dice" && target && DICE.includes(event.key) && pick(event.key);
  const changed = spots.some((each, row) => String(hands[row]) !== String(given(each)));

  const drawn = (face) =>
    kind === "dice" ? html`<${Die} value=${face && Number(face)} />` : html`<${Piece} face=${face} kind=${kind} unknown=${!face} />`;
  const sight = ({ spot, name }, row) => {
    const { sure, pieces } = sample.sights[spot];
    const verdict = sure ? t("Sure") : pieces.length ? t("Unsure") : t("Nothing read");
    return html`<div class="sight" key=${spot} data-sight=${spot}>
      <span><b>${name}</b> <span class=${classes("badge", sure ? "good" : "warn")}>${verdict}</span></span>
      <${Crop} url=${url} size=${size} region=${camera.regions[spot]} name=${name} />
      <div class="row">
        ${hands[row].map(
          (face, index) => html`<button data-face=${face ?? ""} aria-pressed=${isTarget(row, index)}
            onClick=${() => setTapped(isTarget(row, index) ? null : [row, index])}>${drawn(face)}</button>`,
        )}
      </div>
    </div>`;
  };
  const key = (face) =>
    html`<button data-piece=${face} onClick=${() => pick(face)} ...${kind === "dice" ? { children: drawn(face) } : pieceButtonProps(face, kind)} />`;
  return html`<div class="stack" onKeyDown=${typed}>
    <p class="lead">${blank < 0 ? t("Check against the table. Tap any piece that is wrong.") : t("Enter the pieces that were not read.")}</p>
    <div class="sights">${spots.map(sight)}</div>
    ${target && html`<div class=${classes("piece-pad", kind)}>${(kind === "dice" ? DICE : Object.keys(camera.pack.copies)).map(key)}</div>`}
    <div class="row actions">
      <button ref=${next} class=${classes(blank < 0 && "primary")} aria-disabled=${blank >= 0} onClick=${send}>
        ${changed || blank >= 0 ? t("Confirm") : t("They are right")}
      </button>
      ${children}
    </div>
  </div>`;
}
