// The editor of a draft profile. The server reads the text after each change, and checks it when asked.
import { freshId } from "../lib/commands.js";
import { useSubmit } from "../lib/hooks.js";
import { handleRefusal, leaveFor, post } from "../lib/http.js";
import { html, render, t, useLayoutEffect, useMemo, useRef, useState } from "../lib/ui.js";
import { Phrases, TryHands } from "./aids.js";
import { useAnswer } from "./asking.js";
import { loadDraft, saveDraft, watchDraft } from "./drafts.js";
import { drawHands } from "./pieces.js";
import { goToLine, TextEditor } from "./text-editor.js";

const start = JSON.parse(document.getElementById("start").textContent);
// `checked` is the digest of the last profile whose check was asked for.
const BLANK = { text: start.text, hands: {}, tables: [], name: "", note: "", checked: null };

function Editor() {
  const [draft, setDraft] = useState(() => ({ ...BLANK, ...loadDraft(start.digest) }));
  const [kept, setKept] = useState(true);
  const change = (fields) => setDraft((was) => ({ ...was, ...fields }));
  const { text, tables } = draft;
  const edited = text !== start.text;
  // A second tab follows the first, or its next change would save its old text over the new.
  const followed = useRef();
  useLayoutEffect(() => watchDraft(start.digest, (other) => setDraft((followed.current = { ...BLANK, ...other }))), []);
  useLayoutEffect(() => {
    if (draft !== followed.current) setKept(saveDraft(start.digest, { ...draft, edited, title: start.title }));
  }, [draft]);

  const read = useAnswer("/api/games/read", { text });
  const digest = read.current ? read.answer?.digest : undefined;
  // The aids stay as they were while the text cannot be read, which is when they are needed.
  const original = useAnswer("/api/games/read", read.answer?.problem ? { text: start.text } : null);
  const readable = useRef();
  readable.current = read.answer?.digest ? read.answer : (readable.current ?? original.answer);

  const asked = digest && digest === draft.checked;
  const checking = useAnswer("/api/games/review", asked ? { text, tables } : null);
  const review = asked && checking.current ? checking : {};
  const { problem, line } = (read.current && [read.answer, review.answer].find((each) => each?.problem)) || {};

  const startAgain = () => confirm(t("Discard your changes?")) && setDraft(BLANK);
  return html`
    <header class="row spread">
      <h1>${start.title}</h1>
      <button type="button" disabled=${!edited} onClick=${startAgain}>${t("Start again")}</button>
    </header>
    <div class="workbench">
      <div class="stack">
        <${TextEditor} text=${text} onText=${(text) => change({ text })} line=${line} problem=${problem} />
        <${Status} problem=${problem ?? (read.current && read.refusal)} line=${line} digest=${digest} kept=${kept} />
      </div>
      ${readable.current && html`<div class="stack aids" tabindex="0" role="group" aria-label=${t("Try a hand")}>
        <${TryHands} text=${digest ? text : null} entries=${readable.current.entries} kind=${readable.current.kind}
          hands=${draft.hands} onHands=${(hands) => change({ hands })} />
        <${Phrases} groups=${readable.current.phrases} />
      </div>`}
    </div>
    <section class="card stack">
      <${Tables} game=${readable.current?.game ?? start.game} chosen=${tables} onChoose=${(tables) => change({ tables })} />
      <div class="row">
        <button type="button" class="primary" disabled=${!digest || asked} onClick=${() => change({ checked: digest })}>${t("Check")}</button>
        ${digest && !asked && draft.checked && html`<span class="warn">${t("The profile has changed since it was checked. Check it again.")}</span>`}
      </div>
    </section>
    ${asked && !review.answer && html`<p class=${`notice ${review.refusal ? "bad" : "info"}`} role="status">${review.refusal ?? t("Loading…")}</p>`}
    ${review.answer && html`<${Review} markup=${review.answer.html} />`}
    ${review.answer?.passed && html`<${Propose} draft=${draft} digest=${digest} onChange=${change} />`}`;
}

function Status({ problem, line, digest, kept }) {
  const read = digest ? t("The text reads as a profile.") : t("Loading…");
  return html`<div id="draft-status" class="row" role="status">
    ${problem ? html`<p class="problem">${problem}</p>` : html`<p class=${digest ? "good" : "muted"}>${read}</p>`}
    ${line && html`<button type="button" onClick=${() => goToLine(line)}>${t("Go to line {line}", { line })}</button>`}
    ${!kept && html`<p class="warn">${t("This browser cannot keep your draft. Copy the text before you leave.")}</p>`}
  </div>`;
}

function Tables({ game, chosen, onChoose }) {
  const toggle = (id) => onChoose(chosen.includes(id) ? chosen.filter((each) => each !== id) : [...chosen, id]);
  const buttons = (tables) => html`<div class="row">${tables.map(
    ({ id, name, deals }) => html`<button type="button" aria-pressed=${chosen.includes(id)} onClick=${() => toggle(id)}>${name} <small>${deals}</small></button>`,
  )}</div>`;
  const others = start.tables.filter((table) => table.game !== game);
  return html`<h2>${t("Which tables should deal it?")}</h2>
    ${buttons(start.tables.filter((table) => table.game === game))}
    ${others.length > 0 && html`<details open=${others.some(({ id }) => chosen.includes(id)) || others.length === start.tables.length || undefined}>
      <summary>${t("Tables that deal another game")}</summary>${buttons(others)}
    </details>`}`;
}

function Review({ markup }) {
  const holder = useRef();
  useLayoutEffect(() => {
    // The server has escaped all that was typed.
    holder.current.innerHTML = markup;
    drawHands(holder.current);
  }, [markup]);
  const follow = (event) => {
    if (!event.target.dataset?.line) return;
    event.preventDefault();
    goToLine(Number(event.target.dataset.line));
  };
  return html`<div class="stack" ref=${holder} onClick=${follow} />`;
}

function Propose({ draft: { text, tables, name, note }, digest, onChange }) {
  const [problem, setProblem] = useState(null);
  // The same proposal keeps its id, so a second try cannot record it twice.
  const id = useMemo(freshId, [text, tables, name, note]);
  const submit = useSubmit(async () => {
    try {
      const { number } = await post("/api/games/proposals", { id, text, digest, name, tables, note });
      saveDraft(start.digest, null);
      leaveFor(`/games/proposals/${number}`);
    } catch (refused) {
      setProblem(handleRefusal(refused));
    }
  });
  if (!tables.length) return html`<p class="notice info">${t("To propose it, choose at least one table.")}</p>`;
  const typed = (field) => (event) => onChange({ [field]: event.target.value });
  return html`<form class="card stack" onSubmit=${submit}>
    <h2>${t("Propose it")}</h2>
    <div class="row decide">
      <label class="field">${t("Name of the profile")}<input required pattern=".*\\S.*" maxlength="60" autocomplete="off" value=${name} onInput=${typed("name")} /></label>
      <label class="field">${t("Note for the person who approves")}<input maxlength="500" autocomplete="off" value=${note} onInput=${typed("note")} /></label>
      <button class="primary">${t("Propose")}</button>
    </div>
    ${problem && html`<p class="problem" role="alert">${problem}</p>`}
  </form>`;
}

render(html`<${Editor} />`, document.getElementById("editor"));
