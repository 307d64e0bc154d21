// The recap as one HTML file. The browser writes it from nodes, so nobody's text can become markup.

import { draw } from "../dom.js";
import { sheet } from "./sheet.js";
import { dayOf } from "./words.js";

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";

/** The page's styles must have loaded. @param {Recap} recap */
export function recapFile(recap) {
  const [root, body, title] = ["html", "body", "title"].map((tag) => document.createElement(tag));
  root.append(body);
  draw(body, sheet(recap));
  title.textContent = `Nightcap, ${dayOf(recap)}`;
  // A translator or an extension adds sheets whose rules a page may not read.
  const own = [...document.styleSheets].filter(({ href }) =>
    href?.startsWith(`${location.origin}/`),
  );
  const styles = own.flatMap(({ cssRules }) => used(cssRules, root));
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
${title.outerHTML}
<style>
${styles.join("\n")}
</style>
</head>
${body.outerHTML}
</html>
`;
}

/** The rules that style something in `root`, but for those that would fetch a picture. @param {CSSRuleList} rules @param {Element} root @returns {string[]} */
function used(rules, root) {
  return [...rules].flatMap((rule) => {
    if (rule instanceof CSSMediaRule) {
      const inner = used(rule.cssRules, root);
      return inner.length ? `@media ${rule.media.mediaText} {\n${inner.join("\n")}\n}` : [];
    }
    if (!(rule instanceof CSSStyleRule) || rule.cssText.includes("url(")) return [];
    const selector = rule.selectorText.replace(/::(before|after)/g, "").replace(":root", "html");
    return matches(root, selector) ? rule.cssText : [];
  });
}

/** @param {Element} root @param {string} selector */
function matches(root, selector) {
  try {
    return root.matches(selector) || root.querySelector(selector) !== null;
  } catch {
    return false;
  }
}
