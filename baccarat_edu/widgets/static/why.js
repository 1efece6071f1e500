// Why a hand draws or stands. Python draws the table of figures, and a frame slides over it.

const CHOOSERS = {
  banker: "Banker's total",
  third: "Player's third card",
  player: "Or Player's own choice, on",
};

// A row of buttons that is one tab stop, with the left and right arrows moving along it.
function chooserView(name, choices, send) {
  const buttons = choices.map(({ value }) =>
    button(String(value ?? "Stood"), () => send(name, { value })),
  );
  const label = CHOOSERS[name];
  const node = h(
    "div",
    { class: `bac-chooser bac-choose-${name}`, role: "group", "aria-label": label },
    h("div", { class: "bac-heading" }, label),
    h("div", { class: "bac-choices" }, buttons),
  );
  let stop = buttons[0];

  function step(by) {
    const from = buttons.includes(document.activeElement) ? document.activeElement : stop;
    const next = buttons.at((buttons.indexOf(from) + by) % buttons.length);
    next.focus();
    next.click();
  }

  function show(shown) {
    stop = buttons[shown.findIndex(({ chosen }) => chosen)] ?? stop;
    shown.forEach(({ chosen, shade }, index) => {
      buttons[index].setAttribute("aria-pressed", chosen);
      buttons[index].style.setProperty("--gain", shade || "transparent");
      buttons[index].tabIndex = buttons[index] === stop ? 0 : -1;
    });
  }

  return { node, step, show };
}

// A pane for each two-card total, laid out twice so that the window wraps round from 9 to 0.
function frameView() {
  const strip = h("div", { class: "bac-strip" });
  const node = h("div", { class: "bac-frame", "aria-hidden": "true" }, strip);
  const lay = onChange((starts) => {
    const indexes = starts.flatMap((start) => [start - 10, start]);
    const pane = (index) => {
      const ends = [
        starts.includes(((index + 10) % 10) - 1) ? "" : "bac-first",
        starts.includes(((index + 10) % 10) + 1) ? "" : "bac-last",
      ];
      const attributes = { class: `bac-pane ${ends.join(" ")}`, style: `left: ${index * 10}%` };
      return h("div", attributes, h("span", {}, (index + 10) % 10));
    };
    fill(strip, indexes.map(pane));
  });

  function show({ starts, shift, left, width }) {
    lay(starts);
    Object.assign(node.style, { left: `${left}%`, width: `${width}%` });
    strip.style.transform = `translateX(${shift * 10}%)`;
  }

  return { node, show };
}

function render({ model, el }) {
  const { root, send } = connect(model, el, "bac-why", "Why a hand draws or stands");
  const choosers = Object.fromEntries(
    Object.entries(model.get("state").choices).map(([name, choices]) => [
      name,
      chooserView(name, choices, send),
    ]),
  );
  const frame = frameView();
  const [title, shoe, table, moves, verdict, reason] = [
    "title", "shoe", "figures-table", "moves", "verdict", "reason",
  ].map((name) => h("div", { class: `bac-${name}` }));
  const picture = h("div", { class: "bac-window" }, table, frame.node);
  const answer = h("div", { class: "bac-answer", "aria-live": "polite" }, verdict, reason);
  root.append(
    h("div", { class: "bac-choosers" }, Object.values(choosers).map(({ node }) => node)),
    h(
      "div",
      { class: "bac-row bac-legend" },
      h("span", {}, "Orange: drawing is better. Purple: standing is."),
      keysHint("The left and right arrows slide along a row."),
    ),
    h("div", { class: "bac-row bac-about" }, title, shoe),
    picture,
    moves,
    answer,
  );

  const slide = (by) => (event) => {
    const within = Object.values(choosers).find(({ node }) => node.contains(event.target));
    (within ?? choosers.third).step(by);
  };
  onKeys(root, { ArrowLeft: slide(-1), ArrowRight: slide(1) });

  function show() {
    const state = model.get("state");
    const shown = state.window;
    for (const name in choosers) choosers[name].show(state.choices[name]);
    title.textContent = state.title;
    shoe.textContent = `${state.shoe}.`;
    reason.textContent = state.reason;
    verdict.textContent = shown?.verdict ?? "";
    answer.style.setProperty("--gain", shown?.shade ?? "transparent");
    picture.hidden = moves.hidden = !shown;
    if (!shown) return;
    // Both come from the kit's own views, and hold no text of a user's.
    table.innerHTML = shown.html;
    moves.innerHTML = shown.moves;
    picture.className = `bac-window ${shown.drew ? "bac-drew" : ""}`;
    frame.show(shown);
  }

  model.on("change:state", show);
  show();
}

export default { render };
