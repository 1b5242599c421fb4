// Drafts, kept in this browser for each person, so that they outlast a reload, a sign-out and a closed tab.
const prefix = () => `games draft ${document.querySelector("[data-member]").dataset.member} `;

/** The draft that was copied from the profile with this digest, or null. */
export function loadDraft(digest) {
  try {
    return JSON.parse(localStorage.getItem(prefix() + digest));
  } catch {
    return null;
  }
}

/** Keeps a draft, or with null discards it. Returns false if storage is off or full. */
export function saveDraft(digest, draft) {
  try {
    if (draft) localStorage.setItem(prefix() + digest, JSON.stringify(draft));
    else localStorage.removeItem(prefix() + digest);
    return true;
  } catch {
    return false;
  }
}

/** Calls back with the draft whenever another tab changes it. Returns what stops that. */
export function watchDraft(digest, onDraft) {
  const changed = ({ key, newValue }) => key === prefix() + digest && newValue && onDraft(loadDraft(digest));
  addEventListener("storage", changed);
  return () => removeEventListener("storage", changed);
}

/** [digest, draft] for each draft whose text was edited. */
export function editedDrafts() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix()));
    const digests = keys.map((key) => key.slice(prefix().length));
    return digests.map((digest) => [digest, loadDraft(digest)]).filter(([, draft]) => draft?.edited);
  } catch {
    return [];
  }
}
