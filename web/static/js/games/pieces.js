// Draws the hands in a part of a page that the server has rendered.
import { html, render } from "../lib/ui.js";
import { Hand } from "../pieces/index.js";

export function drawHands(scope) {
  for (const holder of scope.querySelectorAll(".drawn:not(.done)")) {
    holder.replaceChildren();
    holder.classList.add("done");
    render(html`<${Hand} kind=${holder.dataset.kind} faces=${holder.dataset.faces.split(" ")} />`, holder);
  }
}
