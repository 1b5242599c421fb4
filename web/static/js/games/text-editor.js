// A text area with line numbers, which shows a problem at its line.
import { classes, html, t } from "../lib/ui.js";

/** Puts the cursor on a line, counted from 1, and brings it into view. */
export function goToLine(line) {
  const area = document.querySelector(".text-editor textarea");
  const before = area.value.split("\n").slice(0, line - 1);
  const start = before.reduce((sum, each) => sum + each.length + 1, 0);
  area.focus({ preventScroll: true });
  area.setSelectionRange(start, start);
  document.querySelector(".text-editor .rows").children[line - 1]?.scrollIntoView({ block: "center" });
}

// The rows lie under the text area and hold the same text, so they wrap alike and give it its height.
export function TextEditor({ text, onText, line, problem }) {
  const row = (each, index) =>
    html`<div class=${classes(index + 1 === line && "at-fault")}>
      <span>${each || " "}</span>${index + 1 === line && html`<p>${problem}</p>`}
    </div>`;
  return html`<div class="text-editor">
    <div>
      <div class="rows" aria-hidden="true">${text.split("\n").map(row)}</div>
      <textarea aria-label=${t("The profile's text")} aria-invalid=${Boolean(problem)} aria-describedby="draft-status"
        spellcheck=${false} autocapitalize="off" autocorrect="off" autocomplete="off"
        value=${text} onInput=${(event) => onText(event.target.value)} />
    </div>
  </div>`;
}
