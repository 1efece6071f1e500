// Shared by every widget: building elements, talking to Python, and noticing a dead kernel.

const PATIENCE_MS = 4000;
const SETTLING_MS = 100;
const SVG_TAGS = new Set(["svg", "g", "path", "rect", "circle", "text", "line"]);

// Children are nodes or text, never markup, so a user's text stays text.
function h(tag, attributes = {}, ...children) {
  const node = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== null && value !== undefined) node.setAttribute(name, value);
  }
  node.append(...children.flat().filter((child) => child || child === 0));
  return node;
}

function fill(node, ...children) {
  node.replaceChildren(...children.flat().filter(Boolean));
}

// Returns a function that calls `draw` only when its argument differs from the last one.
function onChange(draw) {
  let last;
  return (value) => {
    const text = JSON.stringify(value ?? null);
    if (text !== last) draw(value);
    last = text;
  };
}

// Calls `act(key, event)` for a key pressed alone, so that the browser keeps its shortcuts.
function onKeys(node, act) {
  node.addEventListener("keydown", (event) => {
    const typing = event.target.matches("input, select");
    if (!typing && !event.ctrlKey && !event.metaKey && !event.altKey) act(event.key, event);
  });
}

const panel = (title, ...children) =>
  h("div", { class: "bac-panel" }, h("div", { class: "bac-heading" }, title), ...children);

const button = (label, onclick, attributes = {}) =>
  h("button", { type: "button", class: "bac-button", onclick, ...attributes }, label);

// A table whose first row and first column are headings.
const figures = ([headings, ...rows]) =>
  h(
    "table",
    { class: "bac-figures" },
    h("tr", {}, headings.map((each) => h("th", { scope: "col" }, each))),
    rows.map(([name, ...cells]) =>
      h("tr", {}, h("th", { scope: "row" }, name), cells.map((each) => h("td", {}, each))),
    ),
  );

// Shift+Enter moves on to the next cell, and the browser holds that still while a tall widget grows
// above it. That would leave only the widget's foot on a small screen.
function showFromTheTop(root) {
  const sized = new ResizeObserver(() => {
    if (!root.offsetHeight) return;
    sized.disconnect();
    const seen = new IntersectionObserver(([{ intersectionRect, boundingClientRect }]) => {
      seen.disconnect();
      if (intersectionRect.height && intersectionRect.top > boundingClientRect.top + 1) {
        root.scrollIntoView({ block: "start" });
      }
    });
    setTimeout(() => seen.observe(root), SETTLING_MS);
  });
  sized.observe(root);
}

// Gives the widget's root, and send(action, details, data) to reach Python.
function connect(model, el, className, label) {
  const notice = h("div", { class: "bac-notice", role: "alert" });
  const root = h("div", { class: `bac ${className}`, role: "group", "aria-label": label }, notice);
  const sender = Math.random().toString(36).slice(2);
  let sent = 0;
  let timer = null;
  let dead = false;

  function die() {
    dead = true;
    root.classList.add("bac-dead");
    notice.textContent =
      "The kernel has stopped or restarted, so this is only a picture now. " +
      "Run the notebook's cells again, from the top down to this one.";
  }

  function send(action, details = {}, data = null) {
    if (dead) return;
    timer ??= setTimeout(() => {
      if (dead) return;
      notice.textContent =
        "Python has not answered. If a cell is running, wait for it. " +
        "If the kernel has stopped, run the notebook's cells again.";
    }, PATIENCE_MS);
    try {
      model.send({ action, ticket: `${sender}-${++sent}`, ...details }, undefined, data && [data]);
    } catch {
      die();
    }
  }

  model.on("change:state", () => {
    clearTimeout(timer);
    timer = null;
    dead = false;
    root.classList.remove("bac-dead");
    notice.textContent = "";
  });
  // The model hears nothing of a restart. Other front ends find out at the next click.
  model.widget_manager?.kernel?.statusChanged?.connect((_kernel, status) => {
    if (["restarting", "autorestarting", "dead"].includes(status)) die();
  });
  root.addEventListener("keydown", (event) => {
    const command = event.ctrlKey || event.metaKey;
    // Shift+Enter would press a button, or else run this cell again and so end the game.
    if (event.key === "Enter" && (command || event.shiftKey)) event.preventDefault();
    else if (command) return; // such as Ctrl+S
    event.stopPropagation(); // JupyterLab takes plain keys as commands: "b" inserts a cell
  });
  el.append(root);
  showFromTheTop(root);
  return { root, send, sender };
}
