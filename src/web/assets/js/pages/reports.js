// The shipped reports: their index, and each as a chart and a table.

import { pageAt, param } from "../lib/address.js";
import { kinds, remembered } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { label, number, prose } from "../lib/format.js";
import { amount, column } from "../parts/cells.js";
import { chosenColumns, columnChooser } from "../parts/chooser.js";
import { csvLink, select, textBox } from "../parts/controls.js";
import { barChart } from "../parts/meter.js";
import { kindNameColumn } from "../parts/objects.js";
import { empty, heading, link, notes, panel, refused } from "../parts/panel.js";
import { pager, paging, table } from "../parts/table.js";

const MOST_BARS = 10;

/** @typedef {{name: string, default: string | null, choices: string[], help: string}} Parameter */
/** @typedef {{name: string, help: string, sort: string, columns: Field[], parameters: Parameter[]}} Report */

/** @returns {Promise<Report[]>} */
async function declared() {
  return (await remembered("/v1/reports", 300)).items;
}

/** @returns {Promise<Page>} */
export async function reports() {
  const cards = (await declared()).map(({ name, help }) =>
    h("a.card", { href: pageAt(["reports", name]) }, h("strong", null, label(name)), h("span.none", null, prose(help))),
  );
  const below = "Each is also a SQL view, and a command: kubetables report NAME.";
  return { title: "Reports", body: [heading("Reports", { below }), h("div.cards.roomy", null, cards)] };
}

/** @param {View} view @param {string} name @returns {Promise<Page>} */
export async function report(view, name) {
  const index = link(pageAt(["reports"]), "Reports");
  const report = (await declared()).find((report) => report.name === name);
  if (!report) return { title: name, body: empty(`There is no report ${name}`, index) };
  const given = ["where", "sort", ...report.parameters.map((parameter) => parameter.name)];
  const query = Object.fromEntries(given.map((key) => [key, param(key)]));
  const usual = report.columns.filter((field) => field.visibility === "brief").map((field) => field.name);
  const actions = [
    columnChooser(report.columns, usual),
    csvLink(view.address(["reports", name], { ...query, format: "csv" })),
  ];
  const where = h(
    "label.field.grow",
    null,
    "Conditions",
    textBox("where", "cluster~prod", "Conditions on the columns, joined by commas"),
  );
  const body = [
    heading(label(name), { above: index, below: `${prose(report.help)}.`, actions }),
    h("div.toolbar", null, report.parameters.map(input), where),
    await results(view, report, query, chosenColumns(usual)).catch(refused),
  ];
  return { title: label(name), body };
}

/** @param {Parameter} parameter */
function input({ name, choices, help, default: usual }) {
  const field =
    choices.length > 0
      ? select(
          name,
          prose(help),
          choices.filter((choice) => !choice.endsWith(".KEY")).map((choice) => [choice]),
        )
      : textBox(name, usual ?? "", prose(help));
  return h("label.field", null, label(name), field);
}

/** @param {View} view @param {Report} report @param {Record<string, string>} query @param {string[]} names */
async function results(view, report, query, names) {
  const [answer, known] = await Promise.all([view.get(["reports", report.name], { ...query, ...paging() }), kinds()]);
  if (answer.total === 0)
    return [
      notes(answer),
      h("section.panel", null, empty("Nothing to report", "No row meets this report's conditions.")),
    ];
  /** @type {Field[]} */
  const fields = answer.columns.filter((/** @type {Field} */ { name }) => names.includes(name));
  const columns = fields.map((field) => (field.name === "name" ? kindNameColumn(known, {}) : column(field)));
  const sort = query.sort || report.sort;
  return [
    notes(answer),
    chart(report, fields, answer, sort),
    h("section.panel", null, table(columns, answer.items, { sort }), pager(answer.total)),
  ];
}

/** The figure that rows are sorted by, or else a share, or else the first figure; with none, how rows divide. @param {Report} report @param {Field[]} fields @param {Listing} answer @param {string} sort */
function chart(report, fields, { items, total }, sort) {
  const figures = fields.filter(({ name }) => items.some((row) => typeof row[name] === "number"));
  const field =
    figures.find(({ name }) => name === sort.split(",")[0].replace(/^-/, "")) ??
    figures.find(({ name }) => name.endsWith("percent")) ??
    figures[0];
  const scope = total > items.length ? `among these ${number(items.length)} rows` : "";
  const texts = report.columns.filter(({ type }) => type === "text").map(({ name }) => name);
  if (!field) {
    const by = ["finding", "reason", "namespace"].find((name) => texts.includes(name)) ?? texts[0];
    const groups = [...Map.groupBy(items, (row) => row[by] ?? "none")].map(([name, { length }]) => ({
      name,
      value: length,
      text: number(length),
    }));
    return panel(`Rows by ${label(by).toLowerCase()}`, barChart(largest(groups), false), h("span.none", null, scope));
  }
  // The columns of a report's own order tell its rows apart.
  const keys = report.sort.split(",").filter((name) => texts.includes(name));
  const entries = items
    .filter((row) => row[field.name] !== null)
    .map((row) => {
      const name = (keys.length > 0 ? keys : texts)
        .map((key) => row[key])
        .filter(Boolean)
        .join(" · ");
      return { name, value: row[field.name], text: amount(field, row[field.name], row) };
    });
  return panel(
    `${label(field.name)}, highest first`,
    barChart(largest(entries), field.name.endsWith("percent")),
    h("span.none", null, scope),
  );
}

/** @template {{value: number}} T @param {T[]} entries */
function largest(entries) {
  return entries.sort((a, b) => b.value - a.value).slice(0, MOST_BARS);
}
