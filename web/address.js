// Keeps a scene in the address, as #name=value&name=value. An address is a stranger's text, so each value is checked
// by a reader: a function that returns what the text means, or throws an AddressError that says what it must be.

/** A fault in the address. Its message quotes the address, so show it only as text. */
export class AddressError extends Error {}

const quoted = (text) => `"${text.length > 24 ? `${text.slice(0, 24)}…` : text}"`;

/** Returns the settings that the address names. `readers` has one reader for each setting that the page knows. */
export function readAddress(readers) {
  const settings = {};
  for (const [name, text] of new URLSearchParams(location.hash.slice(1))) {
    if (!Object.hasOwn(readers, name)) throw new AddressError(`there is no setting called ${quoted(name)}`);
    if (name in settings) throw new AddressError(`${name} is given twice`);
    try {
      settings[name] = readers[name](text);
    } catch (error) {
      throw error instanceof AddressError ? new AddressError(`${name} must be ${error.message}, not ${quoted(text)}`) : error;
    }
  }
  return settings;
}

/** Replaces the address, leaving out empty values. Browsers limit how often this may be done: not for every frame. */
export function writeAddress(settings) {
  const escaped = (value) => encodeURIComponent(value).replaceAll("%2C", ",");
  const pairs = Object.entries(settings).filter(([, value]) => String(value) !== "");
  const hash = pairs.map(([name, value]) => `${name}=${escaped(value)}`).join("&");
  history.replaceState(null, "", hash ? `#${hash}` : location.pathname);
}

/** Makes a reader of one of the given words. */
export const oneOf = (words) => (text) => {
  if (!words.includes(text)) throw new AddressError(`one of ${words.join(", ")}`);
  return text;
};

/** Makes a reader of a whole number from `low` to `high`. */
export const wholeNumber = (low, high) => (text) => {
  const number = /^-?\d+$/.test(text) ? Number(text) : NaN;
  if (!(number >= low && number <= high)) throw new AddressError(`a whole number from ${low} to ${high}`);
  return number;
};

/** Makes a reader of `count` numbers between commas, each from `low` to `high`. They may have fractions unless `whole`. */
export const numbers = (count, low, high, { whole = false } = {}) => (text) => {
  const form = whole ? /^-?\d+$/ : /^-?\d+(\.\d+)?$/;
  const list = text.split(",").map((part) => (form.test(part) ? Number(part) : NaN));
  if (list.length !== count || !list.every((number) => number >= low && number <= high)) {
    throw new AddressError(`${count > 1 ? count : "a"} ${whole ? "whole " : ""}number${count > 1 ? "s" : ""} from ${low} to ${high}`);
  }
  return list;
};
