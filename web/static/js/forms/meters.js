// Forms that change a progressive meter, and the fields that restate a paid round's part in one.
import { toHalfWidth } from "../lib/language.js";
import { money } from "../lib/money.js";
import { seatName } from "../lib/places.js";
import { html, t, useState } from "../lib/ui.js";
import { CommandForm, refuse } from "./command-form.js";
import { Amount, Fields, Net, Pick, readAmount, readNet, readStake, readText, Reason, Text } from "./fields.js";

const signer = () => t("A second supervisor must approve that.");

export function AdjustMeter({ meter: { name, level, version } }) {
  const build = async (fields) => {
    const amount = (await readNet(fields.amount)) || refuse(t("Say how much to add to the meter, or to take off."));
    if (level + amount < 0) refuse(t("The meter holds only {level}.", { level: money(level) }));
    const reason = readText(fields.reason);
    const values = { name, reason, amount: money(Math.abs(amount)), level: money(level + amount) };
    const says = amount > 0
      ? t("Add {amount} to the meter {name}, making about {level}: {reason}", values)
      : t("Take {amount} off the meter {name}, leaving about {level}: {reason}", values);
    return { command: { type: "adjust_meter", meter: name, version, amount, reason }, says, signer: signer() };
  };
  return html`<${CommandForm} action=${t("Adjust the meter")} build=${build}>
    <p class="muted">${t("It stands at {level}. Give only the difference: tables go on feeding it meanwhile.", { level: money(level) })}</p>
    <${Net} name="amount" label=${t("Adjustment")} ways=${[t("Increase"), t("Decrease")]} />
    <${Reason} />
  <//>`;
}

export function ChangeTerms({ meter: { name, version, seed: was, gains_percent } }) {
  const build = async (fields) => {
    const [seed, percent] = [await readStake(fields.seed), readPercent(fields.percent)];
    const reason = readText(fields.reason);
    if (seed === was && percent === gains_percent) refuse(t("The meter already has those terms."));
    return {
      command: { type: "change_meter_terms", meter: name, version, seed, gains_percent: percent, reason },
      says: t("The meter {name} has a seed of {seed} and gains {percent}%: {reason}", { name, seed: money(seed), percent, reason }),
      signer: signer(),
    };
  };
  return html`<${CommandForm} action=${t("Change the terms")} build=${build}>
    <p class="muted">${t("The level stays. Each table keeps its terms until it is given a profile with the new ones.")}</p>
    <${Fields}>
      <${Amount} name="seed" label=${t("Seed")} start=${was} />
      <${Text} name="percent" label=${t("Percent of each stake")} inputmode="decimal" maxlength="12" start=${gains_percent} />
    <//>
    <${Reason} />
  <//>`;
}

function readPercent(input) {
  const typed = toHalfWidth(readText(input)).replace(/\s*%$/, "");
  if (/^(\d{1,3}|\d{0,3}\.\d{1,4})$/.test(typed) && Number(typed) <= 100) return Number(typed);
  input.focus();
  return refuse(t("Type a percentage from 0 to 100, with at most four decimal places."));
}

/**
 * A choice of one of `seats` whose stake on a meter, or share of it, was not as the paid `round` has it.
 * `read(fields)` gives the command's `meters` and those in words.
 */
export function useMeterCorrection(view, round, seats) {
  const [picked, setPicked] = useState("");
  const names = [...new Set([...Object.keys(round?.meters ?? {}), ...Object.keys(view.meters ?? {})])];
  const choices = round ? names.flatMap((meter) => seats.map((seat) => ({ meter, seat, key: `${round.number} ${meter} ${seat}` }))) : [];
  const chosen = choices.find(({ key }) => key === picked);
  const label = ({ meter, seat }) => (names.length > 1 ? `${seatName(seat)}: ${meter}` : seatName(seat));
  const options = [["", t("No change")], ...choices.map((each) => [each.key, label(each)])];
  const picker = choices.length > 0 &&
    html`<${Pick} label=${t("Correct a stake on the meter, or a share of it")} options=${options} value=${chosen?.key ?? ""} onPick=${setPicked} />
      ${chosen && html`<${SeatOnMeter} key=${chosen.key} seat=${chosen.seat} part=${round.meters[chosen.meter] ?? {}} />`}`;
  const read = async (fields) => {
    if (!chosen) return { meters: [], says: [] };
    const { meter, seat } = chosen;
    const [stake, share] = [await readAmount(fields.stake, 0), await readAmount(fields.share, 0)];
    const empties = share > 0 && fields.share.dataset.empties === "yes";
    const values = { meter, seat, stake: money(stake), share: money(share) };
    const says = [t("On the meter {meter}, seat {seat} staked {stake} and is due a share of {share}.", values)];
    return { meters: [{ meter, seat, stake, share, empties }], says: empties ? [...says, t("The meter starts again at its seed.")] : says };
  };
  return { picker, read };
}

function SeatOnMeter({ seat, part: { stakes = {}, shares = {}, seeds = {} } }) {
  const [empties, setEmpties] = useState(seat in seeds);
  return html`<${Fields}>
      <${Amount} name="stake" label=${t("Seat {seat}'s real stake on the meter", { seat })} start=${stakes[seat] ?? 0} />
      <${Amount} name="share" label=${t("The share due to seat {seat}", { seat })} start=${shares[seat] ?? 0} data-empties=${empties ? "yes" : "no"} />
    <//>
    <${Pick} label=${t("That share is")} value=${empties} onPick=${setEmpties} options=${[[false, t("Part of the meter")], [true, t("All the meter")]]} />`;
}
