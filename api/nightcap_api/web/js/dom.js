// Screens are functions from state to a tree of tags. Only what differs is touched, so focus,
// typing and transitions survive a redraw. Text only ever becomes text nodes and attributes.

const SVG = "http://www.w3.org/2000/svg";
const LIVE_PROPERTIES = ["value", "checked"];

/** @type {WeakMap<Node, VNode>} */
const drawn = new WeakMap();
/** @type {WeakMap<Node, ChildNode[]>} */
const childrenOf = new WeakMap();

/**
 * `key` ties a tag to its element, `created` gets a new element, and `on...` are listeners.
 * @param {string} name A tag's name and its classes, such as `button.primary`.
 * @param {Record<string, any> | null} [props]
 * @param {Content[]} content
 * @returns {Tag}
 */
export function h(name, props, ...content) {
  const [tag, ...classes] = name.split(".");
  const named = [...classes, props?.class].filter(Boolean).join(" ");
  return { tag, props: { ...props, class: named || null }, children: joined(flat(content)) };
}

/**
 * What is left out becomes an empty text, so that its siblings keep their places.
 * @param {Content[]} content
 * @returns {VNode[]}
 */
function flat(content) {
  return content.flatMap((part) => {
    if (Array.isArray(part)) return flat(part);
    return typeof part === "number" ? String(part) : part || "";
  });
}

/** Texts in a row go into the first of them, so that a translator gets whole sentences. @param {VNode[]} nodes */
function joined(nodes) {
  for (let at = nodes.length - 1; at > 0; at--) {
    if (typeof nodes[at] !== "string" || typeof nodes[at - 1] !== "string") continue;
    [nodes[at - 1], nodes[at]] = [`${nodes[at - 1]}${nodes[at]}`, ""];
  }
  return nodes;
}

/** @param {Element} root @param {Content} content */
export function draw(root, content) {
  /** @type {(() => void)[]} */
  const afterwards = [];
  patchChildren(root, flat([content]), afterwards);
  for (const call of afterwards) call();
}

/** @param {VNode | undefined} node */
const identity = (node) => (typeof node === "object" ? `${node.tag} ${node.props.key}` : "");

/**
 * A translator swaps our nodes for its own. They stay until there is something new to say.
 * @param {Element} parent @param {VNode[]} wanted @param {(() => void)[]} afterwards
 * @returns {boolean}
 */
function patchChildren(parent, wanted, afterwards) {
  const old = childrenOf.get(parent) ?? [];
  const unused = new Set(old);
  const nodes = wanted.map((node, index) => {
    const keyed = typeof node === "object" && node.props.key !== undefined;
    const same = (keyed ? old : old.slice(index, index + 1)).find(
      (child) => unused.has(child) && identity(drawn.get(child)) === identity(node),
    );
    if (same) unused.delete(same);
    return same ?? create(parent, node, afterwards);
  });
  childrenOf.set(parent, nodes);
  const moved = nodes.length !== old.length || nodes.some((child, index) => child !== old[index]);
  const changed = nodes.filter((child, index) => patch(child, wanted[index], afterwards));
  if (moved || changed.some((child) => child.parentNode !== parent || child instanceof Text)) {
    const ours = new Set(nodes);
    for (const child of [...parent.childNodes]) if (!ours.has(child)) child.remove();
    nodes.forEach((child, index) => {
      const inPlace = parent.childNodes[index];
      if (inPlace !== child) parent.insertBefore(child, inPlace ?? null);
    });
  }
  return moved || changed.length > 0;
}

/** @param {Element} parent @param {VNode} node @param {(() => void)[]} afterwards */
function create(parent, node, afterwards) {
  if (typeof node === "string") return document.createTextNode("");
  const inSvg = node.tag === "svg" || parent.namespaceURI === SVG;
  const element = inSvg
    ? document.createElementNS(SVG, node.tag)
    : document.createElement(node.tag);
  if (node.props.created) afterwards.push(() => node.props.created(element));
  return element;
}

/** Whether any text or child changed. @param {any} element @param {VNode} node @param {(() => void)[]} afterwards @returns {boolean} */
function patch(element, node, afterwards) {
  const before = drawn.get(element);
  drawn.set(element, node);
  if (typeof node === "string") {
    if (before !== node) element.data = node;
    return before !== node;
  }
  const old = typeof before === "object" ? before.props : {};
  for (const name of Object.keys({ ...old, ...node.props })) {
    if (old[name] !== node.props[name]) setProp(element, name, node.props[name]);
  }
  const changed = patchChildren(element, node.children, afterwards);
  for (const name of LIVE_PROPERTIES) {
    const value = node.props[name];
    if (value !== undefined && element[name] !== value) element[name] = value;
  }
  return changed;
}

/** @param {any} element @param {string} name @param {any} value */
function setProp(element, name, value) {
  if (name === "key" || name === "created" || LIVE_PROPERTIES.includes(name)) return;
  if (name.startsWith("on")) element[name] = value || null;
  // The content security policy refuses a style attribute, and allows this.
  else if (name === "style") element.style.cssText = value ?? "";
  else if (name.startsWith("aria-") && typeof value === "boolean") {
    element.setAttribute(name, String(value));
  } else if (value === false || value === null || value === undefined) {
    element.removeAttribute(name);
  } else element.setAttribute(name, value === true ? "" : value);
}
