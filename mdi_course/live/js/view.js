// Describe a figure as plain objects, and change only those parts of the page that differ.
// Elements that stay in place keep their focus, their scroll position and a drag in progress.

/** @typedef {{ tag: string, attributes: Attributes, children: (View | string)[] }} View */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => void)>} Attributes */
/** @typedef {View | string | number | false | undefined | Child[]} Child */

/**
 * Describe an element. An attribute such as `onclick` is a handler; `false` leaves a child out.
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 * @returns {View}
 */
export function h(tag, attributes = {}, ...children) {
  return { tag, attributes, children: flattened(children) };
}

/**
 * @param {Child[]} children
 * @param {(View | string)[]} flat
 */
function flattened(children, flat = []) {
  for (const child of children) {
    if (Array.isArray(child)) flattened(child, flat);
    // An empty text keeps the place, so that the later children are not rebuilt.
    else if (child === false || child === undefined) flat.push("");
    else flat.push(typeof child === "number" ? String(child) : child);
  }
  return flat;
}

/** @type {WeakMap<Element, Attributes>} */
const drawn = new WeakMap();

/**
 * Make the children of `parent` match `views`. `redraw` is called after every handler.
 * @param {Element} parent
 * @param {(View | string)[]} views
 * @param {() => void} redraw
 */
export function patch(parent, views, redraw) {
  let next = parent.firstChild;
  for (const view of views) {
    const old = next;
    let node = old;
    next = old?.nextSibling ?? null;
    if (node?.nodeName.toLowerCase() !== (typeof view === "string" ? "#text" : view.tag)) {
      node = typeof view === "string" ? new Text() : create(view.tag, parent);
      if (old) old.replaceWith(node);
      else parent.append(node);
    }
    if (typeof view !== "string") update(/** @type {Element} */ (node), view, redraw);
    else if (node.nodeValue !== view) node.nodeValue = view;
  }
  while (next?.nextSibling) next.nextSibling.remove();
  next?.remove();
}

/**
 * @param {string} tag
 * @param {Element} parent
 */
function create(tag, parent) {
  const space = tag === "svg" ? "http://www.w3.org/2000/svg" : parent.namespaceURI;
  return document.createElementNS(space, tag);
}

/**
 * @param {Element} element
 * @param {View} view
 * @param {() => void} redraw
 */
function update(element, { attributes, children }, redraw) {
  const before = drawn.get(element) ?? {};
  for (const name of Object.keys({ ...before, ...attributes })) {
    const value = attributes[name];
    if (name.startsWith("on")) {
      /** @param {Event} event */
      const listener = (event) => {
        if (typeof value === "function") value(event);
        redraw();
      };
      Reflect.set(element, name, value ? listener : null);
    } else if (value === undefined) element.removeAttribute(name);
    else if (value !== before[name]) element.setAttribute(name, String(value));
  }
  if (element instanceof HTMLInputElement) element.value = String(attributes.value);
  drawn.set(element, attributes);
  patch(element, children, redraw);
}
