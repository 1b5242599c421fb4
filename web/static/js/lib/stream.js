// Server-sent events, with a lost connection plain to see and recovery by itself.
import { html, useEffect, useRef, useState } from "./html.js";
import { signInAgain } from "./http.js";
import { t } from "./words.js";

// The server pings every second.
const SILENCE_MS = 2500;
const REOPEN_MS = 1000;
// A slow link must get time to connect, though it counts as lost meanwhile.
const GIVE_UP_MS = 6000;

/**
 * Calls `handlers[name](data, first)` for each event; `first` is true for the first of a connection, which
 * is whole and replaces all that came before. `onState` gets "live" or "lost". Returns a function that stops.
 */
export function listen(url, handlers, onState) {
  let source, silence, reopening;

  const wait = () => {
    clearTimeout(silence);
    clearTimeout(reopening);
    silence = setTimeout(() => onState("lost"), SILENCE_MS);
    reopening = setTimeout(open, GIVE_UP_MS);
  };
  const heard = () => {
    wait();
    onState("live");
  };
  // The browser stops retrying after any error status, and never notices a link that has gone quiet.
  const failed = () => {
    if (source.readyState === EventSource.CLOSED) leaveIfSignedOut(url);
    source.close();
    onState("lost");
    clearTimeout(reopening);
    reopening = setTimeout(open, REOPEN_MS);
  };
  function open() {
    source?.close();
    source = new EventSource(url);
    let first = true;
    for (const [name, handle] of Object.entries(handlers)) {
      source.addEventListener(name, (event) => {
        heard();
        handle(JSON.parse(event.data), first);
        first = false;
      });
    }
    source.addEventListener("ping", heard);
    source.addEventListener("error", failed);
    wait();
  }

  open();
  return () => {
    clearTimeout(silence);
    clearTimeout(reopening);
    source.close();
  };
}

/** `listen` for a component. Gives "connecting", "live" or "lost". */
export function useStream(url, handlers) {
  const [state, setState] = useState("connecting");
  const latest = useRef();
  latest.current = handlers;
  useEffect(() => {
    const relays = Object.keys(handlers).map((name) => [name, (...event) => latest.current[name](...event)]);
    return listen(url, Object.fromEntries(relays), setState);
  }, [url]);
  return state;
}

export function ConnectionBanner({ state }) {
  if (state !== "lost") return null;
  return html`<p class="banner" role="alert">${t("Connection lost. This screen may be out of date. Reconnecting…")}</p>`;
}

// An EventSource does not say why it failed.
async function leaveIfSignedOut(url) {
  try {
    const response = await fetch(url, { signal: AbortSignal.timeout(GIVE_UP_MS) });
    await response.body?.cancel();
    if (response.status === 401) signInAgain();
  } catch {
    // The server is away, and the stream is already being retried.
  }
}
