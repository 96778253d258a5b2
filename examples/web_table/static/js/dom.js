// All the page's HTML is built by `make`, and kept up to date by `fill`.

export const $ = (query) => document.querySelector(query);
export const $$ = (query) => [...document.querySelectorAll(query)];

const HANDLERS = ["onclick", "onchange", "oninput", "onsubmit", "onfocus"];

/** Children may be nested in lists. Absent ones, such as `false`, are left out. */
const nodesOf = (children) =>
  children
    .flat(Infinity)
    .filter((child) => child || child === 0)
    // Strings become text nodes, so a player's name can never become markup.
    .map((child) => (child instanceof Node ? child : new Text(child)));

export function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (HANDLERS.includes(name)) element[name] = value;
    else setAttribute(element, name, value);
  }
  element.append(...nodesOf(children));
  return element;
}

function setAttribute(element, name, value) {
  if (name === "style")
    element.style.cssText = value; // The content policy forbids the attribute.
  else if (name.startsWith("aria-") && value != null) element.setAttribute(name, value);
  else if (value === true) element.setAttribute(name, "");
  else if (value !== false && value != null) element.setAttribute(name, value);
}

/** Patch in only what differs, so that a redraw keeps the focus, the scroll and what was typed. */
export function fill(parent, ...children) {
  const wanted = nodesOf(children);
  const ids = new Set(wanted.map((node) => node.id));
  for (const old of [...parent.children]) {
    if (old.id && !ids.has(old.id)) old.remove();
  }
  wanted.forEach((node, index) => {
    const old = parent.childNodes[index];
    if (old?.nodeName === node.nodeName && old.id === node.id) patch(old, node);
    else parent.insertBefore(node, old ?? null);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

function patch(old, node) {
  if (node instanceof Text) {
    if (old.data !== node.data) old.data = node.data;
    return;
  }
  for (const name of old.getAttributeNames()) {
    const isOpenedByUser = name === "open";
    if (!node.hasAttribute(name) && !isOpenedByUser) old.removeAttribute(name);
  }
  for (const { name, value } of node.attributes) {
    if (old.getAttribute(name) !== value) setAttribute(old, name, value);
  }
  for (const name of HANDLERS) old[name] = node[name];
  const { value } = node;
  fill(old, [...node.childNodes]);
  if (old instanceof HTMLSelectElement) old.value = value;
}

export const button = (attributes, ...children) =>
  make("button", { type: "button", ...attributes }, children);

export function form(attributes, onSubmit, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    onSubmit();
  };
  return make("form", { ...attributes, onsubmit }, children);
}

/** A labelled drop-down list. `choices` are pairs of a value and its words. */
export function select(id, label, choices, chosen, onChoose) {
  const options = choices.map(([value, words]) =>
    make("option", { value, selected: value === chosen }, words),
  );
  const onchange = (event) => onChoose(event.target.value);
  return make("label", {}, label, make("select", { id, onchange }, options));
}
