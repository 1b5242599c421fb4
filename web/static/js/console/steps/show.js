// The show step: turning pieces, entering any that no device read, and the house way for a player who asks.
import { isWatched, placeOf, spotName } from "../../lib/places.js";
import { html, t, useEffect, useState } from "../../lib/ui.js";
import { Button, NextButton } from "../controls/button.js";
import { HandEntry } from "../controls/hand-entry.js";
import { HouseWay } from "../controls/split.js";
import { useDraft } from "../drafts.js";
import { CorrectEntry } from "../sheets/corrections.js";
import { StepLayout } from "../step-layout.js";
import { useTable } from "../table-state.js";
import { CorrectDice } from "./roll.js";

const spots = (places) => places.map(({ spot }) => spot);

export function Show({ step }) {
  const { round, tap, open } = useTable();
  const [picked, setPicked] = useState(null);
  const named = (names) => names.map((name) => placeOf(round, name));

  if (step.enter.length) return html`<${Entering} step=${step} />`;
  if (step.confirm) {
    return html`<${StepLayout}>
      <div class="controls"><${Button} shortcut="0" onTap=${() => open(html`<${CorrectEntry} />`)}>${t("Correct a hand")}<//></div>
      <${NextButton} onTap=${() => tap("confirm_hands", { shown: round.shown })}>${t("Hands are as shown")}<//>
    <//>`;
  }

  const early = named(step.early);
  const askable = [...early, ...round.places.filter(({ split }) => split)];
  const place = askable.find(({ spot }) => spot === picked);
  const mayAsk = t("If a player asks for the house way, tap that seat.");
  const house = !place && round.house_hands.length > 0 && placeOf(round, round.house_hands[0].spot);
  const felt = { current: place?.spot, tappable: spots(askable), onSpot: (spot) => setPicked(spot === picked ? null : spot) };
  return html`<${StepLayout} first=${step.hints} hints=${house ? [mayAsk] : []} felt=${felt}>
    <div class="controls">
      ${!place && round.can_correct_dice && html`<${Button} shortcut="0" onTap=${() => open(html`<${CorrectDice} />`)}>${t("Correct the dice")}<//>`}
      ${house ? html`<${HouseWay} place=${house} />` : !place && early.length > 0 && html`<p class="aside">${mayAsk}</p>`}
      ${place?.split && html`<${HouseWay} place=${place} />`}
      ${place && !place.split && html`
        <p class="aside">${t("{place} must lay the hand face up first.", { place: spotName(place.spot) })}</p>
        <${Button} shortcut="0" onTap=${() => tap("ask_house_way", { place: place.place })}>${t("It is face up: show the house way")}<//>`}
    </div>
    <${NextButton} onTap=${() => tap("turn")}>${step.button}<//>
  <//>`;
}

/** The pad comes up for a hand that the camera is unsure of or cannot see, or when the dealer will not wait. */
function Entering({ step }) {
  const { view, round } = useTable();
  const [picked, setPicked] = useDraft("entering", null);
  const [byHand, setByHand] = useDraft("by hand", false);
  const waiting = step.enter.map((name) => placeOf(round, name));
  const needsDealer = ({ spot, suggested, watched }) => byHand || suggested.length || !watched || !isWatched(view, spot);
  const place = waiting.find(({ spot }) => spot === picked) ?? waiting.find(needsDealer);
  // A reading for another seat must not move the pad from under the dealer's finger.
  useEffect(() => void (place && setPicked(place.spot)), [place?.spot]);
  const felt = { current: place?.spot, tappable: spots(waiting), onSpot: setPicked, numbered: false };
  if (!place) {
    return html`<${StepLayout} say=${t("Turn each hand up as it was set. The camera is reading.")} felt=${felt}>
      <div class="controls">
        <${Button} shortcut="0" onTap=${() => setByHand(true)}>${t("Enter by hand")}<//>
        <p class="aside">${t("Waiting for: {spots}", { spots: [...new Set(spots(waiting))].map(spotName).join(t(", ")) })}</p>
      </div>
    <//>`;
  }
  const named = { place: place.name };
  const enter = place === waiting[0] ? step.say : t("Enter: {place}.", named);
  return html`<${StepLayout} say=${place.suggested.length ? t("{place}: please check against the felt.", named) : enter} felt=${felt} dock="entering">
    <${HandEntry} key=${`${place.place} ${place.faces}`} place=${place} />
  <//>`;
}
