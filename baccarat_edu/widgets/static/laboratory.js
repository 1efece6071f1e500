// The rules laboratory.

const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

// One tab stop, with the arrow keys moving between cells.
function cellsView(layout, send) {
  const cells = new Map();
  const cellFor = (key) => {
    const cell = button([h("b"), h("small")], () => send("select", { key }), {
      class: "bac-cell",
      "data-key": key,
      ondblclick: () => send("flip", { key }),
    });
    return cells.set(key, cell).get(key);
  };
  const node = h(
    "div",
    {},
    drawingGrids(layout, cellFor, {
      player: "Player's rule, by Player's total",
      banker: "Banker's total (down) by Player's third card (across)",
    }),
  );
  const rows = [...node.querySelectorAll("tr:has(button)")].map((row) => [
    ...row.querySelectorAll("button"),
  ]);

  const painter = (cell) =>
    onChange(({ draws, changed, reached, figure, shade, label, lit, chosen }) => {
      cell.firstChild.textContent = moveSign(draws);
      cell.lastChild.textContent = figure ?? "";
      cell.style.setProperty("--strength", Math.abs(shade));
      cell.classList.toggle("bac-negative", shade < 0);
      cell.classList.toggle("bac-changed", changed);
      cell.classList.toggle("bac-unreached", !reached);
      cell.classList.toggle("bac-found", lit);
      cell.setAttribute("aria-label", lit ? `${label}, found by the search` : label);
      cell.setAttribute("aria-pressed", chosen);
      cell.tabIndex = chosen ? 0 : -1;
    });
  const painters = [...cells].map(([key, cell]) => [key, painter(cell)]);
  let selected = null;

  function step([down, across]) {
    const start = rows.flat().includes(document.activeElement) ? document.activeElement : selected;
    const from = rows.findIndex((row) => row.includes(start));
    const row = rows[from + down] ?? rows[from];
    const next = row[Math.max(0, Math.min(rows[from].indexOf(start) + across, row.length - 1))];
    next.focus();
    next.click();
  }

  function show({ cells: shown, selection, shading, found }) {
    selected = cells.get(selection.key);
    node.className = `bac-by-${shading}`;
    for (const [key, paint] of painters) {
      paint({ ...shown[key], lit: found.includes(key), chosen: key === selection.key });
    }
  }

  return { node, show, step };
}

function pythonView(say, unlessRefused) {
  const code = h("pre", { role: "group", "aria-label": "Python for these rules" });
  function copy() {
    getSelection().selectAllChildren(code);
    // Unlike navigator.clipboard, this works on a hub that is served over plain http.
    say(document.execCommand("copy") ? "Copied. Paste it into a cell." : "Press Ctrl+C to copy it.");
  }
  return {
    node: panel("In Python", button("Copy", singly(() => unlessRefused(copy))), code),
    show: onChange((text) => (code.textContent = text)),
  };
}

function render({ model, el }) {
  const { root, send, say, inTurn } = connect(model, el, "bac-laboratory", "Rules laboratory");
  const first = model.get("state");
  const settings = settingsView(model, send, inTurn);
  const cells = cellsView(first.grid, send);
  // A click may also end the typing of a setting. If that is refused, the click must not act.
  let entered = false;
  for (const type of ["pointerdown", "keydown"]) root.addEventListener(type, () => (entered = false));
  settings.node.addEventListener("change", () => (entered = true));
  const unlessRefused = (act) => inTurn(entered ? () => model.get("state").error || act() : act);
  const python = pythonView(say, unlessRefused);
  const shading = select(first.shadings, { onchange: () => send("shade", { name: shading.value }) });
  const undo = button("Undo", () => send("undo"), { "aria-keyshortcuts": "U" });
  const reset = button("Reset", () => send("reset"));
  const flip = button("", singly(() => send("flip")), { class: "bac-button bac-primary bac-flip" });
  const play = button("Play by these rules", singly(() => unlessRefused(playByThem)), {
    class: "bac-button bac-play",
  });
  const part = (name, attributes = {}) => h("div", { class: `bac-${name}`, ...attributes });
  const [legend, title, rule, decision] = ["legend", "chosen", "rule", "decision"].map((each) => part(each));
  const [odds, special, example, behind] = ["odds", "special", "example", "behind"].map((each) => part(each));
  const warning = part("notice bac-warning");
  const spoken = part("spoken", { role: "status" });
  const group = (className, ...children) => h("div", { class: className }, ...children);

  // Text of varying length stands in the right-hand column, where it moves no control.
  const left = group(
    "bac-column",
    group(
      "bac-panel bac-foremost",
      group("bac-row", h("label", { class: "bac-shading" }, "Shade by", shading), undo, reset),
      cells.node,
      keysHint("Arrow keys move. F flips, as does a double click."),
    ),
    searchView(first, (choices) => unlessRefused(() => send("search", choices))),
    settings.node,
  );
  const right = group(
    "bac-column",
    group("bac-panel bac-foremost", group("bac-choice", title, flip), rule, decision),
    group("bac-panel bac-foremost", odds, special, warning),
    legend,
  );
  root.append(
    group(
      "bac-column",
      group("bac-pair", left, right),
      group("bac-pair", panel("An example deal", example), python.node),
      group("bac-row", play, behind),
    ),
    spoken,
  );

  // Both are written by the kit, from the rules alone.
  const showExample = onChange((html) => (example.innerHTML = html));
  const showDecision = onChange((html) => (decision.innerHTML = html));
  const showOdds = onChange((tables) => fill(odds, tables.map(figures)));

  // The table is another widget, just under this button.
  function playByThem() {
    send("play");
    inTurn(() => model.get("state").error || setTimeout(goToTable, 2 * DOUBLE_CLICK_MS));
  }

  // The keys go there too, or Ctrl+Z would undo a rule that is out of sight.
  function goToTable() {
    play.scrollIntoView();
    const table = root.closest(".widget-vbox")?.querySelector(".bac-table");
    if (document.activeElement === play) table?.focus({ preventScroll: true });
  }

  function draw() {
    const state = model.get("state");
    const { selection } = state;
    settings.show();
    cells.show(state);
    python.show(state.python);
    shading.value = state.shading;
    legend.textContent = `${state.legend} A gold frame marks a change from the standard game.`;
    title.textContent = selection.title;
    rule.textContent = selection.rule;
    flip.textContent = selection.flip;
    showExample(selection.example);
    showDecision(selection.decision);
    showOdds([state.edges, state.wins]);
    fill(special, state.special);
    fill(warning, state.warning);
    behind.style.visibility = state.table_is_behind ? "visible" : "hidden";
    undo.setAttribute("aria-disabled", !state.can_undo);
    reset.setAttribute("aria-disabled", !state.can_reset);
    const edges = state.edges.slice(1).map(([name, edge]) => `${name} ${edge}`);
    spoken.textContent = `${selection.title} House edges: ${edges.join(", ")}. ${state.warning}`;
  }

  behind.textContent = "The table below plays by other rules.";
  const moves = Object.entries(ARROWS).map(([key, move]) => [key, () => cells.step(move)]);
  const undoOne = () => send("undo");
  const keys = { ...Object.fromEntries(moves), f: () => send("flip"), u: undoOne, undo: undoOne };
  onKeys(root, keys, "input, select");
  model.on("change:state", draw);
  draw();
}

export default { render };
