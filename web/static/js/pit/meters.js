// The page of the progressive meters: each one's level, terms and tables.
import { AdjustMeter, ChangeTerms } from "../forms/meters.js";
import { ProblemNotice, renderPage, useForms } from "../forms/page.js";
import { useJson } from "../lib/hooks.js";
import { money } from "../lib/money.js";
import { html, t } from "../lib/ui.js";

function MetersPage() {
  const { refreshes, shown, open } = useForms();
  const [context, problem] = useJson("/meters/now", refreshes);
  if (!context) return html`<${ProblemNotice} problem=${problem} />`;
  return html`<div class="row spread">
      <h1>${t("Meters")}</h1>
      <div class="row">
        <a class="button quiet" href="/reports/meters">${t("By day")}</a>
        <a class="button quiet" href="/audit/log?group=meters">${t("Every change")}</a>
      </div>
    </div>
    <${ProblemNotice} problem=${problem} />
    ${shown}
    ${context.meters.map((meter) => html`<${Meter} key=${meter.name} meter=${meter} open=${context.may_adjust && open} />`)}
    ${!context.meters.length && html`<p class="lead muted">${t("No table has offered a progressive side bet yet.")}</p>`}`;
}

function Meter({ meter, open }) {
  const button = (label, form) => html`<button onClick=${() => open(`${meter.name}: ${label}`, html`<${form} meter=${meter} />`)}>${label}</button>`;
  const figure = (label, value) => html`<div><dt>${label}</dt><dd>${value}</dd></div>`;
  const old = meter.tables.filter((table) => table.old_terms).map((table) => table.name);
  return html`<section class="card stack" aria-label=${meter.name}>
    <div class="row spread">
      <h2>${meter.name}</h2>
      ${open && html`<div class="row">${button(t("Adjust"), AdjustMeter)}${button(t("Change the terms"), ChangeTerms)}</div>`}
    </div>
    <dl class="figures">
      ${figure(t("Stands at"), money(meter.level))}
      ${meter.exact !== money(meter.level) && figure(t("With its fraction of a cent"), meter.exact)}
      ${figure(t("Seed"), money(meter.seed))}
      ${figure(t("Gains"), `${meter.gains_percent}%`)}
    </dl>
    ${meter.held.map(({ name, seat, share }) =>
      html`<p class="notice">${t("Seat {seat} at {table} has won {share}, which is not yet paid.", { seat, table: name, share: money(share) })}</p>`)}
    ${old.length > 0 && html`<p class="notice">${t("Still on the old terms, until their profiles are changed: {tables}", { tables: old.join(", ") })}</p>`}
    <p class="signed">
      ${meter.tables.map(({ id, name }) => html`<a class="button quiet" href="/pit/tables/${encodeURIComponent(id)}">${name}</a>`)}
      ${!meter.tables.length && html`<span class="muted">${t("No table offers it now.")}</span>`}
    </p>
  </section>`;
}

renderPage(MetersPage);
