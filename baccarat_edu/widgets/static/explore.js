// A control for each parameter of a function, above the function's result.

function render({ model, el }) {
  const { root, send } = connect(model, el, "bac-explore", "Explore");
  const result = h("div", { class: "bac-result jp-RenderedHTMLCommon", tabindex: 0, "aria-live": "polite" });
  const failure = h("div", { class: "bac-failure", role: "alert" });
  let indexes = [...model.get("state").indexes];
  let asked = null; // the move that Python is working on

  // Moves made while Python is busy are merged into one, sent when it answers.
  function move(which, index) {
    indexes[which] = index;
    showChosen();
    if (asked === null) ask();
  }

  function ask() {
    asked = String(indexes);
    send("move", { indexes: [...indexes] });
  }

  function slider({ name, labels }, which) {
    const oninput = () => move(which, Number(input.value));
    const input = h("input", { type: "range", max: labels.length - 1, "aria-label": name, oninput });
    const longest = Math.max(...labels.map((label) => label.length));
    const value = h("span", { class: "bac-chosen", style: `width: ${longest + 1}ch` });
    const show = (index) => {
      input.value = index;
      input.setAttribute("aria-valuetext", labels[index]);
      value.textContent = labels[index];
    };
    return { node: h("div", { class: "bac-slider" }, input, value), show };
  }

  function buttons({ name, labels }, which) {
    const all = labels.map((label, index) => button(label, () => move(which, index)));
    const show = (chosen) =>
      all.forEach((each, index) => each.setAttribute("aria-pressed", index === chosen));
    return { node: h("div", { class: "bac-row", role: "group", "aria-label": name }, all), show };
  }

  const specs = model.get("controls");
  const controls = specs.map((spec, which) => (spec.slider ? slider : buttons)(spec, which));
  const showChosen = () => controls.forEach((control, which) => control.show(indexes[which]));
  const rows = controls.flatMap(({ node }, which) => [h("b", {}, specs[which].name), node]);
  root.append(h("div", { class: "bac-panel bac-controls" }, rows), failure, result);

  function draw() {
    const state = model.get("state");
    // The result never shrinks, or the page would scroll under the pointer.
    result.style.minHeight = `${result.offsetHeight}px`;
    result.innerHTML = state.html;
    failure.textContent = state.failure;
    if (asked !== null && asked !== String(indexes)) return ask();
    asked = null;
    indexes = [...state.indexes];
    showChosen();
  }

  model.on("change:state", draw);
  draw();
}

export default { render };
