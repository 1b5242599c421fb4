// Alerts stay until a supervisor acknowledges each.
import { command } from "../lib/api.js";
import { html, useEffect, useState } from "../lib/html.js";
import { t } from "../lib/words.js";
import { atHub, page, pageOf } from "./floor.js";

const SETTLE_MS = 400;

const clock = new Intl.DateTimeFormat(document.documentElement.lang, {
  timeZone: page.timezone,
  weekday: "short",
  hourCycle: "h23",
  hour: "2-digit",
  minute: "2-digit",
});

/** With `table`, only that table's. */
export function Alerts({ alerts, table }) {
  const shown = alerts.newest.filter((alert) => !table || alert.table === table);
  const older = alerts.count - alerts.newest.length;
  const count = table ? shown.length : alerts.count;
  const settled = useSettled(shown.map((alert) => alert.number).join());
  return html`<section class="card alerts" aria-label=${t("Alerts")}>
    <h2>${t("Alerts")} <span class=${count ? "badge bad" : "badge"} role="status">${count}</span></h2>
    ${!count && !older && html`<p class="muted">${t("Nothing is waiting.")}</p>`}
    <ul tabindex=${shown.length ? 0 : null}>
      ${shown.map((alert) => html`<${Alert} key=${[alert.site?.root, alert.number].join()} alert=${alert} settled=${settled} />`)}
    </ul>
    ${older > 0 &&
    html`<p class="muted">${t("{older} older on the floor will show as newer ones are acknowledged.", { older })}</p>`}
  </section>`;
}

/** False just after the list moves, when a tap that was meant for one alert would land on another. */
function useSettled(order) {
  const [seen, setSeen] = useState(order);
  useEffect(() => {
    const timer = setTimeout(() => setSeen(order), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [order]);
  return seen === order;
}

function Alert({ alert, settled }) {
  const [sending, setSending] = useState(false);
  const [problem, setProblem] = useState(null);
  async function acknowledge() {
    setSending(true);
    try {
      await command(null, { type: "acknowledge", alert: alert.number });
    } catch (refused) {
      // Stale means that someone else got there first, and the stream is about to say so.
      if (refused.code === "stale") return;
      setProblem(refused.message);
      setSending(false);
    }
  }
  return html`<li data-kind=${alert.kind}>
    <div>
      <p class="muted">
        ${alert.site?.name && `${alert.site.name} · `}
        ${alert.table && html`<a href=${pageOf(alert.table, alert.site)}>${alert.table}</a>${" · "}`}
        ${alert.round && `${t("round {round}", alert)} · `}${clock.format(alert.at)}
      </p>
      <p>${alert.say}</p>
      ${problem && html`<p class="problem" role="alert">${problem}</p>`}
    </div>
    ${page.role === "supervisor" && !atHub &&
    html`<button type="button" disabled=${sending || !settled} onClick=${acknowledge}>${t("Acknowledge")}</button>`}
  </li>`;
}
