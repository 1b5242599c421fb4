// A table's camera page: first the boxes are marked, and then the camera is commissioned in them.
import { useAsyncEffect, useQueryParameter } from "../lib/hooks.js";
import { get, handleRefusal, sleep, tableUrl } from "../lib/http.js";
import { html, render, t, useRef, useState } from "../lib/ui.js";
import { Calibration } from "./calibration.js";
import { Commissioning } from "./commissioning.js";
import { usePicture } from "./picture.js";

const EVERY_MS = 3000;

/** Returns the camera, why it could not be fetched, and a function that fetches it again. */
function useCamera(url) {
  const [state, setState] = useState({});
  const counts = useRef({ asked: 0, shown: 0 }).current;
  const reload = async () => {
    const number = ++counts.asked;
    const camera = await get(url);
    // A slow answer must not take the installer back a step.
    if (number > counts.shown) setState({ camera });
    counts.shown = Math.max(counts.shown, number);
    return camera;
  };
  useAsyncEffect(async (signal) => {
    while (!signal.aborted) {
      await reload().catch((refused) => setState(({ camera }) => ({ camera, problem: handleRefusal(refused) })));
      await sleep(EVERY_MS);
    }
  }, [url]);
  return [state.camera, state.problem, reload];
}

function CameraPage({ table }) {
  const url = tableUrl(table, "camera");
  const [camera, problem, reload] = useCamera(url);
  const [part, setPart] = useQueryParameter("part");
  const picture = usePicture(camera && `${url}/picture`);
  if (!camera) return problem && html`<p class="notice bad" role="status">${problem}</p>`;

  const commissioning = part === "commissioning";
  const shared = { table, picture, reload };
  // The boxes are only hidden, so that changes that are not yet saved are still there on coming back.
  return html`<div class="stack camera-page">
    <div class="row camera-parts" role="group" aria-label=${t("Steps")}>
      <button aria-pressed=${!commissioning} onClick=${() => setPart("")}>${t("1. Mark the boxes")}</button>
      <button aria-pressed=${commissioning} onClick=${() => setPart("commissioning")}>${t("2. Commission")}</button>
      ${camera.trouble && html`<span class="warn" role="status">${camera.trouble}</span>`}
    </div>
    ${picture.problem && html`<p class="notice" role="status">${picture.problem}</p>`}
    <div hidden=${commissioning}><${Calibration} ...${shared} loaded=${camera} /></div>
    ${commissioning && html`<${Commissioning} ...${shared} camera=${camera} zone=${host.dataset.zone} />`}
  </div>`;
}

const host = document.getElementById("calibration");
render(html`<${CameraPage} table=${host.dataset.table} />`, host);
