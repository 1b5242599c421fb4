// The dice, one tap each.
import { html, useState } from "../../lib/html.js";
import { Die } from "../../lib/pieces.js";
import { t } from "../../lib/words.js";
import { Key } from "../key.js";
import { Stage } from "../stage.js";
import { useTable } from "../table.js";

const DICE = 3;

export function Roll() {
  const { tap } = useTable();
  const [dice, setDice] = useState([]);
  const add = async (value) => {
    const next = [...dice, value];
    setDice(next);
    if (next.length === DICE && !(await tap("enter_dice", { dice: next }))) setDice([]);
  };
  const key = (value) => html`<${Key} class="piece-key" keys=${`${value}`} onTap=${() => add(value)}><${Die} value=${value} /><//>`;
  return html`<${Stage} hints=${[t("Then tap the three dice as they lie.")]} dock="roll">
    <div class="dice">${Array.from({ length: DICE }, (_, index) => html`<${Die} value=${dice[index]} />`)}</div>
    <div class="keys">${[1, 2, 3, 4, 5, 6].map(key)}</div>
    <${Key} keys=". Backspace" disabled=${!dice.length} onTap=${() => setDice(dice.slice(0, -1))}>${t("Delete")}<//>
  <//>`;
}
