// A trial, step by step: lay out, read, check. The server holds its progress, so a reload loses nothing.
import { command } from "../lib/commands.js";
import { post, tableUrl } from "../lib/http.js";
import { html, t, useEffect, useRef, useState } from "../lib/ui.js";
import { Die, Hand } from "../pieces/index.js";
import { Boxes } from "./boxes.js";
import { SampleCheck } from "./sample-check.js";

const same = (one, other) => String([...one].sort()) === String([...other].sort());

export function Trial({ table, camera, picture, part, act, busy, notice, leave }) {
  const { kind, name } = part.status;
  const { steps, samples } = part.trial;
  const url = tableUrl(table, "camera");
  const checked = samples.filter((each) => Object.keys(each.confirmed).length);
  // The frame of an earlier step whose entry is being corrected.
  const [revisited, revisit] = useState(null);
  const earlier = checked.findIndex((each) => each.frame === revisited);
  const step = earlier < 0 ? checked.length : earlier;
  const [sample, due] = [samples[step], steps[step]];
  // Enter then takes each step, with one hand free for the dice.
  const next = useRef();
  useEffect(() => next.current?.focus({ preventScroll: true }), [step, sample?.frame]);

  const read = () => act(() => post(`${url}/sample`, { kind, step }));
  const finish = async () => (await act(() => post(`${url}/result`, { kind }))) && leave();
  const check = async (pieces) =>
    (await act(() => command(table, { type: "check_sample", kind, frame: sample.frame, pieces }))) && revisit(null);
  const spots = due && camera.spots.filter((each) => due[each.spot]).map((each) => ({ ...each, count: due[each.spot] }));
  const counted = { number: step + 1, count: steps.length };
  const title = kind === "dice" ? t("Throw {number} of {count}", counted) : t("{kind}: picture {number} of {count}", { kind: name, ...counted });

  const laying = () => html`
    <p class="lead">${kind === "dice"
      ? t("Shake the dice, uncover them and take your hands away.")
      : t("From the rest of the shuffled set, lay these face up as in play: {hands}.", {
          hands: spots.map((each) => t("{count} at {spot}", { count: each.count, spot: each.name })).join(", "),
        })}</p>
    <div inert><${Boxes} picture=${picture.bitmap} spots=${spots} regions=${camera.regions} /></div>
    <div class="row actions"><button ref=${next} class="primary" aria-busy=${busy} onClick=${read}>${busy ? t("Reading…") : t("Read")}</button></div>`;
  const checking = () => html`
    ${earlier < 0 && part.faults.length > 0 && html`<ul class="notice advice">${part.faults.map((each) => html`<li>${each}</li>`)}</ul>`}
    <${SampleCheck} key=${sample.frame} ...${{ kind, sample, spots, next }} camera=${camera} url=${`${url}/sample?frame=${sample.frame}`} onCheck=${check}>
      ${earlier < 0
        ? Object.values(sample.sights).some((each) => !each.sure) &&
          html`<button aria-busy=${busy} onClick=${read}>${t("Take it again")}</button>`
        : html`<button onClick=${() => revisit(null)}>${t("Cancel")}</button>`}
    <//>`;
  const finishing = () => html`
    <p class="lead">${part.trial.failed ? part.result : t("Everything is checked.")}</p>
    <div class="row actions"><button ref=${next} class="primary" aria-busy=${busy} onClick=${finish}>${t("See the result")}</button></div>`;

  const entry = ({ frame, sights, confirmed }, index) => {
    const hands = camera.spots.filter(({ spot }) => confirmed[spot]).map(({ spot }) => [spot, confirmed[spot]]);
    const wrong = hands.some(([spot, faces]) => sights[spot].sure && !same(sights[spot].pieces, faces));
    const unsure = hands.some(([spot]) => !sights[spot].sure);
    return html`<button key=${frame} data-entry=${index + 1} class=${wrong ? "danger" : ""} aria-current=${frame === revisited} onClick=${() => revisit(frame)}>
      ${index + 1}
      ${hands.map(([, faces]) => kind === "dice"
        ? html`<span class="dice">${faces.map((face) => html`<${Die} value=${Number(face)} />`)}</span>`
        : html`<${Hand} faces=${faces} kind=${kind} />`)}
      ${wrong ? html`<small>${t("Sure and wrong")}</small>` : unsure && html`<small class="warn">${t("Unsure")}</small>`}
    </button>`;
  };
  return html`<div class="stack trial">
    <div class="row">
      <h2>${due ? title : name}</h2>
      <progress max=${steps.length} value=${checked.length} aria-label=${t("Progress")} />
      <button class="quiet" onClick=${leave}>${t("Back")}</button>
    </div>
    ${notice}
    ${sample ? checking() : due ? laying() : finishing()}
    <p class="muted">${part.rule} ${checked.length > 0 && t("Tap an entry to correct it.")}</p>
    <div class="row checked">${checked.map(entry)}</div>
  </div>`;
}
