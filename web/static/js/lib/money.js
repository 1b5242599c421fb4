// Formats amounts as the server does, and cuts them into chips. Amounts are whole cents.
import { post } from "./http.js";
import { t } from "./language.js";

/** 125000 is "1,250.00". */
export function money(cents) {
  const digits = String(Math.abs(cents)).padStart(3, "0");
  const whole = digits.slice(0, -2).replace(/\B(?=(\d{3})+$)/g, ",");
  return `${cents < 0 ? "−" : ""}${whole}.${digits.slice(-2)}`;
}

/** Formats an amount without cents if it has none: "1,250", but "23.75". */
export const shortMoney = (cents) => money(cents).replace(/\.00$/, "");

/** Formats an amount with a plus sign on a gain. */
export const signedMoney = (cents) => (cents > 0 ? "+" : "") + money(cents);

export const rangeText = ([least, most]) =>
  least === most ? shortMoney(least) : t("{least} to {most}", { least: shortMoney(least), most: shortMoney(most) });

/** Returns [[denomination, count], ...], largest first. What no chip can pay comes last, as cents. */
export function cutChips(cents, denominations) {
  const stacks = [];
  let left = cents;
  for (const chip of [...new Set([...denominations, 1])].sort((a, b) => b - a)) {
    const count = (left - (left % chip)) / chip;
    if (count) stacks.push([chip, count]);
    left %= chip;
  }
  return stacks;
}

/** Returns the cents of a typed amount. The server is the one parser of amounts. */
export const parseAmount = async (text) => (await post("/api/amount", { text })).cents;
