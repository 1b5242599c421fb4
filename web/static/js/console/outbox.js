// The tap that has not been answered yet. It outlives a reload or a fresh sign-in, and keeps its id.

export function outbox(table, member) {
  const name = JSON.stringify(["outbox", table, member]);
  return {
    put: (tap) => sessionStorage.setItem(name, JSON.stringify(tap)),
    get: () => JSON.parse(sessionStorage.getItem(name)),
    clear: () => sessionStorage.removeItem(name),
  };
}
