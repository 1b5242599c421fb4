// How an attempt at teaching scored, with the pictures that it misread or left out.
import { useJson } from "../lib/hooks.js";
import { tableUrl } from "../lib/http.js";
import { html, t, useEffect, useRef, useState } from "../lib/ui.js";
import { Die, Hand } from "../pieces/index.js";

export function Result({ table, kind, result, onReject }) {
  const row = (name, score) => html`<tr>
    <th scope="row">${name}</th>
    <td class="number">${score.right_and_sure}</td>
    <td class="number">${score.asks}</td>
    <td class=${score.sure_and_wrong ? "number bad" : "number"}>${score.sure_and_wrong}</td>
  </tr>`;
  const example = (label, more) => html`<${Example} key=${`${label.entry} ${label.spot}`} ...${{ table, kind, label }}>${more}<//>`;
  const rejection = (label) =>
    label.rejected
      ? html`<span class="badge warn">${t("Left out from now on")}</span>`
      : html`<button onClick=${() => onReject(label)}>${t("It was entered wrongly")}</button>`;
  return html`<h3>${t("Score on {count} pictures that were kept aside", { count: result.kept_aside })}</h3>
    <table class="scores">
      <thead>
        <tr>
          <td></td>
          ${[t("Right and sure"), t("Asks"), t("Sure and wrong")].map((name) => html`<th scope="col" class="number">${name}</th>`)}
        </tr>
      </thead>
      <tbody>${row(t("Before teaching"), result.before)}${row(t("After teaching"), result.after)}</tbody>
    </table>
    <p class="muted">
      ${t("Examples learnt from: {learnt}. Left out, as the faces did not fit the picture: {left}.", {
        learnt: result.learnt_from,
        left: result.left_out.length,
      })}
    </p>
    ${result.left_out.length > 0 &&
    html`<details>
      <summary>${t("The examples that were left out")}</summary>
      <div class="grid">${result.left_out.map((label) => example(label))}</div>
    </details>`}
    ${result.objection && html`<p class="notice bad" role="alert">${result.objection}</p>`}
    ${result.misread.length > 0 &&
    html`<p>${t("Look at each picture. If the camera is right and the entry is wrong, say so and teach again.")}</p>
      <div class="grid">${result.misread.map((label) => example(label, rejection(label)))}</div>`}`;
}

function Example({ table, kind, label, children }) {
  const [regions] = useJson(tableUrl(table, `camera/teaching/regions/${label.entry}`));
  const faces = (name, list) => {
    const sorted = [...list].sort();
    return html`<div class="row spread">
      <span>${name}</span>
      ${kind === "dice"
        ? html`<span class="dice">${sorted.map((face) => html`<${Die} value=${Number(face)} />`)}</span>`
        : html`<${Hand} faces=${sorted} kind=${kind} />`}
    </div>`;
  };
  const caption = t("{spot}, entry {n}", { spot: label.name, n: label.entry });
  return html`<figure class="example stack">
    <figcaption><a href=${`/audit/frames/${label.entry}`}>${caption}</a></figcaption>
    <${Patch} entry=${label.entry} region=${regions?.[label.spot]} caption=${caption} />
    ${faces(t("Entered as"), label.faces)} ${label.read && faces(t("Read as"), label.read)} ${children}
  </figure>`;
}

/** The part of an entry's frame that is in a region's box. */
function Patch({ entry, region, caption }) {
  const canvas = useRef();
  const [lost, setLost] = useState(false);
  useEffect(() => {
    if (!region) return;
    const frame = new Image();
    frame.onerror = () => setLost(true);
    frame.onload = () => {
      if (!canvas.current) return;
      const [xs, ys] = [frame.width, frame.height].map((size, axis) => region.corners.map((corner) => corner[axis] * size));
      const [left, top] = [Math.min(...xs), Math.min(...ys)];
      Object.assign(canvas.current, { width: Math.max(...xs) - left, height: Math.max(...ys) - top });
      canvas.current.getContext("2d").drawImage(frame, -left, -top);
    };
    frame.src = `/audit/frames/${entry}`;
  }, [entry, region]);
  return lost ? html`<p class="muted">${t("The picture cannot be loaded.")}</p>` : html`<canvas ref=${canvas} role="img" aria-label=${caption} />`;
}
