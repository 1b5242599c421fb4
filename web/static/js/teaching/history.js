// Each change of a camera's taught file, newest first, and the buttons that go back to one.
import { dateAndTime } from "../lib/clock.js";
import { html, t } from "../lib/ui.js";

export const shortDigest = (digest) => digest.slice(0, 12);

export function History({ teaching, zone, onRollBack }) {
  if (!teaching.history.length) return null;
  const action = (taught, label) =>
    taught === teaching.in_use
      ? html`<span class="badge good">${t("In use")}</span>`
      : html`<button onClick=${() => onRollBack(taught)}>${label}</button>`;
  const row = ({ at, by, taught, before, after }) => html`<tr>
    <td>${dateAndTime(at, zone)}</td>
    <td>${by.join(t(", "))}</td>
    <td>${taught ? html`<code>${shortDigest(taught)}</code>` : t("Not taught")}</td>
    <td>
      ${after
        ? t("Approved: right and sure went from {before} to {after} of {count}", {
            before: before.right_and_sure,
            after: after.right_and_sure,
            count: after.right_and_sure + after.asks + after.sure_and_wrong,
          })
        : t("Rolled back")}
    </td>
    <td>${after && action(taught, t("Roll back to this"))}</td>
  </tr>`;
  return html`<h3>${t("History")}</h3>
    <div class="scrolls">
      <table>
        <thead>
          <tr>${[t("When"), t("Who"), t("Taught file"), t("Change"), t("Actions")].map((name) => html`<th scope="col">${name}</th>`)}</tr>
        </thead>
        <tbody>
          ${teaching.history.map(row)}
          <tr>
            <td colspan="2"></td>
            <td colspan="2">${t("Not taught")}</td>
            <td>${action(null, t("Roll back to none"))}</td>
          </tr>
        </tbody>
      </table>
    </div>`;
}
