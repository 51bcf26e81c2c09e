// The SQL console, with the schema beside it.

import { changed, go, param } from "../lib/address.js";
import { call, remembered } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { counted, prose } from "../lib/format.js";
import { empty, heading, link, panel, refused } from "../parts/panel.js";
import { pageOf, pager, table } from "../parts/table.js";

const EXAMPLE = "SELECT image, count(*) AS containers\nFROM containers GROUP BY 1 ORDER BY 2 DESC";

/** Only the user runs a query: a link fills the editor, and no more. @type {{query: string, answer: Promise<Row>} | null} */
let ran = null;

/** @param {HTMLFormElement} form */
function run(form) {
  const query = String(new FormData(form).get("query")).trim() || EXAMPLE;
  ran = { query, answer: call("/v1/sql", { method: "POST", body: JSON.stringify({ query }) }) };
  go(changed({ query }));
}

/** @returns {Promise<Page>} */
export async function sql() {
  const [schema, outcome] = await Promise.all([
    remembered("/v1/schema", 60),
    ran?.query === param("query")
      ? ran.answer.then(result, refused)
      : empty("Nothing has run yet", "Write a query, or run the example."),
  ]);
  /** @param {KeyboardEvent & {target: HTMLTextAreaElement}} event */
  const onkeydown = ({ key, ctrlKey, metaKey, target }) => {
    if (key === "Enter" && (ctrlKey || metaKey)) target.form?.requestSubmit();
  };
  /** @param {SubmitEvent & {target: HTMLFormElement}} event */
  const onsubmit = (event) => {
    event.preventDefault();
    run(event.target);
  };
  const editor = h(
    "form.panel",
    { onsubmit },
    h(
      "textarea",
      { name: "query", rows: 7, placeholder: EXAMPLE, spellcheck: "false", "aria-label": "Query", onkeydown },
      param("query"),
    ),
    h("footer.pager", null, h("span.range", null, "Ctrl+Enter runs it"), h("button.button.primary", null, "Run")),
  );
  const work = h("div.stack", null, editor, h("section.panel", null, outcome));
  const body = [
    heading("SQL", {
      below: `Read-only queries, in the dialect of ${schema.dialect === "sqlite" ? "SQLite" : "Postgres"}.`,
    }),
    h("div.pair.console", null, work, panel("Schema", h("div.schema", null, schema.views.map(describe)))),
  ];
  return { title: "SQL", body, isTimeless: true, isStill: true };
}

/** @param {{name: string, help: string, columns: Field[]}} view */
function describe({ name, help, columns }) {
  const lines = columns.map((field) =>
    h("li", { title: prose(field.help) }, field.name, h("span.none", null, field.type)),
  );
  const sample = link(changed({ query: `SELECT * FROM ${name} LIMIT 20` }), "Use");
  return h(
    "details",
    { key: name },
    h("summary", null, name),
    h("p.none", null, `${prose(help)}. `, sample),
    h("ul", null, lines),
  );
}

/** @param {Row} answer */
function result({ columns, rows, current }) {
  const notice = !current && h("p.notice", null, "Some streams are not live, so this may be stale or partial.");
  if (rows.length === 0) return [notice, empty("No rows", `The query has ${counted(columns.length, "column")}.`)];
  /** @param {string} name @param {number} index @returns {Column} */
  const column = (name, index) => ({
    name,
    label: name,
    style: typeof rows[0][index] === "number" ? "numeric" : undefined,
    show: ({ [index]: value }) => {
      const text = typeof value === "string" ? value : JSON.stringify(value);
      return h(value === null ? "span.none" : "span.long", { title: text }, text);
    },
  });
  return [notice, table(columns.map(column), pageOf(rows)), pager(rows.length)];
}
