// Commissioning: how each kind of piece stands, and the way into its trial.
import { dateAndTime } from "../lib/clock.js";
import { command } from "../lib/commands.js";
import { useQueryParameter } from "../lib/hooks.js";
import { handleRefusal } from "../lib/http.js";
import { html, t, useEffect, useRef, useState } from "../lib/ui.js";
import { Trial } from "./trial.js";

export function Commissioning({ table, camera, picture, reload, zone }) {
  const [opened, open] = useQueryParameter("trial");
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState(null);
  const working = useRef(false);
  /** Does `work` and fetches the camera again. Gives whether it succeeded. A second tap meanwhile does nothing. */
  const act = async (work) => {
    if (working.current) return false;
    setBusy((working.current = true));
    setProblem(null);
    const refusal = await work().then(() => null, handleRefusal);
    await reload().catch(() => {});
    setProblem(refusal);
    setBusy((working.current = false));
    return !refusal;
  };
  const start = async (kind) => (await act(() => command(table, { type: "start_commissioning", kind }))) && open(kind);
  const notice = problem && html`<p class="notice bad" role="alert">${problem}</p>`;

  const current = camera.kinds.find((each) => each.status.kind === opened && each.trial);
  // A slow reading can arrive after its request has been given up.
  useEffect(() => setProblem(null), [current?.trial.samples.at(-1)?.frame]);
  if (current) {
    const leave = () => (setProblem(null), open(""));
    return html`<${Trial} ...${{ table, camera, picture, act, busy, notice, leave }} part=${current} />`;
  }
  if (!camera.kinds.length) return html`<p class="lead">${t("Mark the boxes and save them first.")}</p>`;
  const card = ({ status, rule, trial, passed, result, result_at, advice }) => {
    const { kind } = status;
    const again = () =>
      (!trial?.samples.length || trial.failed || confirm(t("Discard the pictures taken so far?"))) && start(kind);
    return html`<section class="card stack" key=${kind} data-kind=${kind}>
      <h2>${status.name} <span class=${`badge ${status.tone}`}>${status.state}</span></h2>
      <p>${kind === "dice" ? t("Throw the dice 20 times, and check each reading.") : t("Lay out one full set in hands, and check each reading.")} ${rule}</p>
      ${result && html`<p class=${`notice ${passed ? "good" : "bad"}`} role="status">
        <b>${result}</b><br /><small>${dateAndTime(result_at, zone)}</small>
      </p>`}
      ${advice.length > 0 && html`<ul class="advice">${advice.map((each) => html`<li>${each}</li>`)}</ul>`}
      ${status.why && passed && html`<p class="warn">${status.why}</p>`}
      <p class="muted">${t("In play: {corrections}", { corrections: status.corrections })}</p>
      <div class="row">
        ${trial && html`<button class=${trial.failed ? "" : "primary"} onClick=${() => open(kind)}>
          ${trial.failed ? t("Check the entries") : t("Continue")}
        </button>`}
        <button class=${status.why && (!trial || trial.failed) ? "primary" : ""} onClick=${again}>
          ${trial || result ? t("New trial") : t("Start the trial")}
        </button>
      </div>
    </section>`;
  };
  return html`${notice}<div class="grid kinds">${camera.kinds.map(card)}</div>`;
}
