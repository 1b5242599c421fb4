// Amounts are whole cents, and are written as the server writes them.

/** 125000 is "1,250.00". */
export function money(cents) {
  const digits = String(Math.abs(cents)).padStart(3, "0");
  const whole = digits.slice(0, -2).replace(/\B(?=(\d{3})+$)/g, ",");
  return `${cents < 0 ? "−" : ""}${whole}.${digits.slice(-2)}`;
}

/** Without the cents where there are none: "1,250", but "23.75". */
export const shortMoney = (cents) => money(cents).replace(/\.00$/, "");

/** With a plus sign on a gain. */
export const signedMoney = (cents) => (cents > 0 ? "+" : "") + money(cents);

/** [[denomination, count], ...], largest first. What no chip can pay comes last, as cents. */
export function cut(cents, denominations) {
  const stacks = [];
  let left = cents;
  for (const chip of [...new Set([...denominations, 1])].sort((a, b) => b - a)) {
    const count = (left - (left % chip)) / chip;
    if (count) stacks.push([chip, count]);
    left %= chip;
  }
  return stacks;
}
