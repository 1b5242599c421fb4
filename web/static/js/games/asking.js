// Asks the server about a draft whenever it changes.
import { useAsyncEffect } from "../lib/hooks.js";
import { handleRefusal, OUTCOME_UNKNOWN, post, sleep } from "../lib/http.js";
import { useState } from "../lib/ui.js";

const PAUSE_IN_TYPING_MS = 500;
const ASK_AGAIN_MS = 1500;

/**
 * Posts `body`, if there is one, once typing pauses, and again while the answer is `pending` or none comes.
 * Gives the latest `answer` or `refusal`. `current` is false while they are about an older body.
 */
export function useAnswer(url, body) {
  const key = JSON.stringify(body);
  const [latest, setLatest] = useState({});
  useAsyncEffect(async (signal) => {
    for (let wait = PAUSE_IN_TYPING_MS; body; wait = ASK_AGAIN_MS) {
      await sleep(wait);
      if (signal.aborted) return;
      const { again, ...result } = await post(url, body).then(
        (answer) => ({ answer, again: answer.pending }),
        (refused) => {
          if (refused.code === "bad_csrf") location.reload();
          return { refusal: handleRefusal(refused), again: OUTCOME_UNKNOWN.includes(refused.code) };
        },
      );
      if (signal.aborted) return;
      setLatest({ ...result, key });
      if (!again) return;
    }
  }, [key]);
  return { ...latest, current: latest.key === key };
}
