// The calculator's rows for the meters, dice, hands and decisions that the round needs so far, in the order of play.
import { rangeText } from "../lib/money.js";
import { placeName, seatName } from "../lib/places.js";
import { html, t, useEffect, useRef, useState } from "../lib/ui.js";
import { Hand, Piece } from "../pieces/index.js";

export function HandsAndDecisions({ asks, form, kind, onSeat, onHand, onEnter, onRound }) {
  const list = useRef();
  useEffect(() => {
    if (!document.activeElement.matches("input")) list.current?.lastElementChild.scrollIntoView({ block: "nearest" });
  }, [asks.length]);
  if (!asks.length) return null;
  const row = (ask) => {
    if (ask.kind === "dice") return html`<${DiceRow} key="dice" given=${form.dice} onChange=${(dice) => onRound({ dice })} />`;
    if (ask.kind === "meter") {
      const change = (text) => onRound({ meters: { ...form.meters, [ask.name]: text } });
      return html`<${MeterRow} key=${`meter ${ask.name}`} ask=${ask} given=${form.meters?.[ask.name]} onChange=${change} />`;
    }
    if (ask.kind === "hand") {
      return html`<${HandRow} key=${ask.place} ask=${ask} kind=${kind} given=${form.hands[ask.place]}
        onEnter=${() => onEnter(ask.place)} onChange=${(hand) => onHand(ask.place, hand)} />`;
    }
    const decisions = form.seats[ask.seat]?.decisions;
    const decide = (decision) => onSeat(ask.seat, { decisions: { ...decisions, [ask.key]: decision } });
    return html`<${ChoiceRow} key=${`${ask.key} ${ask.seat}`} ask=${ask} given=${decisions?.[ask.key]} onDecide=${decide} />`;
  };
  return html`<section ref=${list} class="card stack" aria-label=${t("Hands and decisions")}>${asks.map(row)}</section>`;
}

const Problem = ({ text }) => text && html`<p class="problem" role="alert">${text}</p>`;

function MeterRow({ ask: { label, problem }, given = "", onChange }) {
  return html`<div class="entry-row">
    <h3>${t("Meter")}</h3>
    <div class="options">
      <label class="field">${label}
        <input class="level" inputmode="decimal" autocomplete="off" maxlength="20" value=${given} onInput=${(event) => onChange(event.target.value)} />
      </label>
      <p class="muted note">${t("Its level with this round's stakes in it. It is needed only if a share is won.")}</p>
    </div>
    <${Problem} text=${problem} />
  </div>`;
}

function DiceRow({ given = [0, 0, 0], onChange }) {
  const die = (value, index) => html`<select aria-label=${t("Die {number}", { number: index + 1 })} value=${value}
    onChange=${(event) => onChange(given.with(index, Number(event.target.value)))}>
    ${[0, 1, 2, 3, 4, 5, 6].map((face) => html`<option value=${face}>${face || "–"}</option>`)}
  </select>`;
  return html`<div class="entry-row"><h3>${t("Dice")}</h3><div class="options">${given.map(die)}</div></div>`;
}

function ChoiceRow({ ask: { seat, options, problem }, given, onDecide }) {
  const bounds = options.find(({ name }) => name === given?.option)?.bounds;
  return html`<div class="entry-row" role="group" aria-label=${t("Decision of seat {seat}", { seat })}>
    <h3>${seatName(seat)}</h3>
    <div class="options">
      ${options.map(
        ({ name, label }) => html`<button type="button" aria-pressed=${name === given?.option} onClick=${() => onDecide({ option: name })}>${label}</button>`,
      )}
      ${bounds && html`<label class="field">${rangeText(bounds)}
        <input inputmode="decimal" autocomplete="off" maxlength="20" value=${given.amount ?? ""}
          onInput=${(event) => onDecide({ ...given, amount: event.target.value })} />
      </label>`}
    </div>
    <${Problem} text=${problem} />
  </div>`;
}

function HandRow({ ask: { place, size, faces, split, low_size, problem }, kind, given, onEnter, onChange }) {
  const [picks, setPicks] = useState(null);
  const setLow = (low) => {
    setPicks(null);
    onChange({ ...given, low });
  };
  const pick = (index) => {
    const now = picks.includes(index) ? picks.filter((each) => each !== index) : [...picks, index];
    if (now.length < low_size) setPicks(now);
    else setLow(now.map((each) => faces[each]).join(" "));
  };
  const parts = split ? [split.low, split.high] : [faces.length ? faces : Array(size).fill(null)];
  const choosing = html`
    ${faces.map((face, index) => html`<button type="button" class="piece-key" aria-pressed=${picks?.includes(index)} onClick=${() => pick(index)}><${Piece} face=${face} /></button>`)}
    <button type="button" onClick=${() => setLow("")}>${t("House way")}</button>
    <p class="muted note">${t("Tap the low hand.")}</p>`;
  const lying = html`
    <button type="button" class="hand-key" data-place=${place} onClick=${onEnter}>
      ${parts.map((part) => html`<${Hand} faces=${part} kind=${kind} />`)} ${faces.length ? t("Change") : t("Enter")}
    </button>
    ${low_size > 0 && html`<button type="button" onClick=${() => setPicks([])}>${t("Set another way")}</button>`}
    ${split && html`<p class="muted note">${split.rule ?? t("As the player set it")}</p>`}`;
  return html`<div class="entry-row" role="group" aria-label=${placeName(place)}>
    <h3>${placeName(place)}</h3>
    <div class="options">${picks && low_size ? choosing : lying}</div>
    <${Problem} text=${problem} />
  </div>`;
}
