// Player's rule and Banker's drawing table. `cellFor(key)` makes what stands in each cell.

function drawingGrids({ totals, thirds }, cellFor, captions) {
  const heading = (text, scope, attributes = {}) => h("th", { scope, ...attributes }, text);
  const cell = (key, attributes = {}) => h("td", attributes, cellFor(key));
  const wide = (third) => (third === "stood" ? { colspan: 2 } : {});
  const grid = (caption, ...rows) =>
    h("table", { class: "bac-grid" }, h("caption", {}, caption), h("tbody", {}, ...rows));
  return [
    grid(
      captions.player,
      h("tr", {}, totals.map((total) => heading(total, "col"))),
      h("tr", {}, totals.map((total) => cell(`player-${total}`))),
    ),
    grid(
      captions.banker,
      h("tr", {}, h("td"), thirds.map((third) => heading(third, "col", wide(third)))),
      totals.map((total) =>
        h(
          "tr",
          {},
          heading(total, "row"),
          thirds.map((third) => cell(`banker-${total}-${third}`, wide(third))),
        ),
      ),
    ),
  ];
}

const moveSign = (draws) => (draws ? "D" : "·");
