// Shared by every widget: building elements, holding the keys, messages, and talking to Python.

const PATIENCE_MS = 4000;
const SETTLING_MS = 100;
const DOUBLE_CLICK_MS = 400;
const READING_MS = 2000;
const WINDOW_MARGINS = { top: 100, bottom: 40 }; // JupyterLab's bars, in px
const LOST = "Your last clicks got no answer, so they may not have counted.";
const SVG_TAGS = new Set(["svg", "g", "path", "rect", "text"]);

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

// `actions` says what each key does, such as {d: deal, undo}, where "undo" is Ctrl+Z or Cmd+Z.
// Only an arrow repeats when it is held down. `fields` selects the controls that keep their keys.
function onKeys(root, actions, fields = "input") {
  function act(event) {
    const { key, target } = event;
    const isArrow = key.startsWith("Arrow");
    if (isUndo(event)) return event.defaultPrevented || actions.undo?.();
    if (event.ctrlKey || event.metaKey || event.altKey || target.matches(fields)) return;
    const action = actions[key.length > 1 ? key : key.toLowerCase()];
    if (action) event.preventDefault();
    if (action && (isArrow || !event.repeat)) action(event);
  }
  root.addEventListener("keydown", act, true);

  // Running a cell leaves the keys with it or with the next one, where D twice would delete it.
  function claim(event) {
    const cell = event.target.closest?.(".jp-Cell");
    const own = root.closest(".jp-Cell");
    const follows = cell?.previousElementSibling === own && !cell?.querySelector(".bac");
    if (!own || (cell !== own && !follows) || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target.closest(".bac, input, textarea, select, [contenteditable]")) return;
    const { top, bottom, height } = root.getBoundingClientRect();
    const inView = height && bottom > WINDOW_MARGINS.top && top < innerHeight;
    if (!inView || event.key.length > 1 || !actions[event.key.toLowerCase()]) return;
    event.stopImmediatePropagation();
    root.focus({ preventScroll: true });
    act(event);
  }
  addEventListener("keydown", claim, true);
}

// By code, because the letter on that key depends on the keyboard's language.
const isCommand = (event, letter) =>
  (event.ctrlKey || event.metaKey) && event.keyCode === letter.charCodeAt(0);
const isUndo = (event) => isCommand(event, "Z") && !event.shiftKey;

// Names the keys only while the widget has them. Until then they would go to the notebook.
const keysHint = (...invitation) =>
  h(
    "span",
    { class: "bac-keys" },
    h("span", { class: "bac-with-keys" }, ...invitation),
    h("span", { class: "bac-without-keys" }, "Click here to use the keyboard."),
  );

// Returns `act`, deaf to the second half of a double click. Every key press counts.
const singly = (act) => (event) => event.detail === 2 || act(event);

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

// Scrolls to what a button has opened, as far as the button stays in view. It waits, so that the
// second half of a double click does not land on something else.
function bringIntoView(opened, control) {
  setTimeout(() => {
    opened.scrollIntoView({ block: "nearest" });
    control.scrollIntoView({ block: "nearest" });
  }, DOUBLE_CLICK_MS);
}

// A click anywhere gives the widget the keys, and it keeps them until the user goes elsewhere.
function holdKeys(root, say) {
  const take = () => root.focus({ preventScroll: true });
  let focused = null;
  root.addEventListener("focusin", (event) => (focused = event.target));
  // JupyterLab moves the focus to the cell when a click ends the editing of another.
  root.addEventListener("click", () => root.contains(document.activeElement) || take(), true);
  new MutationObserver(() => {
    const gone = focused && (!root.contains(focused) || focused.closest(":disabled, [hidden]"));
    if (gone && [focused, document.body].includes(document.activeElement)) take();
  }).observe(root, { subtree: true, childList: true, attributeFilter: ["disabled", "hidden"] });

  // In a field, Ctrl+Z first takes back what has been typed and not yet entered.
  let beforeTyping = null;
  root.addEventListener("beforeinput", (event) => (beforeTyping ??= event.target.value));
  for (const type of ["change", "focusout"]) root.addEventListener(type, () => (beforeTyping = null));
  function undoTyping(event) {
    if (!isUndo(event) || beforeTyping === null) return;
    [event.target.value, beforeTyping] = [beforeTyping, null];
    event.preventDefault();
  }
  root.addEventListener("keydown", undoTyping, true);

  // Shift+Enter twice leaves. One press may be only a habit, and later keys would change the notebook.
  let presses = 0;
  const nextCell = () => !document.fullscreenElement && root.closest(".jp-Cell")?.nextElementSibling;
  for (const type of ["pointerdown", "focusout"]) root.addEventListener(type, () => (presses = 0));
  // On release, or a key that is held down would run the cells below.
  root.addEventListener("keyup", (event) => {
    if (event.key !== "Enter" || presses < 2 || !nextCell()) return;
    say("");
    nextCell().focus();
  });

  root.addEventListener("keydown", (event) => {
    const modified = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
    if (event.key === "Enter" && modified) {
      event.preventDefault(); // it would press a button, or run this cell again and lose the work
      if (event.shiftKey && !event.repeat) presses++;
      const how = `press Shift+Enter ${presses ? "again" : "twice"}, or click the next cell`;
      say(`To go on with the notebook, ${nextCell() ? how : "click another cell"}.`);
    } else if (event.key !== "Shift") presses = 0;
    // The browser would undo or redo the last typing in a cell.
    if (isCommand(event, "Z") || isCommand(event, "Y")) event.preventDefault();
    // JupyterLab gets only Save. It takes other keys as commands: "d d" deletes the cell.
    if (!isCommand(event, "S")) event.stopPropagation();
  });
}

