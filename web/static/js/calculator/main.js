// The dispute calculator. The server reads the whole form after each change, and says what the round needs next.
import { useAsyncEffect } from "../lib/hooks.js";
import { handleRefusal, post } from "../lib/http.js";
import { placeName, seatName } from "../lib/places.js";
import { html, render, t, useState } from "../lib/ui.js";
import { ProfileChooser, WithProfile } from "../practice/profile-chooser.js";
import { useSavedState } from "../practice/saved-state.js";
import { SeatResult } from "../practice/seat-result.js";
import { HandDialog } from "./hand-dialog.js";
import { HandsAndDecisions } from "./hands-and-decisions.js";
import { Seats } from "./seats.js";

const BLANK = { seats: { 1: {} }, hands: {} };

function Calculator(chosen) {
  const { game, profile } = chosen;
  const [form, setForm] = useSavedState(`${game.name} form`, BLANK);
  // The hand on the pad: its place, and what has been tapped or typed so far.
  const [pad, setPad] = useSavedState(`${game.name} pad`, null);
  const entering = pad?.place;
  const setEntering = (place) => setPad(place && { place, picks: [], text: form.hands[place]?.pieces ?? "" });
  const { shown, current, failure } = useCalculation(profile, form, () => setForm({ ...form }));
  const changeSeat = (seat, change) => setForm((was) => ({ ...was, seats: { ...was.seats, [seat]: { ...was.seats[seat], ...change } } }));
  const changeHand = (place, hand) => setForm((was) => ({ ...was, hands: { ...was.hands, [place]: hand } }));
  const hands = shown?.asks.filter(({ kind }) => kind === "hand") ?? [];
  const entered = (pieces) => {
    changeHand(entering, { pieces });
    const next = hands.find(({ place }) => place !== entering && !form.hands[place]?.pieces);
    setEntering(pieces && next ? next.place : null);
  };
  const ask = hands.find(({ place }) => place === entering);
  return html`
    <div class="toolbar">
      <h1>${t("Dispute calculator")}</h1>
      <${ProfileChooser} ...${chosen} />
      <button type="button" onClick=${() => setForm(BLANK)}>${t("Start again")}</button>
    </div>
    <div class="worksheet" aria-busy=${!current}>
      <div class="stack">
        ${shown && html`
          <${Seats} count=${game.seats} offer=${shown} seats=${form.seats} onChange=${changeSeat}
            onSeats=${(seats) => setForm({ ...form, seats })} />
          <${HandsAndDecisions} asks=${shown.asks} form=${form} kind=${game.pack.kind} onSeat=${changeSeat} onHand=${changeHand} onEnter=${setEntering}
            onRound=${(change) => setForm((was) => ({ ...was, ...change }))} />`}
      </div>
      <section class="card stack settlement" aria-label=${t("Settlement")} aria-live="polite">
        ${failure ?? (shown && html`<${Settlement} shown=${shown} form=${form} current=${current} />`)}
        <p class="muted">${t("Nothing here is recorded.")}</p>
      </section>
    </div>
    ${ask && html`<${HandDialog} key=${entering} ask=${ask} pack=${game.pack} pad=${pad} onPad=${setPad}
      elsewhere=${hands.filter((each) => each !== ask).flatMap(({ faces }) => faces)}
      onEntered=${entered} onClose=${() => setEntering(null)} />`}`;
}

/** `current` is false while what is shown answers an older form. */
function useCalculation(profile, form, retry) {
  const [answer, setAnswer] = useState({});
  useAsyncEffect(async (signal) => {
    const hands = Object.entries(form.hands).map(([place, hand]) => ({ place, ...hand }));
    const result = await post("/api/calculator", { profile, round: { seats: form.seats, hands, meters: form.meters, dice: form.dice?.every(Boolean) ? form.dice : null } })
      .then((shown) => ({ shown, problem: null }), (refused) => ({ problem: handleRefusal(refused) }));
    if (!signal.aborted) setAnswer((was) => ({ ...was, ...result, form, profile }));
  }, [profile, form]);
  const failure = answer.problem
    ? html`<p class="problem" role="alert">${answer.problem}</p><button type="button" onClick=${retry}>${t("Try again")}</button>`
    : null;
  return { shown: answer.shown, current: answer.form === form && answer.profile === profile, failure };
}

function Settlement({ shown, form, current }) {
  if (shown.problem) return html`<p class="problem" role="alert">${shown.problem}</p>`;
  if (!shown.settlement) return html`<p class="lead">${nextThing(shown, form)}</p>`;
  // A figure must never stand beside entries that it was not worked out from.
  if (!current) return html`<p class="lead">${t("Working it out…")}</p>`;
  return shown.settlement.payouts.map((payout) => html`<div><h2>${seatName(payout.seat)}</h2><${SeatResult} ...${payout} /></div>`);
}

function nextThing({ asks, seat_problems }, form) {
  if (Object.keys(seat_problems).length || asks.some(({ problem }) => problem)) return t("Correct the entry that is marked.");
  if (!Object.keys(form.seats).length) return t("Choose a seat.");
  if (!asks.length) return t("Enter each seat's wagers.");
  if (asks.at(-1).kind === "dice") return t("Enter the dice.");
  const hand = asks.find(({ faces }) => faces?.length === 0);
  return hand ? t("Enter the hand: {place}.", { place: placeName(hand.place) }) : t("Say what each seat decided.");
}

render(html`<${WithProfile} page=${Calculator} />`, document.getElementById("calculator"));
