// The count room. It is never sent an estimate or another person's figures.
import { html } from "../lib/html.js";
import { t } from "../lib/words.js";
import { clockTime } from "./clock.js";
import { useFetched } from "./fetched.js";
import { Amount, amountIn, Fields } from "./fields.js";
import { Form } from "./form.js";
import { Problem, Section, start, useForms } from "./page.js";

const boxName = ({ name, number }) => t("Table {name}, box {number}", { name, number });

function CountBox({ box }) {
  const build = async (fields) => {
    const cash = await amountIn(fields.cash);
    const [markers, repayments] = [await amountIn(fields.markers, 0), await amountIn(fields.repayments, 0)];
    return {
      command: { type: "count_box", box: box.number, attempt: box.attempt, cash, markers, repayments },
      says: t("{box}: your count is in. The box leaves the list when two counts agree.", { box: boxName(box) }),
    };
  };
  return html`<${Form} table=${box.table} action=${t("Record my count")} build=${build}>
    <${Fields}>
      <${Amount} first name="cash" label=${t("Cash")} />
      <${Amount} name="markers" label=${t("Markers issued")} />
      <${Amount} name="repayments" label=${t("Marker repayment slips")} />
    <//>
    <p class="muted">${t("Count alone, and give the total of each. Leave fill and credit slips out.")}</p>
  <//>`;
}

function CountPage() {
  const { turn, shown, open } = useForms();
  const [desk, problem] = useFetched("/api/count", turn);
  if (!desk) return html`<${Problem} problem=${problem} />`;
  const item = (box) =>
    html`<li key=${boxName(box)}>
      <div class="stack">
        <h3>${boxName(box)}</h3>
        <p class="muted">${t("Gaming day {day}, {shift} shift", box)} · ${t("pulled at {time}", { time: clockTime(box.pulled, desk.timezone) })}</p>
      </div>
      <div class="row">
        ${box.attempt > 1 && html`<span class="badge bad">${t("The counts differed: count again")}</span>`}
        ${box.counted_by.map((name) => html`<span class="badge good">${t("Counted by {name}", { name })}</span>`)}
        ${box.mine
          ? html`<span class="muted">${t("Waiting for a second person")}</span>`
          : html`<button class="primary" onClick=${() => open(boxName(box), html`<${CountBox} box=${box} />`)}>${t("Count")}</button>`}
      </div>
    </li>`;
  return html`<h1>${t("Count room")}</h1>
    <${Problem} problem=${problem} />
    ${shown}
    <${Section} title=${t("Boxes to count")} items=${desk.boxes.map(item)} empty=${t("Every box has been counted.")} />`;
}

start(CountPage);
