// Turning pieces, entering any that no device read, and the house way for a player who asks.
import { html, useState } from "../../lib/html.js";
import { t } from "../../lib/words.js";
import { Key, NextKey } from "../key.js";
import { Pad } from "../pad.js";
import { placeOf, spotName } from "../places.js";
import { HouseWay } from "../split.js";
import { Stage } from "../stage.js";
import { useTable } from "../table.js";

export function Show({ step }) {
  const { round, tap } = useTable();
  const [picked, setPicked] = useState(null);
  const named = (names) => names.map((name) => placeOf(round, name));
  const spots = (places) => places.map(({ spot }) => spot);

  if (step.enter.length) {
    const waiting = named(step.enter);
    const place = waiting.find(({ spot }) => spot === picked) ?? waiting[0];
    const felt = { current: place.spot, tappable: spots(waiting), onSpot: setPicked, numbered: false };
    const say = place === waiting[0] ? step.say : t("Enter: {place}.", { place: spotName(place.spot) });
    return html`<${Stage} say=${say} felt=${felt} dock="entering">
      <${Pad} key=${`${place.place} ${place.faces}`} place=${place} />
    <//>`;
  }

  const early = named(step.early);
  const askable = [...early, ...round.places.filter(({ split }) => split)];
  const place = askable.find(({ spot }) => spot === picked);
  const felt = { current: place?.spot, tappable: spots(askable), onSpot: (spot) => setPicked(spot === picked ? null : spot) };
  return html`<${Stage} first=${step.hints} felt=${felt}>
    <div class="controls">
      ${!place && early.length > 0 && html`<p class="aside">${t("If a player asks for the house way, tap that seat.")}</p>`}
      ${place?.split && html`<${HouseWay} place=${place} />`}
      ${place && !place.split && html`
        <p class="aside">${t("{place} must lay the hand face up first.", { place: spotName(place.spot) })}</p>
        <${Key} keys="0" onTap=${() => tap("ask_house_way", { place: place.place })}>${t("It is face up: show the house way")}<//>`}
    </div>
    <${NextKey} onTap=${() => tap("turn")}>${step.button}<//>
  <//>`;
}
