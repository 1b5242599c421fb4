// The sheet that shows this table's rules, from the profile in force.
import { rangeText } from "../../lib/money.js";
import { html, t } from "../../lib/ui.js";
import { Button } from "../controls/button.js";
import { Sheet } from "../controls/sheet.js";
import { useTable, useTableResource } from "../table-state.js";

const DIGEST_SHOWN = 12;

export function Rules() {
  const { view } = useTable();
  const rules = useTableResource("rules");
  const label = (name) => view.wager_labels[name] ?? name;
  const page = (by) => () => {
    const text = document.querySelector(".reading");
    text.scrollBy(0, by * 0.8 * text.clientHeight);
  };
  if (!rules) return html`<${Sheet} wide title=${view.title} />`;
  const limits = Object.entries(rules.limits).map(([name, bounds]) => [label(name), rangeText(bounds)]);
  const { name, digest } = rules.profile;
  return html`<${Sheet} wide title=${view.title}>
    <div class="row">
      <p class="aside">
        ${t("Profile {name} ({digest}), rules version {version}", { name, digest: digest.slice(0, DIGEST_SHOWN), version: rules.rules })}
      </p>
      <${Button} shortcut="8" onTap=${page(-1)}>${t("Page up")}<//>
      <${Button} shortcut="2" onTap=${page(1)}>${t("Page down")}<//>
    </div>
    <div class="reading" tabindex="0" role="group" aria-label=${t("Rules")}>
      <div class="rules">
        ${limits.length > 0 && html`<${RuleSection} title=${t("Limits")} rows=${limits} />`}
        ${rules.sections.map((section) => html`<${RuleSection} ...${section} />`)}
      </div>
    </div>
  <//>`;
}

function RuleSection({ title, lines = [], rows = [] }) {
  const row = ([head, ...cells]) => html`<tr><th scope="row">${head}</th>${cells.map((cell) => html`<td class="number">${cell}</td>`)}</tr>`;
  return html`<section>
    <h3>${title}</h3>
    ${lines.map((line) => html`<p>${line}</p>`)}
    ${rows.length > 0 && html`<table><tbody>${rows.map(row)}</tbody></table>`}
  </section>`;
}
