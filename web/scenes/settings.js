// The kinds of setting that a scene keeps in the address. Each has an `initial` value, and can `read` and `write` one.
import { AddressError, numbers, oneOf, wholeNumber } from "../address.js";

export const decimal = (low, high) => (text) => numbers(1, low, high)(text)[0];

/** Reads numbers between commas, with a reader for each. Returns nothing if any is wrong. */
function readRow(text, readers) {
  const parts = text.split(",");
  try {
    return parts.length === readers.length ? parts.map((part, i) => readers[i](part)) : undefined;
  } catch (error) {
    if (!(error instanceof AddressError)) throw error;
  }
}

/** A few numbers, such as a pose. `form` says what they must be. */
export const rowSetting = (initial, readers, form) => ({
  initial,
  write: String,
  read(text) {
    const row = readRow(text, readers);
    if (!row) throw new AddressError(form);
    return row;
  },
});

export const pointSetting = (initial, side) => ({ initial, write: String, read: numbers(2, 0, side) });

/** Up to `most` rows of numbers between underscores, of which `isValid` must hold. `form` says what they must be. */
export const listSetting = (initial, { readers, most, form, isValid = () => true }) => ({
  initial,
  write: (list) => list.join("_") || "none",
  read(text) {
    const list = text === "none" ? [] : text.split("_").map((part) => readRow(part, readers));
    if (list.length > most || !list.every(Boolean) || !isValid(list)) throw new AddressError(`up to ${most} ${form}`);
    return list;
  },
});

/** The setting of a checkbox or a slider, with the limits that its markup gives. */
export function controlSetting(input) {
  if (input.type === "checkbox") {
    const read = (text) => oneOf(["yes", "no"])(text) === "yes";
    return { initial: input.defaultChecked, write: (isOn) => (isOn ? "yes" : "no"), read };
  }
  const reader = input.step === "1" ? wholeNumber : decimal;
  return { initial: Number(input.defaultValue), write: String, read: reader(Number(input.min), Number(input.max)) };
}
