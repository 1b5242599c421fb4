// Calibration: marking the dice cup and each seat on the camera's picture.
import { command } from "../lib/commands.js";
import { html, t, useState } from "../lib/ui.js";
import { Boxes, rectangle } from "./boxes.js";

/** `loaded` is the camera as it was when editing began, so that a change made elsewhere meanwhile is refused. */
export function Calibration({ table, loaded, picture, reload }) {
  const [camera, setCamera] = useState(loaded);
  const [regions, setRegions] = useState(loaded.regions);
  const [spot, setSpot] = useState(loaded.spots[0].spot);
  const [message, setMessage] = useState(null);
  const refused = ({ message }) => setMessage({ tone: "bad", text: message });
  const notice = message && html`<p class=${`notice ${message.tone}`} role="status">${message.text}</p>`;

  const chosen = camera.spots.find((each) => each.spot === spot) ?? { name: spot };
  const change = (name, region) => {
    const { [name]: _, ...others } = regions;
    setRegions(region ? { ...regions, [name]: region } : others);
    setMessage(null);
  };
  const onward = () => setSpot(camera.spots.find((each) => each.spot !== spot && !regions[each.spot])?.spot ?? spot);
  const save = async () => {
    try {
      await command(table, { type: "calibrate", version: camera.version, regions });
      const saved = await reload();
      setCamera(saved);
      setRegions(saved.regions);
      setMessage({ tone: "good", text: t("Saved. The camera reads these boxes from the next round.") });
    } catch (error) {
      refused(error);
    }
  };
  const region = regions[spot];
  const unsaved = JSON.stringify(regions) !== JSON.stringify(camera.regions);
  return html`<div class="stack">
    <div class="row" role="group" aria-label=${t("What to mark")}>
      ${camera.spots.map(
        (each) => html`<button aria-pressed=${each.spot === spot} data-mark=${each.spot} onClick=${() => setSpot(each.spot)}>
          ${each.name}${regions[each.spot] && html`<span aria-label=${t("marked")} role="img"> ✓</span>`}
        </button>`,
      )}
    </div>
    <p class="muted">
      ${region
        ? t("{spot}: drag the box or its corners to fit. Arrow keys move them too.", { spot: chosen.name })
        : t("{spot}: drag across the picture to draw its box.", { spot: chosen.name })}
      ${chosen.is_set && ` ${t("The thick edge is the side on which the low hand lies.")}`}
    </p>
    <${Boxes} picture=${picture.bitmap} spots=${camera.spots} regions=${regions} spot=${spot}
      onSpot=${setSpot} onChange=${change} onDrawn=${onward} />
    <div class="row actions">
      ${region
        ? html`<button onClick=${() => change(spot, null)}>${t("Remove the box")}</button>`
        : html`<button onClick=${() => change(spot, rectangle([0.43, 0.4], [0.57, 0.6]))}>${t("Add a box")}</button>`}
      <button disabled=${!region || !chosen.is_set} onClick=${() => change(spot, { ...region, low_edge: (region.low_edge + 1) % 4 })}>
        ${t("Low hand on the next side")}
      </button>
      <button class="primary" disabled=${!unsaved} onClick=${save}>${t("Save")}</button>
      ${notice}
    </div>
  </div>`;
}
