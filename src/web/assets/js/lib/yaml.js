// JSON values as lines of YAML, in pieces that can be coloured.

/** @typedef {{text: string, role?: "key" | "string" | "literal"}} Piece */

/** @param {Json} value @returns {Piece[][]} */
export function yamlLines(value) {
  if (!isBlock(value)) return scalar(value);
  if (Array.isArray(value)) {
    return value.flatMap((item) =>
      yamlLines(item).map((line, index) => [{ text: index === 0 ? "- " : "  " }, ...line]),
    );
  }
  return Object.entries(value).flatMap(([name, item]) => {
    /** @type {Piece[]} */
    const key = [{ text: plainOrQuoted(name), role: "key" }, { text: ":" }];
    const lines = yamlLines(item);
    const indented = lines.map((line) => [{ text: Array.isArray(item) ? "" : "  " }, ...line]);
    return isBlock(item) ? [key, ...indented] : [[...key, { text: " " }, ...lines[0]], ...indented.slice(1)];
  });
}

/** @param {Json} value */
export function yamlText(value) {
  return yamlLines(value)
    .map((line) => line.map((piece) => piece.text).join(""))
    .join("\n");
}

/** @param {Json} value */
function isBlock(value) {
  return typeof value === "object" && value !== null && Object.keys(value).length > 0;
}

/** @param {Json} value @returns {Piece[][]} */
function scalar(value) {
  if (typeof value !== "string") return [[{ text: JSON.stringify(value), role: "literal" }]];
  const body = value.replace(/\n$/, "");
  const fitsBlock =
    /^\S/.test(body) && /\S$/.test(body) && body.includes("\n") && !/[^\n\P{C}]|\p{Zl}|\p{Zp}/u.test(body);
  if (!fitsBlock) return [[{ text: plainOrQuoted(value), role: "string" }]];
  return [[{ text: body === value ? "|-" : "|" }], ...body.split("\n").map((text) => stringLine(text))];
}

/** @param {string} text @returns {Piece[]} */
function stringLine(text) {
  return [{ text, role: "string" }];
}

/** Quotes whatever a YAML reader could take for something other than this text. @param {string} text */
function plainOrQuoted(text) {
  const isWord = /^([A-Za-z/_][\w./@=+:, -]*|\d+(m|[KMGT]i))$/.test(text) && !/: |[: ]$/.test(text);
  return isWord && !/^(true|false|null|yes|no|on|off|y|n)$/i.test(text) ? text : JSON.stringify(text);
}
