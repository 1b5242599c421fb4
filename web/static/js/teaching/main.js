// The page for teaching a table's camera: one card for each kind of piece that it reads.
import { dateAndTime } from "../lib/clock.js";
import { command } from "../lib/commands.js";
import { useAsyncEffect, useJson } from "../lib/hooks.js";
import { get, handleRefusal, sleep, tableUrl } from "../lib/http.js";
import { html, render, t, useEffect, useRef, useState } from "../lib/ui.js";
import { History, shortDigest } from "./history.js";
import { Result } from "./result.js";

const REFRESH_MS = 2000;
// A count waits behind long reports, and each try holds one of the few places in that queue.
const RECOUNT_MS = 20000;

function Teaching({ table, zone }) {
  const url = tableUrl(table, "camera/teaching");
  const [version, setVersion] = useState(0);
  const refresh = () => setVersion((before) => before + 1);
  const [[state, problem], setFetched] = useState([]);
  useAsyncEffect(async (signal) => {
    while (!signal.aborted) {
      try {
        const answer = await get(url);
        if (!signal.aborted) setFetched([answer]);
      } catch (refused) {
        setFetched(([answer]) => [answer, handleRefusal(refused)]);
      }
      await sleep(REFRESH_MS);
    }
  }, [version]);
  const [recounts, setRecounts] = useState(0);
  // Counting reads hundreds of rounds, so it is done only when the examples have changed.
  const changes = state && [recounts, state.rounds, ...state.kinds.map((each) => each.rejections)].join();
  const [counts, countProblem] = useJson(state && `${url}/examples`, changes);
  useEffect(() => {
    const timer = countProblem && setInterval(() => setRecounts((before) => before + 1), RECOUNT_MS);
    return () => clearInterval(timer);
  }, [countProblem]);
  const trouble = problem ?? countProblem;
  return html`<div class="stack teaching">
    ${trouble && html`<p class="notice bad" role="alert">${trouble}</p>`}
    ${state?.kinds.map(
      (each) => html`<${Kind} key=${each.kind} ...${{ table, zone, refresh }} teaching=${each} busy=${state.busy} counts=${counts?.[each.kind]} />`,
    )}
  </div>`;
}

function Kind({ table, zone, refresh, teaching, busy, counts }) {
  const { kind, attempt } = teaching;
  const [message, setMessage] = useState(null);
  const sending = useRef(false);
  const send = async (type, fields, done) => {
    if (sending.current) return;
    sending.current = true;
    setMessage(null);
    try {
      await command(table, { type, kind, ...fields });
      if (done) setMessage({ tone: "good", text: done });
    } catch (refused) {
      setMessage({ tone: "bad", text: refused.message });
    }
    sending.current = false;
    refresh();
  };
  // What was said of an earlier attempt is not true of one that another supervisor has started.
  useEffect(() => void (attempt && setMessage(null)), [attempt?.number]);
  const running = attempt && !attempt.result && !attempt.failure;
  const approvable = attempt?.result && !attempt.result.objection;
  const approve = () => send("approve_teaching", { attempt: attempt.number }, t("Approved. The camera reads with it from the next round."));
  const rollBack = (taught) => send("roll_back_teaching", { taught }, t("Rolled back. This applies from the next round."));
  return html`<section class="card stack" data-kind=${kind} aria-label=${teaching.name}>
    <div class="row spread">
      <h2>${teaching.name}</h2>
      ${teaching.in_use
        ? html`<span class=${`badge ${teaching.fault ? "bad" : "good"}`}>${t("Taught file {file}", { file: shortDigest(teaching.in_use) })}</span>`
        : html`<span class="badge">${t("Not taught")}</span>`}
    </div>
    ${teaching.fault && html`<p class="notice bad" role="alert">${teaching.fault}</p>`}
    <${Examples} counts=${counts} />
    ${running &&
    html`<p class="notice info" role="status">
      ${t("Teaching: {name} started it at {time}. It takes a few minutes, and goes on if you leave this page.", {
        name: attempt.by,
        time: dateAndTime(attempt.at, zone, Date.now()),
      })}
    </p>`}
    ${attempt?.failure && html`<p class="notice bad" role="alert">${attempt.failure}</p>`}
    ${attempt?.result &&
    html`<${Result} ...${{ table, kind }} result=${attempt.result}
      onReject=${({ entry, spot }) => send("reject_label", { attempt: attempt.number, entry, spot })} />`}
    <div class="row">
      ${approvable && html`<button class="primary" onClick=${approve}>${t("Approve")}</button>`}
      ${!running &&
      !approvable &&
      html`<button class="primary" disabled=${Boolean(busy) || !counts?.is_enough} onClick=${() => send("start_teaching")}>
        ${attempt || teaching.in_use ? t("Teach again") : t("Teach")}
      </button>`}
      ${attempt &&
      html`<button onClick=${() => send("discard_teaching", { attempt: attempt.number })}>${running ? t("Stop teaching") : t("Discard")}</button>`}
      ${busy && !running && !approvable && html`<span class="muted">${t("Wait for the teaching at {table} to finish.", { table: busy })}</span>`}
    </div>
    ${message && html`<p class=${`notice ${message.tone}`} role="status">${message.text}</p>`}
    <${History} teaching=${teaching} zone=${zone} onRollBack=${rollBack} />
  </section>`;
}

function Examples({ counts }) {
  if (!counts) return html`<p class="muted">${t("Counting the examples…")}</p>`;
  const figures = [
    [t("Examples"), counts.stored],
    [t("Corrected or typed"), counts.corrected],
    [t("To learn from"), counts.learnt],
    [t("To keep aside"), counts.aside],
  ];
  return html`<dl class="figures">${figures.map(([name, count]) => html`<div><dt>${name}</dt><dd>${count}</dd></div>`)}</dl>
    ${!counts.is_enough &&
    html`<p class="muted">
      ${t("Teaching needs {learnt} examples to learn from and {aside} to keep aside. Commission the camera, or deal more rounds.", {
        learnt: counts.fewest_learnt,
        aside: counts.fewest_aside,
      })}
    </p>`}`;
}

const root = document.getElementById("teaching");
render(html`<${Teaching} ...${root.dataset} />`, root);
