// The screen that faces the players. Its stream gives the meters' levels, and says when to fetch the rest again.
import { useAsyncEffect } from "../lib/hooks.js";
import { ANSWER_WITHIN_MS, sleep } from "../lib/http.js";
import { money, rangeText, shortMoney } from "../lib/money.js";
import { exceptionText } from "../lib/outcome.js";
import { spotName } from "../lib/places.js";
import { ConnectionBanner, useStream } from "../lib/stream.js";
import { classes, html, render, t, useState } from "../lib/ui.js";
import { Hand } from "../pieces/index.js";
import { PayTables } from "./pay-tables.js";

const root = document.getElementById("display");
const table = encodeURIComponent(root.dataset.table);
const RETRY_MS = 2000;
// In case a change was not announced.
const REFRESH_MS = 30000;

function Display() {
  const [{ edition, meters }, setAnnounced] = useState({ edition: null });
  const link = useStream(`/stream/tables/${table}/display`, { display: setAnnounced });
  const { board, stale } = useBoard(edition);
  const state = stale ? "lost" : link;
  return html`<${ConnectionBanner} state=${state} />${board && html`<${Board} board=${board} levels=${meters} lost=${state === "lost"} />`}`;
}

function useBoard(edition) {
  const [{ board, stale }, setFetched] = useState({});
  useAsyncEffect(async (signal) => {
    while (edition !== null && !signal.aborted) {
      try {
        // A screen that refreshes itself must not keep anyone signed in.
        const options = { headers: { "X-Unattended": "1" }, signal: AbortSignal.timeout(ANSWER_WITHIN_MS) };
        const response = await fetch(`/api/tables/${table}/display`, options);
        if (!response.ok) throw new Error(response.statusText);
        const board = await response.json();
        if (!signal.aborted) setFetched({ board });
        await sleep(REFRESH_MS);
      } catch {
        if (!signal.aborted) setFetched((was) => ({ ...was, stale: true }));
        await sleep(RETRY_MS);
      }
    }
  }, [edition]);
  return { board, stale };
}

function Board({ board, levels, lost }) {
  const { name, title, closed, profile, rules, limits, maximum, pay_tables, commission, meters, pushes, house_hands, last } = board;
  const figure = (label, value) => html`<div><dt>${label}</dt><dd>${value}</dd></div>`;
  return html`<div class=${classes("board", lost && "lost")}>
    <header>
      <div>
        <h1>${title}</h1>
        <p class="marks">${name} ${"demo" in root.dataset && html`<span class="demo-mark">${t("DEMO")}</span>`}
          ${closed && html`<span class="closed">${t("Table closed")}</span>`}</p>
      </div>
      ${meters.length > 0 && html`<dl class="meters">
        ${meters.map(({ name, label, level }) => figure(label, money(levels[name] ?? level)))}
      </dl>`}
      <dl>
        ${limits.filter(({ label }) => !pay_tables.some((each) => each.limits && each.title === label)).map((each) => figure(each.label, rangeText(each.limits)))}
        ${commission && figure(t("Commission"), `${commission.percent}%`)} ${maximum && figure(...maximum)}
      </dl>
      ${pushes && html`<p class="pushes">${pushes}</p>`}
    </header>
    <${PayTables} tables=${pay_tables} />
    ${house_hands.length ? html`<${HouseHands} hands=${house_hands} />` : html`<${LastResult} last=${last} />`}
    <footer>
      ${commission && !pay_tables.some(({ lines }) => lines.includes(commission.rule)) && html`<p>${commission.rule}</p>`}
      <p>${t("Profile {name}, version {digest} · rules version {rules}", { name: profile.name, digest: profile.digest.slice(0, 8), rules })}</p>
    </footer>
  </div>`;
}

/** The dealer's hand in a game where the players see it before they set their own. */
function HouseHands({ hands }) {
  return html`<section class="last face-up">
    <h2>${t("The dealer's hand in this round")}</h2>
    ${hands.map(({ spot, low, high }) => html`<div class="parts" data-spot=${spot}><${Hand} faces=${low} /><${Hand} faces=${high} /></div>`)}
  </section>`;
}

function LastResult({ last }) {
  const outcome = (spot) => {
    const [net, words] = [spot.net, exceptionText(spot)];
    if (words) return html`<b class="unusual">${words}</b>`;
    const amount = shortMoney(Math.abs(net));
    if (net === 0) return html`<b>${t("Push")}</b>`;
    return html`<b class=${net > 0 ? "good" : "bad"}>${net > 0 ? t("Wins {amount}", { amount }) : t("Loses {amount}", { amount })}</b>`;
  };
  return html`<section class="last">
    <h2>${last ? t("Last result: round {number}", last) : t("No round has been played here yet.")}</h2>
    ${last?.voided && html`<p>${t("This round was void.")}</p>`}
    <div class="spots">
      ${last?.spots.map((each) => html`<div data-spot=${each.spot}>
        <h3>${spotName(each.spot)}${each.bank && html`<small> ${t("Bank {amount}", { amount: shortMoney(each.bank) })}</small>`}</h3>
        <div class="parts">${each.parts.map((part) => html`<${Hand} faces=${part} />`)}</div>
        ${each.net !== null && outcome(each)}
      </div>`)}
    </div>
  </section>`;
}

render(html`<${Display} />`, root);
