// The step for the dice or a shuffler's number, and the sheet that corrects the dice. Dice that the camera is sure of need no tap.
import { isWatched, spotName } from "../../lib/places.js";
import { html, t } from "../../lib/ui.js";
import { Die } from "../../pieces/index.js";
import { Button } from "../controls/button.js";
import { Sheet } from "../controls/sheet.js";
import { useDraft } from "../drafts.js";
import { StepLayout } from "../step-layout.js";
import { useTable } from "../table-state.js";

const DICE = 3;

export function Roll({ step }) {
  const { view, tap } = useTable();
  if (step.spots.length) return html`<${StartNumber} spots=${step.spots} />`;
  const asked = isWatched(view, "cup") ? t("The camera will read them, or tap the three dice.") : t("Then tap the three dice as they lie.");
  const say = step.suggested.length ? t("Please check the dice: the camera is not sure.") : undefined;
  return html`<${StepLayout} say=${say} hints=${[say ? t("If they differ, tap the dice as they lie.") : asked]} dock="roll">
    <${DicePad} suggested=${step.suggested} onDice=${(dice) => tap("enter_dice", { dice })} />
  <//>`;
}

/** `spots` are in the order of their numbers, from 1. Tapping a seat on the felt does the same as its number. */
function StartNumber({ spots }) {
  const { tap } = useTable();
  const start = (spot) => tap("enter_start", { spot });
  const button = (spot, index) => html`<${Button} class="two-lines" style=${{ flex: 1 }} shortcut=${`${index + 1}`} cap="" onTap=${() => start(spot)}>
    <b class="lead">${index + 1}</b> <small>${spotName(spot)}</small>
  <//>`;
  const felt = { tappable: spots, onSpot: start, numbered: false };
  return html`<${StepLayout} hints=${[t("The deal starts at the spot under that number.")]} felt=${felt} dock="roll">${spots.map(button)}<//>`;
}

/** `suggested` fills it until the dealer taps a die. `onDice` answers whether they were taken. */
function DicePad({ suggested = [], onDice }) {
  const [picks, setPicks] = useDraft("dice", null);
  const dice = picks ?? suggested;
  const whole = !picks && dice.length === DICE;
  const add = async (value) => {
    const next = [...(whole ? [] : dice), value];
    setPicks(next);
    if (next.length === DICE && !(await onDice(next))) setPicks([]);
  };
  const button = (value) => html`<${Button} class="piece-key" shortcut=${`${value}`} onTap=${() => add(value)}><${Die} value=${value} /><//>`;
  return html`<div class="dice">${Array.from({ length: DICE }, (_, index) => html`<${Die} value=${dice[index]} />`)}</div>
    <div class="keys">${[1, 2, 3, 4, 5, 6].map(button)}</div>
    ${whole
      ? html`<${Button} class="primary" shortcut="Enter" onTap=${() => onDice(dice)}>${t("They are right")}<//>`
      : html`<${Button} shortcut=". Backspace" disabled=${!dice.length} onTap=${() => setPicks(dice.slice(0, -1))}>${t("Delete")}<//>`}`;
}

export function CorrectDice() {
  const { tapAndClose } = useTable();
  return html`<${Sheet} wide title=${t("Tap the three dice as they lie")}>
    <div class="dock roll"><${DicePad} onDice=${(dice) => tapAndClose("enter_dice", { dice })} /></div>
  <//>`;
}