// A message floats beside the control that caused it, so it moves nothing and takes no click.
function messageView(root) {
  const node = h("div", { class: "bac-message", role: "alert" });
  let cause = root;
  let shownAt = 0;
  let timer = null;

  function say(text, beside = cause) {
    clearTimeout(timer);
    node.textContent = text;
    shownAt = performance.now();
    if (!text) return;
    const frame = root.getBoundingClientRect();
    const control = (root.contains(beside) ? beside : root).getBoundingClientRect();
    const { offsetWidth: width, offsetHeight: height } = node;
    const lowest = Math.min(frame.bottom, innerHeight - WINDOW_MARGINS.bottom) - height;
    const wanted = control.bottom + 6 <= lowest ? control.bottom + 6 : control.top - 6 - height;
    const top = Math.min(Math.max(wanted, WINDOW_MARGINS.top), lowest);
    // As a share of the spare width, so that it stays inside when the window narrows.
    const across = (control.x + (control.width - width) / 2 - frame.x) / (frame.width - width || 1);
    node.style.setProperty("--across", `${100 * Math.min(Math.max(across, 0), 1)}%`);
    node.style.top = `${Math.max(0, top - frame.top) + root.scrollTop}px`;
  }

  function notice(event) {
    cause = event.target.closest("button, input, select") ?? event.target;
    if (event.type === "change" || event.type === "input") return;
    // The next click or key clears a message, once there has been time to read it.
    clearTimeout(timer);
    timer = setTimeout(() => fill(node), shownAt + READING_MS - performance.now());
  }

  for (const type of ["click", "keydown", "input", "change"]) {
    root.addEventListener(type, (event) => event.target.hidden || notice(event), true);
  }
  root.append(node);
  return { say, cause: () => cause, setCause: (control) => (cause = control) };
}

// Gives the widget's root, send(action, details, data) to reach Python, say(text), and
// inTurn(act), which holds `act` back until the widget shows the answers to all that was sent.
// If one of those is lost, `act` is dropped, unless it is given with {always: true}.
function connect(model, el, className, label) {
  const root = h("div", { class: `bac ${className}`, role: "group", "aria-label": label, tabindex: -1 });
  const { say, cause, setCause } = messageView(root);
  const sender = Math.random().toString(36).slice(2);
  const causes = new Map(); // of the actions that Python has yet to answer, by number
  let waiting = [];
  let sent = 0;
  let timer = null;
  let overdue = false;
  let dead = false;
  const nextTicket = () => `${sender}-${++sent}`;

  function die(beside) {
    dead = true;
    causes.clear();
    waiting = [];
    root.classList.add("bac-dead");
    say(
      "The kernel has stopped or restarted, so this is only a picture now. " +
        "Run the notebook's cells again, from the top down to this one.",
      beside,
    );
  }

  function send(action, details = {}, data = null) {
    if (dead) return die();
    const ticket = nextTicket();
    causes.set(sent, cause());
    timer ??= setTimeout(() => {
      overdue = true;
      if (dead) return;
      say(
        "Python has not answered. If a cell is running, wait for it. " +
          "If the kernel has stopped, run the notebook's cells again.",
      );
    }, PATIENCE_MS);
    try {
      model.send({ action, ticket, ...details }, undefined, data && [data]);
    } catch {
      die();
    }
  }

  function inTurn(act, { always = false } = {}) {
    waiting.push({ act, control: cause(), always });
    takeTurns();
  }

  function takeTurns() {
    while (waiting.length && !causes.size) {
      const { act, control } = waiting.shift();
      setCause(control);
      act();
    }
  }

  model.on("change:state", () => {
    const { answered, error, note } = model.get("state");
    clearTimeout(timer);
    const number = answered.startsWith(`${sender}-`) ? Number(answered.split("-")[1]) : 0;
    // Python answers in order, so an earlier action that has no answer was lost on the way.
    const lost = [...causes.keys()].filter((each) => each < number);
    const control = causes.get(lost[0] ?? number);
    if (overdue || dead || !number) say(""); // a change made in a cell can make a message false
    [timer, overdue, dead] = [null, false, false];
    root.classList.remove("bac-dead");
    for (const each of [...lost, number]) causes.delete(each);
    if (lost.length) waiting = waiting.filter((each) => each.always); // no deal without a lost bet
    const text = lost.length ? LOST : error || note;
    // Placed once the widget has drawn the new state.
    if (control && text) queueMicrotask(() => say(text, control));
    queueMicrotask(takeTurns);
  });
  // The model hears nothing of a restart. Other front ends find out at the next click.
  const kernel = model.widget_manager?.kernel;
  kernel?.statusChanged?.connect((_kernel, status) => {
    if (["restarting", "autorestarting", "dead"].includes(status)) die(root);
  });
  kernel?.connectionStatusChanged?.connect((_kernel, status) => {
    if (status !== "connected" || !causes.size) return;
    model.send({ action: "reconnect", ticket: nextTicket() }); // nothing waits for its answer
  });
  for (const type of ["click", "keydown"]) root.addEventListener(type, () => dead && die());
  holdKeys(root, say);
  el.append(root);
  showFromTheTop(root);
  return { root, send, say, sender, inTurn };
}
