// The dealer's side of the felt: the cards, and beside them the rule and the chances.

function stageView(changeLimits, inTurn, sectorsButton) {
  const hands = handsView();
  const caption = h("div", { class: "bac-caption" });
  const limits = h("select", {
    "aria-label": "Table limits",
    onchange() {
      const name = (wanted = limits.value);
      changeLimits(name);
      // It may have been refused, or lost.
      inTurn(() => wanted === name && ([limits.value, wanted] = [inForce, null]), { always: true });
    },
  });
  const range = h("div", { role: "status" });
  const chancesTitle = h("div", { class: "bac-inset-title" });
  const chances = h("div", { class: "bac-chances" });
  const rules = h("div", { class: "bac-inset bac-rules", role: "img" });
  const shoe = h("div", { class: "bac-shoe" });
  let cells = new Map();
  let inForce = null;
  let wanted = null; // the limits that Python has yet to agree to

  const node = h(
    "div",
    { class: "bac-stage" },
    h(
      "div",
      { class: "bac-wing" },
      h("div", { class: "bac-plaque" }, limits, range),
      sectorsButton,
      h("div", { class: "bac-inset" }, chancesTitle, chances),
    ),
    h("div", { class: "bac-centre" }, shoe, hands.node, h("div", { class: "bac-words" }, caption)),
    rules,
  );

  function set(setting) {
    fill(limits, setting.choices.map(([value, title]) => h("option", { value }, title)));
    inForce = setting.limits;
    limits.value = wanted ?? inForce;
    range.textContent = setting.range;
    cells = new Map();
    const cellFor = (key) => {
      const draws = setting.draws.includes(key);
      cells.set(key, h("div", { class: draws ? "bac-draws" : "", "data-key": key }, moveSign(draws)));
      return cells.get(key);
    };
    const captions = { player: "Player draws (D) on", banker: "Banker, by Player's third card" };
    fill(rules, drawingGrids(setting.grid, cellFor, captions));
  }

  function light(steps) {
    const applied = steps.filter((step) => step.lit);
    for (const [key, cell] of cells) {
      cell.classList.toggle("bac-lit", applied.some((step) => step.lit === key));
    }
    rules.setAttribute("aria-label", `The drawing table. ${applied.at(-1)?.text ?? ""}`);
  }

  const showChances = onChange(([title, rows]) => {
    chancesTitle.textContent = title;
    fill(
      chances,
      rows.map(({ name, share, text, exact }) =>
        h(
          "div",
          { class: `bac-${name}`, title: `Exactly ${exact}`, style: `--share:${share}` },
          h("span", {}, name),
          h("b", {}, text),
        ),
      ),
    );
  });

  const showShoe = onChange(({ words, left, cut }) =>
    fill(shoe, words, left && h("div", { class: "bac-stock", style: `--left:${left};--cut:${cut}` })),
  );

  const say = (first, ...rest) =>
    fill(caption, h("div", { class: "bac-lead" }, first), rest.map((line) => h("div", {}, line)));

  return { node, hands, set, light, showChances, showShoe, say };
}
