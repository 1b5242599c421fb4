// What stands beside the editor: trying hands against the draft, and the phrases that it may use.
import { html, t, useState } from "../lib/ui.js";
import { Hand } from "../pieces/index.js";
import { useAnswer } from "./asking.js";

const EXAMPLES = { cards: "AS KH TD 9C JK", tiles: "6-6 5-4 4-4 3-2", dice: "2 4 6" };

/** `text` is null while the draft cannot be read. */
export function TryHands({ text, entries, kind, hands, onHands }) {
  const typed = Object.keys(entries).some((name) => hands[name]?.trim());
  const { answer, refusal, current } = useAnswer("/api/games/try", text !== null && typed ? { text, hands } : null);
  const entry = ([name, label]) => html`<label class="field" key=${name}>${label}
    <input autocomplete="off" autocapitalize="characters" spellcheck=${false} maxlength="200" value=${hands[name] ?? ""}
      placeholder=${t("Such as {example}", { example: EXAMPLES[name] ?? EXAMPLES[kind] })}
      onInput=${(event) => onHands({ ...hands, [name]: event.target.value })} />
  </label>`;
  return html`<section class="card stack" aria-label=${t("Try a hand")}>
    <h2>${t("Try a hand")}</h2>
    ${Object.entries(entries).map(entry)}
    <div class="stack" aria-live="polite">
      ${current && refusal && html`<p class="problem">${refusal}</p>`}
      ${current && answer && html`<${Tried} ...${answer} kind=${kind} />`}
    </div>
  </section>`;
}

function Tried({ hands, side_bets, pushing_rule, kind }) {
  const hand = ({ whose, split, number }) => html`<div>
    <p class="muted">${whose}</p>
    <span class="split"><${Hand} kind=${kind} faces=${split.low} /><${Hand} kind=${kind} faces=${split.high} /></span>
    <p>${number ? t("Rule {number}: {rule}", { number, rule: split.rule }) : split.rule}</p>
  </div>`;
  const bet = ({ label, needs, line, pays }) => html`<tr>
    <th scope="row">${label}</th>
    ${needs.length
      ? html`<td colspan="2" class="muted">${t("Also enter: {needs}", { needs: needs.join(t(", ")) })}</td>`
      : html`<td>${line}</td><td class="number">${pays}</td>`}
  </tr>`;
  return html`${hands.map(hand)}
    ${pushing_rule && html`<p class="notice info">${t("Main wagers push: {rule}", { rule: pushing_rule })}</p>`}
    ${side_bets.length > 0 && html`<table><tbody>${side_bets.map(bet)}</tbody></table>`}`;
}

export function Phrases({ groups }) {
  const [sought, setSought] = useState("");
  const fits = (phrase) => phrase.join(" ").toLowerCase().includes(sought.trim().toLowerCase());
  const group = ({ title, keys, phrases }) => {
    const found = phrases.filter(fits);
    return found.length > 0 && html`<details key=${keys.join()} open=${Boolean(sought.trim())}>
      <summary>${title}: <code>${keys.join(", ")}</code></summary>
      <dl>${found.map(([example, meaning]) => html`<dt><code>${example}</code></dt><dd>${meaning}</dd>`)}</dl>
    </details>`;
  };
  return html`<section class="card stack phrases" aria-label=${t("Phrases")}>
    <h2>${t("Phrases")}</h2>
    <p class="muted">${t("Part the phrases of a condition with commas: all must hold. Put “no” before one that must not.")}</p>
    <input type="search" aria-label=${t("Find a phrase")} placeholder=${t("Find a phrase")} value=${sought} onInput=${(event) => setSought(event.target.value)} />
    ${groups.map(group)}
  </section>`;
}
