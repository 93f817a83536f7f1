// Puts numbers into the scenes' sentences.

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
