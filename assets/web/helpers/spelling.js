// A link as it was meant, before a web page or a sentence added to it.

export const PUNCTUATION = /[\s.,;:!?)\]>'"”’。，、；：！？）」』】》]+$/;

/** @type {(spelled: Iterable<[string, string]>) => Link} Without `&amp;`, or a full stop. */
export const meantParameters = (spelled) =>
  Object.fromEntries(
    [...spelled].map(([name, text]) => [
      name
        .trim()
        .toLowerCase()
        .replace(/^(amp;)+/, ""),
      text.trim().replace(PUNCTUATION, ""),
    ]),
  );
