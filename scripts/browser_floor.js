// Fails if the web client uses what its oldest browsers lack, by MDN's compatibility data.
//
//     node scripts/browser_floor.js FOLDER...
//
// What stands inside `@supports`, or in a file that asks `"name" in ...` first, is let through.

import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { parse } from "acorn";
import { full } from "acorn-walk";
import * as css from "css-tree";

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

const FLOOR = { chrome: 85, safari_ios: 15.4, firefox: 98 };
// A browser that lacks one of these only looks a little plainer.
const COSMETIC = [
  "-webkit-inner-spin-button",
  "accent-color",
  "cursor",
  "focus-visible",
  "marker",
  "mask-image",
  "page",
  "resize",
  "text-underline-offset",
  "user-select",
];

/** The browsers of the floor that lack a feature. */
function lacking(feature) {
  const has = (since, floor) =>
    !since.prefix &&
    !since.flags &&
    !since.alternative_name &&
    parseFloat(`${since.version_added}`.replace("≤", "")) <= floor &&
    !(parseFloat(since.version_removed) <= floor);
  return Object.entries(FLOOR)
    .filter(([name]) => feature?.__compat?.support[name])
    .filter(
      ([name, floor]) => ![feature.__compat.support[name]].flat().some((one) => has(one, floor)),
    )
    .map(([name, floor]) => `${name} ${floor}`);
}

function* inStyles(text) {
  const { properties, selectors, types } = data.css;
  const found = [];
  css.walk(css.parse(text, { positions: true, parseCustomProperty: true }), function (node) {
    if (node.type === "Atrule" && node.name === "supports") return css.walk.skip;
    const name = node.property ?? node.unit ?? node.name;
    const feature = {
      Atrule: data.css["at-rules"][name],
      Declaration: properties[name],
      Dimension: unit(`${name}`),
      Function: types[name] ?? types.color[name],
      Identifier: properties[this.declaration?.property]?.[name],
      NestingSelector: selectors.nesting,
      PseudoClassSelector: selectors[name],
      PseudoElementSelector: selectors[name],
    }[node.type];
    if (![name, this.declaration?.property].some((one) => COSMETIC.includes(one)))
      found.push([node, name ?? "&", feature]);
  });
  yield* found;
}

function unit(name) {
  const { length } = data.css.types;
  if (/^cq/.test(name)) return length.container_query_length_units;
  return /^[dsl]v/.test(name) ? length.viewport_percentage_units_dynamic : length[name];
}

const OWNERS = { ...data.api, ...data.javascript.builtins, ...data.javascript.builtins.Intl };

/** Types are not known here, so a method counts as there if anything old enough has one of that name. */
function method(name) {
  const all = Object.values(OWNERS).flatMap((one) => (Object.hasOwn(one, name) ? one[name] : []));
  return all.find((one) => !lacking(one).length) ?? all[0];
}

function* inScript(text, ownNames) {
  const { classes, operators, regular_expressions: patterns } = data.javascript;
  for (const node of nodesOf(text)) {
    const { type, callee, object, property, regex } = node;
    if (type === "StaticBlock") yield [node, "static {}", classes.static.initialization_blocks];
    if (node.left?.type === "PrivateIdentifier")
      yield [node, "# in", classes.private_class_fields_in];
    if (type === "AwaitExpression" && node.atTop) yield [node, "await", operators.await.top_level];
    if (/\(\?<[=!]/.test(regex?.pattern)) yield [node, "lookbehind", patterns.lookbehind_assertion];
    const uses = [];
    if (callee?.name) uses.push([callee.name, OWNERS[callee.name] ?? data.api.Window[callee.name]]);
    if (callee?.property?.name && !OWNERS[callee.object.name]) {
      uses.push([callee.property.name, method(callee.property.name)]);
    }
    if (object?.name && property.name) {
      const owner = OWNERS[object.name === "navigator" ? "Navigator" : object.name];
      uses.push([property.name, owner?.[`${property.name}_static`] ?? owner?.[property.name]]);
    }
    for (const [name, feature] of uses) {
      if (!ownNames.has(name) && !text.includes(`"${name}" in `)) yield [node, name, feature];
    }
  }
}

function nodesOf(text) {
  const nodes = [];
  full(parse(text, { ecmaVersion: 2022, sourceType: "module", locations: true }), (node) =>
    nodes.push(node),
  );
  const functions = nodes.filter(({ type }) => /Function/.test(type));
  const isAtTop = (node) =>
    !functions.some(({ start, end }) => start <= node.start && node.end <= end);
  return nodes.map((node) => ({
    ...node,
    atTop: node.type === "AwaitExpression" && isAtTop(node),
  }));
}

/** The names of the functions and methods that these scripts define themselves. */
const definedIn = (scripts) =>
  new Set(
    scripts.flatMap(nodesOf).flatMap((node) => {
      const named = /Function|Class/.test((node.value ?? node.init ?? node).type);
      return (named && (node.key ?? node.id)?.name) || [];
    }),
  );

const files = process.argv
  .slice(2)
  .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)))
  .filter((path) => /\.(js|css)$/.test(path))
  .map((path) => ({ path, text: readFileSync(path, "utf8"), isScript: path.endsWith(".js") }));
const ownNames = definedIn(files.filter(({ isScript }) => isScript).map(({ text }) => text));
for (const { path, text, isScript } of files) {
  for (const [node, name, feature] of isScript ? inScript(text, ownNames) : inStyles(text)) {
    const browsers = lacking(feature);
    if (!browsers.length) continue;
    console.log(`${path}:${node.loc.start.line}: ${name} is missing in ${browsers.join(", ")}`);
    process.exitCode = 1;
  }
}
console.log(`Checked ${files.length} files.`);
